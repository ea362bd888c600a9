"""Plain data that every stage shares: cases, runs, verdicts and answer keys."""
