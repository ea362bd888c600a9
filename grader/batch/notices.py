"""What needs a person, and shows only when the whole class has its marks."""

from collections.abc import Iterator, Sequence

from grader.batch.marks import Mark, sentences
from grader.batch.policy import LatePolicy
from grader.course.course import QUIZ
from grader.execution.policy import warning as sandbox_warning
from grader.messages import _, ngettext

MOST_LISTED = 30


def class_notices(marks: Sequence[Mark], assignment: str, policy: LatePolicy) -> Iterator[str]:
    if {mark.summary.status for mark in marks} <= {"missing", "load_error"}:
        doubt = _(
            "No submission could be graded as {assignment}. Is this the download for it?",
            assignment=assignment,
        )
        yield sentences(
            [doubt, "" if assignment.endswith(QUIZ) else _("Answers to a quiz need --quiz.")]
        )
    if groups := [mark.student.unlisted_group for mark in marks if mark.student.unlisted_group]:
        yield _(
            "These look like groups, whose members the download does not list: {groups}. "
            "Give each student's group in a `group` column of the roster. "
            "Until then, no 0 is exported for those with no work of their own.",
            groups=some(list(dict.fromkeys(groups))),
        )
    if untimed := sum(mark.terms.time_unknown for mark in marks):
        yield _(
            "The download has no usable time for {count} of the submissions, so they have no "
            "late penalty. For any that were late, correct the time at the desk, or under "
            "`submitted` in adjustments.csv.",
            count=untimed,
        )
    if unmarked := sum(bool(mark.unmarked) for mark in marks):
        yield ngettext(
            "{count} student has unmarked parts, and so no mark yet.",
            "{count} students have unmarked parts, and so no mark yet.",
            unmarked,
        )
    for mark in marks:
        if why := _idle_adjustment(mark, policy):
            yield _("The adjustment for {student}: {why}", student=mark.student.key, why=why)
    ran = {
        it.summary.protections
        for it in marks
        if it.summary.status == "graded" and it.summary.found_code
    }
    if ran and (warning := sandbox_warning(set.intersection(*map(set, ran)))):
        yield warning


def _idle_adjustment(mark: Mark, policy: LatePolicy) -> str:
    """A value that was read and given to its student, but cannot do what was meant."""
    due, submitted = mark.terms.adjustment.due, mark.terms.adjustment.submitted
    if mark.is_overridden:
        return (
            _("`add` changes nothing, since `score` is set.") if mark.terms.adjustment.add else ""
        )
    if submitted and not mark.work:
        return _("`submitted` changes nothing, since the download has no work of theirs.")
    if submitted and not (due or policy.due):
        return _("`submitted` changes nothing, since course.toml gives no due date.")
    if due and policy.is_before_due(due):
        return _("`due` was applied, but {due} is before the course's own due date.", due=due)
    return ""


def some(names: Sequence[str]) -> str:
    listed, more = ", ".join(names[:MOST_LISTED]), len(names) - MOST_LISTED
    return _("{names} and {count} more", names=listed, count=more) if more > 0 else listed
