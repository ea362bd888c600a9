"""A different quiz for each student: made, handed in as text, and marked from its key."""
