"""Pairs of submissions that share what is rare in their class. A person judges them."""
