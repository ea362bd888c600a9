"""Packing the kit for students and for CI platforms. Files are built in memory, then written."""
