"""Step 7, showing results to people."""
