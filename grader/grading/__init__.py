"""Step 6, the pipeline that calls the others, and its score document."""
