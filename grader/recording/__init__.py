"""Step 3, observing one call. It runs in the student's process, on the standard library alone."""
