"""A run as questions for a student, and where each misconception first answers wrongly."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from grader.model.case import Case
from grader.model.key import Slip
from grader.model.passes import Step, path_of, steps_of
from grader.model.run import Run

NEXT = "next"  # the question that asks for a node; every other is named after a table
POINTERS = "parent"
SEQUENCES = ("DATALIST", "PATH")  # their order counts, and they show which node is next
MAX_QUESTIONS = 60


@dataclass(frozen=True)
class Question:
    name: str
    answer: list[str]  # empty if there is nothing, or the search is over
    also: list[str] | None = None  # as right as the answer

    def accepts(self, entries: list[str]) -> bool:
        arrange = list if self.name in SEQUENCES else sorted
        return arrange(entries) in (arrange(self.answer), arrange(self.also or self.answer))


def can_practise(case: Case) -> bool:
    """It is public and short, and the suite compares its steps one by one, so it has no ties."""
    stepwise = {"order", "leaves"} & set(case.points) and not case.has_ties
    if case.hidden or not stepwise or case.before is not None:
        return False
    runs = list(map(case.true_run, case.expected))
    if any(len(run.order) > MAX_QUESTIONS for run in runs):
        return False
    return all(2 < len(questions(case, run)) <= MAX_QUESTIONS for run in runs)


def questions(case: Case, run: Run) -> list[Question]:
    """Where the end is not plain, one more question finds out whether the student sees it."""
    steps, asked, pointers = steps_of(run), [], list[str]()
    tables = next((step.tables for step in steps if step.tables), {})
    last = Question(next((name for name in ("OPEN", *SEQUENCES) if name in tables), NEXT), [])
    for step, following in zip_longest(steps, steps[1:]):
        node = step.expands or _taken(case, run, step, following)
        if step.tables and "OPEN" in step.tables and not node and not following:
            last = Question("OPEN", [], step.tables["OPEN"])  # a pass that only stops
            break
        for name, entries in (step.tables or {}).items():
            if name == POINTERS:
                if pointers:
                    asked.append(Question(name, _redirected(pointers, entries)))
                pointers = entries
            elif not name.startswith("CLOSED"):
                asked.append(Question(name, entries))
        if node and last.name not in SEQUENCES:
            asked.append(Question(NEXT, [node]))
        if node and not step.expands and not following:
            return asked  # the goal, or the last node, has been taken from OPEN
    return [*asked, last] if run.returned else asked


def _taken(case: Case, run: Run, step: Step, following: Step | None) -> str | None:
    """The node that a pass takes from OPEN without expanding it: a goal, or one at the bound."""
    if not step.tables or "OPEN" not in step.tables or "OPEN_BACK" in step.tables:
        return None
    waiting = step.tables["OPEN"]
    if following and following.tables:
        return next(iter(Counter(waiting) - Counter(following.tables["OPEN"])), None)
    ends = path_of(case, run.result)[-1:] or (waiting if len(waiting) == 1 else [])
    return next((node for node in ends if node in waiting), None)


def _redirected(before: list[str], after: list[str]) -> list[str]:
    known = {pointer.partition("->")[0] for pointer in before}
    return [it for it in after if it not in before and it.partition("->")[0] in known]


def slips(case: Case, wrong_runs: Iterable[tuple[str, str, Run]]) -> list[Slip]:
    """Takes each misconception's id, the reading that it was made from, and its run."""
    right = {reading: questions(case, case.true_run(reading)) for reading in case.expected}
    found = (
        Slip(name, reading, number, answer)
        for name, reading, run in wrong_runs
        if run.traced == case.expected[reading].traced
        for number, answer in _first_slip(right[reading], questions(case, run))
    )
    return list({repr(slip): slip for slip in found}.values())


def _first_slip(right: list[Question], wrong: list[Question]) -> Iterator[tuple[int, list[str]]]:
    for number, (ours, theirs) in enumerate(zip(right, wrong, strict=False)):
        if ours.name != theirs.name:
            if ours.name not in (NEXT, "OPEN") and theirs.name == NEXT:
                yield number, []  # it goes on without noticing, say, a cut-off
            return
        if not ours.accepts(theirs.answer):
            yield number, theirs.answer
            return
