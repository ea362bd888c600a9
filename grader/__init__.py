"""A grading and exercise kit for courses on AI search."""
