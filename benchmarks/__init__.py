"""Speed beside peers, in one run: `python dev.py benchmarks`."""
