"""The frames of a search through a state space."""

from collections import Counter
from itertools import pairwise

from grader.messages import _
from grader.model.case import Case
from grader.model.journal import NOTHING, Span, read_journal, spans_of
from grader.model.loops import loop_in
from grader.model.passes import Step, path_of
from grader.model.run import Run
from grader.report.replay.frames import Frame, Listing, Method, Node, ending_of, names_only, numeral
from grader.report.replay.right_values import Known, right_values
from grader.report.replay.seen_values import seen_values
from grader.report.replay.space import Space


class Search:
    """`is_right` says that the run is the expected one. `steps` may be a part of it."""

    def __init__(
        self, case: Case, method: Method, run: Run, steps: list[Step], is_right: bool
    ) -> None:
        assert case.problem
        self._case, self._method, self._run, self._steps = case, method, run, steps
        self._is_right = is_right
        self._space = Space(case.problem, two_way=method.algorithm == "bidirectional")
        self._journal = NOTHING if is_right else read_journal(run.journal)
        for node in run.order[: len(steps) + max((it.turn or 0 for it in steps[:1]), default=0)]:
            self._space.steps(node)
            self._space.steps(node, backward=bool(self._space.goal))
        self._path = path_of(case, run.result)
        self._is_looping = bool(loop_in(run))

    def frames(self, is_whole: bool = True, has_values: bool = True) -> list[Frame]:
        steps, spans = self._steps, spans_of(self._journal, self._steps)
        if self._is_right and has_values:
            known = list(right_values(self._case, self._method, self._space, steps))
        else:
            known = list(seen_values(self._method, self._space, steps, spans))
        frames: list[Frame] = []
        done: Counter[str] = Counter()  # in this round of a search that deepens
        for number, (step, span, now) in enumerate(zip(steps, spans, known, strict=False)):
            is_last = is_whole and number == len(steps) - 1
            frame = Frame("", step.expands or "", step.expands, now.tables, facts=now.facts)
            frame.turn, frame.shot, frame.span = step.turn, step.shot, span
            frame.restarts = number > 0 and self._starts_afresh(step, now)
            done = Counter() if frame.restarts else done
            frame.current = frame.current or self._taken(number, span, now, is_last)
            if step.expands:
                self._expanding(frame, now, done[step.expands], is_last)
            else:
                self._passing(frame, number, now, is_last)
            self._draw(frame, now, done)
            self._point(frame, step, span)
            done.update(filter(None, [step.expands]))
            frames.append(frame)
        return [*frames, self._ending(frames, known[len(steps) :] if is_whole else [])]

    def _starts_afresh(self, step: Step, now: Known) -> bool:
        if self._method.algorithm == "deepening":
            return now.branch == [self._space.start]
        return "THRESHOLD" in (step.tables or {})

    def _taken(self, number: int, span: Span, now: Known, is_last: bool) -> str:
        """The node of a pass that expands none."""
        tables = self._steps[number].tables or {}
        if now.branch:
            return now.branch[-1]
        if "OPEN" not in tables or "OPEN_BACK" in tables:
            return ""
        if seen := [
            it.node for it in span.of("test") or span.of("hold") if it.node in tables["OPEN"]
        ]:
            return seen[0] if not is_last else seen[-1] if span.of("test") else seen[0]
        following = self._steps[number + 1 : number + 2]
        if following and (after := following[0].tables):
            return next(iter(Counter(tables["OPEN"]) - Counter(after.get("OPEN", []))), "")
        ends = self._path[-1:] or (tables["OPEN"] if not tables["OPEN"][1:] else [])
        is_over = is_last and self._run.returned
        return next((it for it in ends if it in tables["OPEN"] and is_over), "")

    def _expanding(self, frame: Frame, now: Known, times: int, is_last: bool) -> None:
        node = frame.current
        said = [_("Expands {node} again.", node=node) if times else _("Expands {node}.", node=node)]
        frame.tone = "loop" if times and self._is_looping else ""
        tables = {it.name: [row.name for row in it.rows or []] for it in now.tables}
        backward = node in tables.get("OPEN_BACK", []) and (
            node not in tables.get("OPEN", []) or node == self._space.goal
        )
        if backward:
            said = [_("Expands {node}, backward from the goal.", node=node)]
        frame.children = list(self._space.steps(node, backward))
        for stale in _skipped(frame.span, tables.get("CLOSED", [])):
            said.insert(0, _("Skips an old entry of {node}, which is in CLOSED.", node=stale))
        tested = [it.node for it in frame.span.of("test") if it.at > frame.span.of("expand")[0].at]
        end = "".join(self._path[-1:])
        is_seen = self._is_right and self._steps[-1].shot is not None
        if is_last and self._path[-2:-1] == [node] and "OPEN" in tables and not self._space.goal:
            is_taken = len(frame.span.of("trace")) > 1 or self._steps[-1].shot is None
            if self._space.is_goal(end) and (is_seen or (end in tested and not is_taken)):
                said.append(_("Its successor {node} is a goal.", node=end))
        frame.action = " ".join(said)

    def _passing(self, frame: Frame, number: int, now: Known, is_last: bool) -> None:
        node = frame.current
        if node and self._space.is_goal(node) and (self._is_right or is_last):
            is_found = self._path[-1:] == [node]
            if is_found and is_last:
                frame.action, frame.tone = _("Takes {node}, which is a goal.", node=node), "goal"
                frame.deed = "goal", node
                return
        if is_last and not self._run.returned:
            frame.action = _("The call is stopped during this pass.")
            return
        if node:
            frame.action, frame.deed = self._why_not(node, now), ("skip", node)
        elif self._is_right and self._space.goal:
            frame.action = _("Stops: no path that is still open can beat the best meeting.")
        else:
            frame.action = _("No node is expanded in this pass.")
        turns = [it.turn for it in self._steps[:number] if it.turn is not None]
        upcoming = self._run.order[turns[-1] + 1 if turns else 0 :][:1]
        if upcoming:
            frame.action += " " + _("The next to be expanded is {node}.", node=upcoming[0])
        elif not is_last or node:
            frame.action += " " + _("Nothing more is expanded.")

    def _why_not(self, node: str, now: Known) -> str:
        """Of a student's run, it says only what is so, and not why the code did it."""
        inputs, branch = self._case.inputs, now.branch or []
        closed = [row.name for it in now.tables if it.name == "CLOSED" for row in it.rows or []]
        if node in branch[:-1]:
            return _("Backtracks: {node} is on the path already.", node=node)
        if node in closed:
            return _("Skips an old entry of {node}, which is in CLOSED.", node=node)
        if self._space.is_goal(node):
            return _("Takes {node}, a goal, and does not stop there.", node=node)
        if self._space.is_dead_end(node) and self._method.algorithm == "backtrack":
            return _("Backtracks: {node} is a dead end.", node=node)
        if self._method.algorithm == "backtrack":
            return _(
                "Backtracks from {node}: DATALIST has length {length}, and the bound is {bound}.",
                node=node,
                length=len(branch),
                bound=inputs.get("bound"),
            )
        depth = (
            len(branch) - 1 if branch and self._method.algorithm != "tree" else now.depths.get(node)
        )
        if depth is None:
            return _("Takes {node} from OPEN, and does not expand it.", node=node)
        if self._is_right:
            return _(
                "Does not expand {node}: its depth, {depth}, is the limit.", node=node, depth=depth
            )
        return _("Does not expand {node}, at depth {depth}.", node=node, depth=depth)

    def _draw(self, frame: Frame, now: Known, done: Counter[str]) -> None:
        has_closed = any(it.name == "CLOSED" and it.rows is not None for it in now.tables)
        marks = {} if has_closed else dict.fromkeys(done, "closed")
        for prefix, mark in (("CLOSED", "closed"), ("OPEN", "open")):
            tables = (it for it in now.tables if it.name.startswith(prefix))
            marks |= {row.name: mark for it in tables for row in it.rows or []}
        if self._method.algorithm != "tree":
            marks |= dict.fromkeys(now.branch or [], "open")
        frame.nodes = {
            it: Node(marks.get(it, ""), now.parents.get(it, ""), now.notes.get(it, ""))
            for it in marks | (now.notes if now.branch else {})
        }
        path = [frame.current] if frame.current else []
        while path and (parent := now.parents.get(path[0])) and parent not in path:
            path.insert(0, parent)
        frame.ways, frame.branch = list(pairwise(now.branch or path)), now.branch

    def _point(self, frame: Frame, step: Step, span: Span) -> None:
        """The line that acts: the call of `successors`, or else the pass's last."""
        expansions = [it for it in span.of("expand") if it.number == step.turn]
        for event in expansions or span.of("trace")[:1]:
            frame.place, frame.variables = event.place, event.held.numbers
        if not expansions and span.lines:
            tests = span.of("test")
            frame.place = tests[-1].place if tests and frame.tone == "goal" else None

    def _ending(self, frames: list[Frame], known: list[Known]) -> Frame:
        frame = ending_of(self._case, self._run, frames, self._journal)
        if known and frames and self._steps[-1].expands and not known[0].branch:
            frame.tables, frame.facts = known[0].tables, known[0].facts
            ways, branch = frame.ways, frame.branch
            self._draw(frame, known[0], Counter())
            frame.ways, frame.branch = ways, branch
        elif not frames or self._steps[-1].expands:
            frame.tables = []  # what they hold after the last pass was never seen
            frame.nodes = frame.nodes | {
                it.current: frame.nodes.get(it.current, Node())._replace(mark="closed")
                for it in frames[-1:]
                if it.turn is not None
            }
        if self._run.order:
            expanded = Listing(_("Expanded, in order"), names_only(self._run.order[:200]))
            frame.tables = [*frame.tables, expanded] if not frame.tables else frame.tables
        costs = [self._space.steps(here).get(there) for here, there in pairwise(self._path)]
        if costs and None not in costs:
            total = numeral(sum(filter(None, costs)))
            frame.facts = [*frame.facts, _("Its steps cost {cost}", cost=total)]
        if self._path and self._space.is_goal(self._path[-1]):
            frame.current, frame.tone = self._path[-1], "goal"
        return frame


def _skipped(span: Span, closed: list[str]) -> list[str]:
    """The nodes in CLOSED that were taken from OPEN, each followed by a new pass."""
    events = span.of("trace", "hold", "expand")
    found = []
    for before, event in pairwise(events):
        if event.kind == "expand":
            break
        if before.kind == "trace" and event.kind == "hold" and event.node in closed:
            found.append(event.node)
    expanded = [it.node for it in span.of("expand")]
    return [it for it in dict.fromkeys(found) if it not in expanded][:3]
