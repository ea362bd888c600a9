"""The code that runs in the student's process. It never sees an answer key."""
