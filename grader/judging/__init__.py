"""Step 5, from runs to verdicts to diagnoses."""
