"""The code that runs in the student's process. It never sees an answer key."""

HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP")  # variables that name its scratch folder
