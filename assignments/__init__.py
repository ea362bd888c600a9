"""The shipped assignments, one folder each."""
