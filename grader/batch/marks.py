"""One student's line in every export."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.batch.job import Summary
from grader.batch.matching import Student
from grader.batch.policy import Terms


@dataclass(frozen=True, slots=True)
class Mark:
    student: Student
    folder: str
    summary: Summary
    terms: Terms

    @property
    def raw(self) -> Decimal | None:
        """The grader's own fault gives no score, which is not a zero."""
        return None if self.summary.status == "grader_error" else Decimal(str(self.summary.score))

    @property
    def penalty(self) -> Decimal:
        is_overridden = self.terms.adjustment.score is not None
        return self.terms.penalty(self.raw) if self.raw and not is_overridden else Decimal(0)

    @property
    def score(self) -> Decimal | None:
        if self.terms.adjustment.score is not None:
            return self.terms.adjustment.score
        return None if self.raw is None else self.raw - self.penalty

    @property
    def is_absence(self) -> bool:
        """Such a zero never replaces what a teacher entered on the platform."""
        return not self.student.attempts and self.terms.adjustment.score is None

    @property
    def days_late(self) -> str:
        return "unknown" if self.terms.time_unknown else number(self.terms.days_late)

    @property
    def concerns(self) -> list[str]:
        """Why a person should look at this row. Setting its score by hand settles the grading."""
        if self.summary.message and self.student.attempts and self.terms.adjustment.score is None:
            return [*self.student.concerns, self.summary.message]
        return self.student.concerns

    @property
    def explanation(self) -> str:
        """For the student: why the mark is not the score on their feedback page."""
        adjustment, days = self.terms.adjustment, self.terms.days_late
        parts = []
        if adjustment.score is not None:
            parts.append(f"Staff set the mark to {number(adjustment.score)}.")
        elif self.penalty:
            late = f"{days} day{'s' * (days != 1)} late"
            parts.append(f"Scored {number(self.raw)}, less {number(self.penalty)} for {late}.")
        if adjustment.due:
            parts.append(f"Due date moved to {adjustment.due:%Y-%m-%d %H:%M}.")
        return " ".join(filter(None, [*parts, adjustment.comment]))

    @property
    def notes(self) -> list[str]:
        attempts = len(self.student.attempts)
        return [*self.concerns, *[f"Graded one of {attempts} attempts."] * (attempts > 1)]


def concerned(marks: Sequence[Mark]) -> list[Mark]:
    """Those to look at. Code that does not load is the student's own doing, so it comes last."""

    def is_routine(mark: Mark) -> bool:
        return mark.summary.found_code and mark.summary.status == "load_error"

    found = [mark for mark in marks if mark.concerns]
    return sorted(found, key=lambda mark: (not mark.student.concerns, is_routine(mark)))


def number(value: Decimal | float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
