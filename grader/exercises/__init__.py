"""Traces, practice and worksheets: a search without any code to grade."""
