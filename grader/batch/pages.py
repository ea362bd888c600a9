"""Staff's pages, whose templates also know how marks are written."""

from grader.batch.marks import STATUSES, sentences
from grader.batch.tables import number
from grader.course.assignment import MAX_SCORE
from grader.report.pages import environment, render

__all__ = ["render"]

environment().filters |= {"number": number, "sentences": sentences}
environment().globals |= {"maximum": MAX_SCORE, "statuses": STATUSES}
