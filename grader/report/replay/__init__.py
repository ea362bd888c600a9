"""Runs as frames to step through. All the words are chosen here; the page's script only draws."""
