"""Assignments that `grade new` wrote import from here. New ones use `grader.authoring`."""

from grader.model.run import Run, Snapshot

__all__ = ["Run", "Snapshot"]
