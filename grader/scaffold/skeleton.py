"""The cheapest-step walk. Read the handout first."""


def walk(problem):
    """Return (path, cost), or None if the walk gets stuck."""
    raise NotImplementedError
