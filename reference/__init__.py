"""The model answers. Only the step that builds answer keys reads them."""
