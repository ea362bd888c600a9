"""Step 4, running untrusted code. Import nothing here: the student's process loads this file."""
