"""One student's mark, and how it came about. Every page and export shows this."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

from grader.batch.decisions import CHECKED, PART, Decided
from grader.batch.job import Summary
from grader.batch.policy import LatePolicy, Terms
from grader.batch.record import GIVEN, HandIn, Row
from grader.batch.tables import number
from grader.course.assignment import MAX_SCORE
from grader.course.rubric import Part, Rubric
from grader.messages import N_, _, joined, ngettext

# The gradebook has the first of each pair, in every language.
STATUSES = {
    "graded": N_("graded"),
    "missing": N_("missing"),
    "load_error": N_("load_error"),
    "grader_error": N_("grader_error"),
}
ZERO = Decimal(0)


@dataclass(frozen=True)
class Mark:
    student: Row
    # The attempt that counts.
    hand_in: HandIn
    terms: Terms
    decided: Decided
    rubric: Rubric = ()

    @property
    def summary(self) -> Summary:
        return self.hand_in.summary

    @property
    def work(self) -> HandIn | None:
        return self.hand_in if self.hand_in.entry else None

    @property
    def raw(self) -> Decimal | None:
        """The grader's own fault gives no score, which is not a zero."""
        return None if self.summary.status == "grader_error" else exact(self.summary.score)

    @property
    def is_overridden(self) -> bool:
        return self.terms.adjustment.score is not None

    @property
    def code_weight(self) -> Decimal:
        return MAX_SCORE - sum((exact(part.weight) for part in self.rubric), ZERO)

    @property
    def code_points(self) -> Decimal | None:
        return None if self.raw is None else rounded(self.raw * self.code_weight / MAX_SCORE)

    def points(self, part: Part) -> Decimal | None:
        """A part that was marked under another weight keeps its share."""
        marked = self.decided.parts.get(part.name)
        return rounded(marked.points * exact(part.weight) / marked.out_of) if marked else None

    @cached_property
    def unmarked(self) -> list[Part]:
        """A student who handed in nothing has none, unless someone has begun to mark them."""
        left = [part for part in self.rubric if part.name not in self.decided.parts]
        is_begun = any(
            PART + it.name in (*self.decided.values, *self.decided.conflicts) for it in self.rubric
        )
        return left if (self.work or is_begun) and not self.is_overridden else []

    @cached_property
    def earned(self) -> Decimal | None:
        """Before lateness and added points. None while a part of it is not known."""
        if self.code_points is None or self.unmarked:
            return None
        return sum((self.points(part) or ZERO for part in self.rubric), self.code_points)

    @property
    def penalty(self) -> Decimal:
        return self.terms.penalty(self.earned) if self.earned and not self.is_overridden else ZERO

    @cached_property
    def score(self) -> Decimal | None:
        if self.is_overridden:
            return self.terms.adjustment.score
        if self.earned is None or {"score", "add", "due", "submitted"} & {*self.decided.conflicts}:
            return None
        total = self.earned - self.penalty + (self.terms.adjustment.add or 0)
        return max(ZERO, min(total, Decimal(MAX_SCORE)))

    @property
    def is_absence(self) -> bool:
        """Nothing was handed in, and no person has given any points."""
        is_given = self.is_overridden or self.terms.adjustment.add or self.decided.parts
        return not (self.work or is_given)

    @property
    def may_have_work(self) -> bool:
        return self.is_absence and bool(self.student.may_have_work or self.student.suspected)

    def for_export(self, has_a_grade: bool = False) -> Decimal | None:
        """The 0 for handing in nothing never replaces a teacher's entry, and is never a guess."""
        return None if self.may_have_work or (self.is_absence and has_a_grade) else self.score

    @property
    def days_late(self) -> str:
        return "unknown" if self.terms.time_unknown else number(self.terms.days_late)

    @property
    def reports_digest(self) -> str:
        return digest_of(report.digest for report in self.student.reports)

    @property
    def lacks_report(self) -> bool:
        is_awaited = any(part.needs_report for part in self.unmarked)
        return is_awaited and bool(self.work) and not self.student.reports

    @property
    def doubts(self) -> list[str]:
        """Why a low score may not be the student's fault."""
        return (
            [*self.student.doubts, *self.summary.doubts] if self.summary.score < MAX_SCORE else []
        )

    @property
    def remarks(self) -> list[str]:
        """What a person should look at once. Setting the score by hand settles the grading."""
        if self.is_overridden:
            return list(self.student.concerns) if self.student.unmatched else []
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
    def remarks_digest(self) -> str:
        """The same in every language, until the work changes."""
        return digest_of([self.hand_in.digest, str(len(self.remarks))])

    @property
    def is_checked(self) -> bool:
        is_settled = self.raw is not None and not self.may_have_work
        return is_settled and self.decided.values.get(CHECKED) == self.remarks_digest

    @property
    def concerns(self) -> list[str]:
        """Why a person should look at this row."""
        found = [] if self.is_checked else self.remarks
        if self.may_have_work and (work := self.student.suspected):
            found.append(_("{work} may be theirs, so no 0 is exported.", work=work))
        if self.decided.conflicts:
            found.append(_("Two entries disagree. Choose one at the desk."))
        if self.lacks_report:
            found.append(self.student.reports_refused or _("There is no report."))
        names = [it.path.rpartition("/")[2] for it in self.student.reports]
        if (
            names
            and all(map(GIVEN.fullmatch, names))
            and any(it.needs_report for it in self.unmarked)
        ):
            found.append(
                _(
                    "There is no report but {files}, which may be the course's own.",
                    files=", ".join(names),
                )
            )
        judged = (self.decided.parts.get(it.name) for it in self.rubric if it.needs_report)
        if not self.is_overridden and any(
            it and it.reports != self.reports_digest for it in judged
        ):
            found.append(_("The report has changed since it was marked."))
        return found

    @property
    def steps(self) -> list[str]:
        """For the student: how their code's score became their mark."""
        return [*self._rubric_steps(), *self.adjusted]

    @property
    def adjusted(self) -> list[str]:
        adjustment, found = self.terms.adjustment, self._late_steps()

        def note(field: str, said: str) -> None:
            found.append(sentences([said, self.decided.reason(field)]))

        if self.is_overridden:
            note("score", _("Staff set the mark to {score}.", score=number(adjustment.score)))
        elif adjustment.add and adjustment.add > 0:
            note("add", _("Staff added {points}.", points=number(adjustment.add)))
        elif adjustment.add:
            note("add", _("Staff took off {points}.", points=number(-adjustment.add)))
        if adjustment.due:
            note("due", _("Due date moved to {due}.", due=f"{adjustment.due:%Y-%m-%d %H:%M}"))
        if adjustment.submitted and self.decided.reason("submitted"):
            time = f"{adjustment.submitted:%Y-%m-%d %H:%M}"
            note("submitted", _("Taken as handed in at {time}.", time=time))
        return [*found, adjustment.comment] if adjustment.comment else found

    def _rubric_steps(self) -> list[str]:
        if not self.rubric or self.is_absence or self.is_overridden or self.code_points is None:
            return []
        code = _(
            "Code: {points} of {weight}, from a score of {raw}.",
            points=number(self.code_points),
            weight=number(self.code_weight),
            raw=number(self.raw),
        )
        found = [code]
        for part in self.rubric:
            if marked := self.decided.parts.get(part.name):
                points, weight = number(self.points(part)), number(part.weight)
                said = _(
                    "{part}: {points} of {weight}.", part=part.title, points=points, weight=weight
                )
                found.append(sentences([said, *marked.comments]))
            else:
                found.append(_("{part}: not marked yet.", part=part.title))
        return found

    def _late_steps(self) -> list[str]:
        if not self.penalty:
            return []
        said = ngettext(
            "Scored {raw}, less {penalty} for {count} day late.",
            "Scored {raw}, less {penalty} for {count} days late.",
            self.terms.days_late or 0,
            raw=number(self.earned),
            penalty=number(self.penalty),
        )
        return [said]

    @property
    def explanation(self) -> str:
        return sentences(self.steps)

    @property
    def notes(self) -> list[str]:
        notes, count = self.concerns, self.student.attempts
        if self.unmarked:
            notes.append(
                _("Not marked yet: {parts}.", parts=", ".join(it.title for it in self.unmarked))
            )
        if count > 1:
            notes.append(_("Graded one of {count} attempts.", count=count))
        if self.may_have_work and not notes:
            notes.append(_("May be in a group, so no 0 is exported."))
        return notes


