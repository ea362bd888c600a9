"""Several batch folders as one term."""
