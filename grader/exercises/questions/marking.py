"""What a student typed, judged. A question is worth its rows, or its blanks, in equal parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.exercises.questions.model import Question
from grader.exercises.questions.searches import STEPS
from grader.exercises.questions.stepping import Judged, Marker, Row

SPARE_ROWS = 3  # so that a table does not give the length of its search away


@dataclass(frozen=True)
class Marked:
    passed: list[bool]
    slips: list[str]
    # Of a table: the rows as written, and then the one that was left out, if any.
    rows: list[tuple[Row, Judged]] = field(default_factory=list)


def cells_in(question: Question) -> int:
    if not question.rows:
        return len(question.blanks)
    return (len(question.rows.rows) + SPARE_ROWS) * (len(question.rows.headings) - 1)


def mark(question: Question, typed: Sequence[str]) -> Marked:
    typed = [*typed, *[""] * cells_in(question)][: cells_in(question)]
    if question.rows:
        width = len(question.rows.headings) - 1
        rows = [typed[start : start + width] for start in range(0, len(typed), width)]
        return mark_rows(question, [row for row in rows if any(it.strip("-–— ") for it in row)])
    pairs = list(zip(question.blanks, typed, strict=True))
    slips = (blank.slip_in(text) for blank, text in pairs)
    return Marked([blank.accepts(text) for blank, text in pairs], list(filter(None, slips)))


def mark_rows(question: Question, written: Sequence[Row]) -> Marked:
    """A slip costs its row, though it may make the search longer or shorter. But follow-through
    earns no row that was not written, unless at least half as many were written rightly.
    """
    assert question.rows
    marker, size = Marker(STEPS[question.search](question.given)), len(question.rows.rows)
    rows = [(row, marker.judge(row)) for row in written]
    right, is_finished = sum(it.is_right for _row, it in rows), marker.may_end
    if not is_finished and len(written) < size + SPARE_ROWS:
        rows.append(([""] * (len(question.rows.headings) - 1), stop := marker.stopped()))
        is_finished = bool(stop.slip)
    earned = max(0, size - sum(not it.is_right for _row, it in rows))
    if not (is_finished and 2 * right >= size):
        earned = min(right, size - 1) if len(written) < size else min(earned, right)
    # The rows that are lost are the wrong ones, and then the last.
    wrong = [n for n, (_row, it) in enumerate(rows[:size]) if not it.is_right]
    lost = list(dict.fromkeys([*wrong, *reversed(range(size))]))[: size - earned]
    slips = [it.slip for _row, it in rows if it.slip]
    return Marked([n not in lost for n in range(size)], slips if written else [], rows)
