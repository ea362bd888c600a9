"""Answer keys: built from the reference and a seed, stored as JSON, read by everything else."""
