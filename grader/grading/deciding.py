"""The student's line at which a run went wrong, where its journal shows one."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

from grader.model.alignment import SEQUENCES, Aligned, align
from grader.model.case import Case
from grader.model.journal import Event, Place, Span, read_journal, spans_of
from grader.model.passes import path_of
from grader.model.run import Run
from grader.model.verdict import Verdict
from grader.problems.games import Game
from grader.submission.locations import Locator

_TEST = re.compile(r"(if|elif|while)\b")
_TAKING = re.compile(r"\b(\w*pop\w*|min|max|get\w*|next|sorted)\(|\[-?[01]\]")
_COMPARING = r"(?!def |while )[^#]*[^-][<>]"
# A mistake that is about one thing, by its id, is decided on a line that speaks of that thing.
_TOPICS = {
    r"^bound-|-bound$|^depth-": r"(if|elif)\b(?=.*[<>=]).*(bound|limit|depth|left|remain)",
    r"^goal-test|expands-goal|no-stop-at-goal": r".*(is_goal|isGoalState)\(",
    r"^loop-check-|global-visited": r"(if|elif)\b(?!.*goal).*( in |==)",
    r"dead-end-": r".*is_dead_end\(",
    r"^fm-(falls|not-raised)": r"(self\.)?f_?m\w* *=",
    r"^h-|^ignores-g$|^adds-g": r".*(\.h|heuristic)\(",
    r"cost-counts-steps": r"(?!.*(count|tick|seq|order)).*\+=? ?1\b",
    r"sideways-moves": _COMPARING,
    r"wrong-(answer|return)-form": r"return\b",
}
# Where code is missing, or the cause lies far from the step that shows it, no line is named.
_UNPLACED = re.compile(r"no-loop-check|start-goal-missed|state-kept|^trace-|datalist-|^path-|^fm-")
_UNTELLING = re.compile(r"(while|return)\b|.*(is_goal|isGoalState)\(")


def deciding_place(
    case: Case, expected: Run, run: Run, verdict: Verdict, mistake: str, locator: Locator
) -> Place | None:
    """`mistake` is the id of the diagnosis that the verdict is charged to, if it has one."""

    @cache
    def text(place: Place) -> str:
        location = locator.first([list(place)])
        return location.text if location else ""

    journal = read_journal(run.journal)
    for ids, topic in _TOPICS.items():
        if re.search(ids, mistake):
            return _last(journal.lines, lambda it: re.match(topic, text(it)))  # noqa: B023
    if _UNPLACED.search(mistake):
        return None
    place = _by_steps(case, expected, run, verdict, journal, text)
    return None if place and _UNTELLING.match(text(place)) else place


def _by_steps(
    case: Case,
    expected: Run,
    run: Run,
    verdict: Verdict,
    journal: Span,
    text: Callable[[Place], str],
) -> Place | None:
    if "outcomes" in expected.notes:
        is_climb = not {"starts", "population", "tries"} & set(case.inputs)
        return _of_move(journal, verdict, text) if is_climb else None
    aligned, problem = align(expected, run), case.inputs.get("problem")
    if case.has_ties or not (verdict.difference or run.cause == "budget"):
        return None  # the line that raised is the one to look at
    if isinstance(problem, Game):
        return _of_game(journal, expected, run, text)
    if not case.problem:
        return None
    search = _Search(aligned, journal, text)
    if aligned.parting is None:
        return search.of_pointer(path_of(case, expected.result), path_of(case, run.result))
    return search.deciding()


def _last(lines: Iterable[Place], fits: Callable[[Place], object]) -> Place | None:
    return next((it for it in reversed(list(lines)) if fits(it)), None)


def _of_move(journal: Span, verdict: Verdict, text: Callable[[Place], str]) -> Place | None:
    """The last comparison before a wrong move was listed, or before the call gave up."""
    if not verdict.step or verdict.step == 1 or journal.of("cut"):
        return None
    moves = [it for it in journal.of("entry") if it.number == verdict.step - 1]
    lines = journal.before(moves[0]) if moves else journal.lines
    return _last(lines, lambda it: re.match(_COMPARING, text(it)))


def _of_game(journal: Span, expected: Run, run: Run, text: Callable[[Place], str]) -> Place | None:
    """Between the last right leaf and the next, the last comparison of two values."""
    if run.order == expected.order:
        return None
    pairs = zip(expected.order, run.order, strict=False)
    turn = next((n for n, (a, b) in enumerate(pairs) if a != b), None)
    turn = min(len(expected.order), len(run.order)) if turn is None else turn
    leaves = {it.number: it.at for it in journal.of("expand")}
    if turn - 1 not in leaves or (turn not in leaves and journal.of("cut")):
        return None
    if run.order[turn:] and run.order[turn] not in expected.order and not expected.tables:
        return None  # without cut-offs, that is a matter of depth
    lines = journal.lines[leaves[turn - 1] : leaves.get(turn)]
    bounds = r"(alpha|α|beta|β)"
    return _last(lines, lambda it: _TEST.match(text(it)) and re.search(bounds, text(it)))


class _Search:
    def __init__(self, aligned: Aligned, journal: Span, text: Callable[[Place], str]) -> None:
        self._aligned, self._journal, self._text = aligned, journal, text
        self._spans = spans_of(journal, aligned.yours)

    def deciding(self) -> Place | None:
        ours, yours, at, by_pass = self._aligned
        assert at is not None
        right = ours[at] if at < len(ours) else None
        if at >= len(yours):
            return self._of_stop(at, (right.tables or {}).get("OPEN", []) if right else [])
        mine, span = yours[at], self._spans[at]
        if not span.events:
            return None
        tables, wanted = mine.tables or {}, (right.tables if right and by_pass else None) or {}
        for name in wanted if tables else ():
            got = tables.get(name, [])
            if name == "THRESHOLD" and got != wanted[name]:
                return self._assignment(span.events[0])
            if name in SEQUENCES and got != wanted[name]:
                return self._last_test(self._journal.before(span.events[0]))
            if odd := (Counter(got) - Counter(wanted[name])) + (
                Counter(wanted[name]) - Counter(got)
            ):
                return self._of_child(at - 1, [it.partition("->")[0] for it in odd], name)
        if mine.expands is None:
            return self._last_test(span.lines)
        expansion = span.of("expand")[0]
        if right is None or right.expands is None or "OPEN" not in (right.tables or ["OPEN"]):
            return self._last_test(self._journal.before(expansion))
        return self._of_choice(at, expansion, right.expands)

    def of_pointer(self, right: list[str], yours: list[str]) -> Place | None:
        """The steps were right, but the path is not: where a node was offered its second parent."""
        pairs = zip(pairwise(right[::-1]), pairwise(yours[::-1]), strict=False)
        for (node, wanted), (same, got) in pairs:
            if node == same and wanted != got:
                steps = enumerate(self._aligned.yours)
                offers = [n for n, it in steps if it.expands in (wanted, got)]
                return self._of_child(offers[-1], [node], "") if offers[1:] else None
        return None

    def _last_test(self, lines: list[Place]) -> Place | None:
        return _last(lines, lambda it: _TEST.match(self._text(it)))

    def _of_stop(self, at: int, waiting: list[str]) -> Place | None:
        """It ended too soon: by a test that led to a return, or because it had lost a node."""
        if self._journal.of("cut") or not self._journal.of("return"):
            return None
        end = self._journal.of("return")[-1]
        test = self._last_test(self._journal.before(end)[-3:])
        if test and self._text(test).startswith("while"):
            return self._of_child(at - 1, waiting, "OPEN")
        return test

    def _assignment(self, trace: Event) -> Place | None:
        """The last line to have set the variable that `trace` was given."""
        given = re.search(r"\((\w+)\)", self._text(trace.place))
        pattern = rf"([\w ]+,\s*)*{given[1]}\b[\w, ]*[-+*]?=[^=]" if given else "(?!)"
        return _last(self._journal.before(trace), lambda it: re.match(pattern, self._text(it)))

    def _handling(self, at: int, node: str) -> list[Place]:
        """The lines that dealt with a successor in that step: one round of the loop over them."""
        span = self._spans[at] if at >= 0 else Span([], [])
        for expansion in span.of("expand")[:1]:
            for hold in span.of("hold"):
                if hold.node == node and hold.at >= expansion.at and self._is_loop(hold.place):
                    rest = span.lines[hold.at - span.start :]
                    return rest[: rest.index(hold.place)] if hold.place in rest else rest
        return []

    def _is_loop(self, place: Place) -> bool:
        return self._text(place).startswith("for ")

    def _of_child(self, at: int, nodes: list[str], table: str) -> Place | None:
        """Of the tests that it met, the last to compare costs, or to ask about its table."""
        for node in nodes:
            if not (lines := self._handling(at, node)):
                continue
            tests = [it for it in lines if _TEST.match(self._text(it))]
            if lines[-1] not in tests:  # a branch was taken
                return (tests or lines)[-1]
            before = self._aligned.yours[at].tables or {}
            given = re.findall(r"\w+", self._text(self._spans[at].events[0].place))[1:]
            names = [it for it, held in zip(given, before.values(), strict=False) if node in held]
            words = {it: {*re.findall(r"\w+", self._text(it))} for it in tests}
            own = [it for it in tests if not words[it] & ({*given} - {*names})]
            comparing = [it for it in own if re.search("[<>]", self._text(it))]
            asking = [it for it in tests if words[it] & {*names}]
            return (comparing or asking or tests)[-1]
        # The node that was expanded is itself in the wrong table.
        is_own = at >= 0 and table == "OPEN" and self._aligned.yours[at].expands in nodes
        return (
            self._taking(self._spans[at].of("expand")[0])
            if is_own and self._spans[at].events
            else None
        )

    def _of_choice(self, at: int, expansion: Event, wanted: str) -> Place | None:
        """The wrong node was taken. If either had been offered a second path, that is the cause."""
        offers = {
            node: [n for n in range(at) if self._handling(n, node)]
            for node in (wanted, expansion.node)
        }
        for node, steps in offers.items():
            if steps[1:] and self._is_ranked_by_cost(at):
                return self._of_child(steps[-1], [node], "")
        entries = self._spans[at].events[0].held.entries.get("OPEN", [])
        if any("entry[0]" in it.cells for it in entries) and self._is_heap(expansion):
            steps = offers[expansion.node]
            lines = self._handling(steps[-1], expansion.node) if steps else []
            return _last(lines, lambda it: re.search(r"push|put|append|insort", self._text(it)))
        return self._taking(expansion)

    def _is_ranked_by_cost(self, at: int) -> bool:
        """And so far the code has been right, with a choice to make."""
        earlier = self._aligned.yours[:at]
        taking = self._taking(self._spans[at].of("expand")[0])
        is_best_first = taking and re.search(r"heappop|min\(|\.get\(", self._text(taking))
        return bool(is_best_first) and any((it.tables or {}).get("OPEN", [])[1:] for it in earlier)

    def _is_heap(self, expansion: Event) -> bool:
        taking = self._taking(expansion)
        return bool(taking and re.search(r"heappop|\.get\(", self._text(taking)))

    def _taking(self, expansion: Event) -> Place | None:
        """The line that took the node from OPEN."""
        holds = [it for it in self._journal.of("hold") if it.at <= expansion.at]
        places = (it.place for it in holds if it.node == expansion.node)
        return _last(places, lambda it: not self._is_loop(it) and _TAKING.search(self._text(it)))