def mark_of(row: Row, decided: Decided, policy: LatePolicy, rubric: Rubric) -> Mark:
    """From the attempt that counts under the course's rule."""
    marks = [Mark(row, it, _terms(it, decided, policy), decided, rubric) for it in row.hand_ins]
    if policy.attempt == "last_on_time":
        return ([mark for mark in marks if not mark.terms.days_late] or marks)[-1]
    return max(reversed(marks), key=_merit) if len(marks) > 1 else marks[0]


def _terms(hand_in: HandIn, decided: Decided, policy: LatePolicy) -> Terms:
    adjustment, old = decided.adjustment, hand_in.charged
    if old and old.due == adjustment.due and adjustment.submitted in (None, hand_in.submitted):
        return Terms(
            adjustment, hand_in.submitted, old.days_late, old.percent_off, old.time_unknown
        )
    return policy.terms(hand_in if hand_in.entry else None, adjustment)


def _merit(mark: Mark) -> Decimal:
    """An attempt that the grader failed on may be the best."""
    if mark.raw is None:
        return MAX_SCORE - Decimal("0.001")
    return mark.raw - mark.terms.penalty(mark.raw)


def counted_scores(marks: Sequence[Mark]) -> list[Decimal]:
    """Those that a mean is of."""
    return [mark.score for mark in marks if mark.score is not None and not mark.is_absence]


def concerned(marks: Sequence[Mark]) -> list[Mark]:
    """Those to look at. Code that does not load is the student's own doing, so it comes last."""

    def is_routine(mark: Mark) -> bool:
        summary = mark.summary
        return summary.found_code and summary.status == "load_error" and not summary.doubts

    def is_about_whose(mark: Mark) -> bool:
        return bool(mark.student.concerns or mark.student.suspected or mark.decided.conflicts)

    found = [mark for mark in marks if mark.concerns]
    return sorted(found, key=lambda mark: (not is_about_whose(mark), is_routine(mark)))


def sentences(parts: Sequence[str]) -> str:
    return str(joined(parts))


def exact(value: float) -> Decimal:
    return Decimal(str(value))


def rounded(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def digest_of(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:16]
