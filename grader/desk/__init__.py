"""The staff's local web app."""
