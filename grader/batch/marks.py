"""One student's line in every export."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.batch.job import Summary
from grader.batch.layouts import Work
from grader.batch.matching import Student
from grader.batch.policy import Terms
from grader.course.assignment import MAX_SCORE
from grader.messages import N_, _, joined, ngettext

# The gradebook has the first of each pair, in every language.
STATUSES = {
    "graded": N_("graded"),
    "missing": N_("missing"),
    "load_error": N_("load_error"),
    "grader_error": N_("grader_error"),
}


@dataclass(frozen=True, slots=True)
class Mark:
    student: Student
    folder: str
    summary: Summary
    terms: Terms
    # The attempt that counts.
    work: Work | None = None

    @property
    def raw(self) -> Decimal | None:
        """The grader's own fault gives no score, which is not a zero."""
        return None if self.summary.status == "grader_error" else Decimal(str(self.summary.score))

    @property
    def is_overridden(self) -> bool:
        return self.terms.adjustment.score is not None

    @property
    def penalty(self) -> Decimal:
        return self.terms.penalty(self.raw) if self.raw and not self.is_overridden else Decimal(0)

    @property
    def score(self) -> Decimal | None:
        if self.is_overridden:
            return self.terms.adjustment.score
        return None if self.raw is None else self.raw - self.penalty

    def for_export(self, has_a_grade: bool) -> Decimal | None:
        """The 0 for handing in nothing never replaces a teacher's entry, and is never a guess."""
        is_absence = not self.work and not self.is_overridden
        return None if is_absence and (has_a_grade or self.student.may_have_work) else self.score

    @property
    def days_late(self) -> str:
        return "unknown" if self.terms.time_unknown else number(self.terms.days_late)

    @property
    def doubts(self) -> list[str]:
        """Why a low score may not be the student's fault."""
        return (
            [*self.student.doubts, *self.summary.doubts] if self.summary.score < MAX_SCORE else []
        )

    @property
    def concerns(self) -> list[str]:
        """Why a person should look at this row. Setting its score by hand settles the grading."""
        if self.is_overridden:
            return self.student.concerns if self.student.unmatched else []
        found = list(self.student.concerns)
        if self.work and self.work.late and self.terms.time_unknown:
            found.append(
                _(
                    "Canvas marks it late, but not how late, so nothing was taken off. "
                    "Give the time under `submitted` in the adjustments."
                )
            )
        if self.work and self.summary.message:
            found.append(self.summary.message)
        return found + [doubt for doubt in self.doubts if doubt not in self.summary.message]

    @property
    def explanation(self) -> str:
        """For the student: why the mark is not the score on their feedback page."""
        adjustment, parts = self.terms.adjustment, []
        if self.is_overridden:
            parts.append(_("Staff set the mark to {score}.", score=number(adjustment.score)))
        elif self.penalty:
            parts.append(
                ngettext(
                    "Scored {raw}, less {penalty} for {count} day late.",
                    "Scored {raw}, less {penalty} for {count} days late.",
                    self.terms.days_late or 0,
                    raw=number(self.raw),
                    penalty=number(self.penalty),
                )
            )
        if adjustment.due:
            parts.append(_("Due date moved to {due}.", due=f"{adjustment.due:%Y-%m-%d %H:%M}"))
        return sentences([*parts, adjustment.comment or ""])

    @property
    def notes(self) -> list[str]:
        notes, count = list(self.concerns), len(self.student.attempts)
        if count > 1:
            notes.append(_("Graded one of {count} attempts.", count=count))
        if self.student.may_have_work and not (notes or self.is_overridden):
            notes.append(_("May be in a group, so no 0 is exported."))
        return notes


def best(marks: Sequence[Mark]) -> Mark:
    """Of one student's attempts, latest last. One that the grader failed on may be the best."""

    def merit(mark: Mark) -> Decimal:
        if mark.raw is None:
            return MAX_SCORE - Decimal("0.001")
        return mark.raw - mark.terms.penalty(mark.raw)

    return max(reversed(marks), key=merit)


def concerned(marks: Sequence[Mark]) -> list[Mark]:
    """Those to look at. Code that does not load is the student's own doing, so it comes last."""

    def is_routine(mark: Mark) -> bool:
        summary = mark.summary
        return summary.found_code and summary.status == "load_error" and not summary.doubts

    found = [mark for mark in marks if mark.concerns]
    return sorted(found, key=lambda mark: (not mark.student.concerns, is_routine(mark)))


def sentences(parts: Sequence[str]) -> str:
    return str(joined(parts))


def number(value: Decimal | float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
