"""Step 1, what is asked: the course, its assignments and their settings."""
