"""The lab: how the evaluation function changes a student's own A* on the sliding puzzle."""
