"""The searches that keep OPEN and CLOSED, a pass at a time."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.exercises.answers import entries
from grader.exercises.questions.model import listed
from grader.exercises.questions.stepping import Column, Moment, Row, Steps
from grader.messages import _


class Entry(NamedTuple):
    node: str
    g: float  # in BFS and DFS, the depth


@dataclass(frozen=True)
class Tables(Moment):
    open: tuple[Entry, ...]
    closed: dict[str, float]
    taken: Entry | None = None  # if the student has chosen
    f_m: float = 0


class Frontier(Steps[Tables]):
    """As it stands, this is BFS."""

    slips: tuple[str, ...] = (
        *("stack-for-queue", "stack-for-queue:in front", "no-open-check", "no-closed-check"),
        *("goal-test-late", "goal-test-early"),
    )

    def columns(self) -> list[Column]:
        return [
            Column("OPEN", "sequence", "A B"),
            Column("CLOSED", "nodes"),
            Column(_("Taken"), "nodes"),
        ]

    def start(self) -> Tables:
        return Tables((Entry("S", 0),), {})

    def row(self, moment: Tables) -> Row:
        chosen = self.choices(moment)[0].node if moment.open else "-"
        return listed(map(self.label, self.in_order(moment))), self.closed_cell(moment), chosen

    def in_order(self, moment: Tables) -> list[Entry]:
        return list(moment.open)

    def label(self, entry: Entry) -> str:
        return entry.node

    def closed_cell(self, moment: Tables) -> str:
        return listed(moment.closed)

    def choices(self, moment: Tables) -> list[Entry]:
        return list(moment.open[-1:] if self.slip == "stack-for-queue" else moment.open[:1])

    def has_tie(self, moment: Tables) -> bool:
        return len(self.choices(moment)) > 1

    def wrong_columns(self, moment: Tables, row: Row) -> list[int]:
        """A slip may lead to a tie, which the student may break either way."""
        taken = [it[0] for it in entries(row[2])]
        is_tied = any(taken == [it.node] for it in self.choices(moment))
        return [n for n in super().wrong_columns(moment, row) if not (n == 2 and is_tied)]

    def after(self, moment: Tables) -> Tables:
        if not (taken := moment.taken or next(iter(self.choices(moment)), None)):
            return replace(moment, is_over=True)
        rest = list(moment.open)
        if taken in rest:
            rest.remove(taken)
        closed, new, is_over = dict(moment.closed), list[Entry](), taken.node == "G"
        is_stale = taken.node in closed and self.given.get("repeats") == "dropped"
        if not is_stale or self.slip == "stale-reexpanded":
            closed[taken.node] = taken.g
            if self.is_cut_off(taken):
                is_over |= self.slip == "bound-ends-search"
            else:
                for node, cost in self.out.get(taken.node, ()):
                    is_over |= node == "G" and self.tests_early()
                    self.meet(Entry(node, self.new_g(taken, cost)), rest, closed, new)
        waiting = tuple(self.arranged(rest, new))
        return Tables(waiting, closed, f_m=self.f_m(moment, taken), is_over=is_over or not waiting)

    def f_m(self, moment: Tables, taken: Entry) -> float:
        return 0

    def tests_early(self) -> bool:
        is_rule = self.given.get("goal_test") == "generation" and self.slip != "goal-test-late"
        return is_rule or self.slip == "goal-test-early"

    def is_cut_off(self, entry: Entry) -> bool:
        return False

    def new_g(self, parent: Entry, cost: float) -> float:
        return cost if self.slip == "step-cost-as-g" else parent.g + cost

    def meet(
        self, child: Entry, rest: list[Entry], closed: dict[str, float], new: list[Entry]
    ) -> None:
        is_refused = self.given.get("repeats") != "dropped" and self.slip != "no-open-check"
        is_waiting = any(it.node == child.node for it in rest)
        if is_waiting and (is_refused or self.slip == "marks-on-push"):
            return
        if child.node not in closed or self.slip == "no-closed-check":
            new.append(child)

    def arranged(self, rest: list[Entry], new: list[Entry]) -> list[Entry]:
        return new + rest if self.slip == "stack-for-queue:in front" else rest + new

    def as_written(self, moment: Tables, row: Row) -> Tables:
        known = [*moment.open, *(Entry(*it) for it in moment.closed.items())]
        deepest = max((it.g for it in known), default=0)

        def entry(text: str, unused: list[Entry]) -> Entry:
            same = next((it for it in (*unused, *known) if it.node == text[0]), None)
            if same and same in unused:
                unused.remove(same)
            written = self.g_of(text[0], float(text[2:-1])) if text[1:] else None
            return Entry(text[0], written if written is not None else same.g if same else deepest)

        unused = list(moment.open)
        waiting = tuple(entry(it, unused) for it in entries(row[0]))
        closed = {it[0]: moment.closed.get(it[0], entry(it[0], []).g) for it in entries(row[1])}
        closed |= self.closed_values(row[1])
        named = [it[0] for it in entries(row[2])[:1]]
        taken = next((it for it in (*waiting, *known) if [it.node] == named), None)
        return Tables(waiting, closed, taken, moment.f_m)

    def g_of(self, node: str, shown: float) -> float | None:
        return None

    def closed_values(self, cell: str) -> dict[str, float]:
        return {}


class Dfs(Frontier):
    slips = (
        *("queue-for-stack", "no-open-check", "no-closed-check", "ignores-bound"),
        *("bound-ends-search", "goal-test-late", "goal-test-early", "marks-on-push"),
    )

    def is_cut_off(self, entry: Entry) -> bool:
        return bool(entry.g >= self.given["bound"]) and self.slip != "ignores-bound"

    def arranged(self, rest: list[Entry], new: list[Entry]) -> list[Entry]:
        return rest + new if self.slip == "queue-for-stack" else new + rest


class AStar(Frontier):
    """With no h, it is uniform-cost search."""

    slips: tuple[str, ...] = (
        *("no-open-update", "no-reopen", "step-cost-as-g", "ignores-h", "ignores-g"),
        *("no-reorder", "goal-test-early", "no-closed-check"),
    )

    def columns(self) -> list[Column]:
        heading = "OPEN (f)" if self.h else "OPEN (g)"
        return [Column(heading, "nodes", "A(7) B(8)"), *super().columns()[1:]]

    def f(self, entry: Entry) -> float:
        g = 0 if self.slip == "ignores-g" else entry.g
        return g + (0 if self.slip == "ignores-h" else self.weighed(entry.node))

    def weighed(self, node: str) -> float:
        weight: float = 1 if self.slip == "ignores-weight" else self.given.get("weight", 1)
        return weight * self.h.get(node, 0)

    def g_of(self, node: str, shown: float) -> float | None:
        return shown - self.weighed(node)

    def label(self, entry: Entry) -> str:
        return f"{entry.node}({self.f(entry):g})"

    def in_order(self, moment: Tables) -> list[Entry]:
        return sorted(moment.open, key=self.f)

    def choices(self, moment: Tables) -> list[Entry]:
        if self.slip == "no-reorder":
            return list(moment.open[:1])
        least = min(map(self.f, moment.open), default=0)
        return [it for it in moment.open if self.f(it) == least]

    def meet(
        self, child: Entry, rest: list[Entry], closed: dict[str, float], new: list[Entry]
    ) -> None:
        if old := next((it for it in rest if it.node == child.node), None):
            if child.g < old.g and self.slip != "no-open-update":
                rest[rest.index(old)] = child
        elif child.node not in closed or (
            self.slip == "no-closed-check" and child.g >= closed[child.node]
        ):
            new.append(child)
        elif child.g < closed[child.node] and self.slip != "no-reopen" and self.h:
            del closed[child.node]
            new.append(child)


class Weighted(AStar):
    slips = (*AStar.slips, "ignores-weight")


class Improved(AStar):
    slips = ("ignores-fm", "no-open-update", "no-reopen", "step-cost-as-g", "goal-test-early")

    def choices(self, moment: Tables) -> list[Entry]:
        below = [it for it in moment.open if self.f(it) < moment.f_m and self.slip != "ignores-fm"]
        return [it for it in below if it.g == min(e.g for e in below)] or super().choices(moment)

    def f_m(self, moment: Tables, taken: Entry) -> float:
        return max(moment.f_m, self.f(taken))


class Greedy(AStar):
    slips = ("adds-g", "no-reorder", "no-open-check", "no-closed-check", "goal-test-early")
    meet, label = Frontier.meet, Frontier.label

    def columns(self) -> list[Column]:
        return [Column("OPEN", "nodes", "A B"), *super().columns()[1:]]

    def f(self, entry: Entry) -> float:
        return self.h.get(entry.node, 0) + entry.g * (self.slip == "adds-g")

    def g_of(self, node: str, shown: float) -> float | None:
        return None


class General(AStar):
    """Each node is written with its g, which shows every redirection."""

    slips = (
        *("no-open-redirect", "no-closed-redirect", "no-propagation", "reopens-closed"),
        *("step-cost-as-g", "no-reorder", "goal-test-early"),
    )

    def columns(self) -> list[Column]:
        both = (Column(f"{name} (g)", "nodes", "A(7) B(8)") for name in ("OPEN", "CLOSED"))
        return [*both, super().columns()[2]]

    def f(self, entry: Entry) -> float:
        return self.h.get(entry.node, 0)

    def g_of(self, node: str, shown: float) -> float | None:
        return shown

    def label(self, entry: Entry) -> str:
        return f"{entry.node}({entry.g:g})"

    def closed_cell(self, moment: Tables) -> str:
        return listed(self.label(Entry(*it)) for it in moment.closed.items())

    def closed_values(self, cell: str) -> dict[str, float]:
        return {it[0]: float(it[2:-1]) for it in entries(cell) if it[1:]}

    def meet(
        self, child: Entry, rest: list[Entry], closed: dict[str, float], new: list[Entry]
    ) -> None:
        if table := next((each for each in (rest, new) if child.node in dict(each)), None):
            old = next(it for it in table if it.node == child.node)
            if child.g < old.g and self.slip != "no-open-redirect":
                table[table.index(old)] = child
        elif child.node not in closed:
            new.append(child)
        elif child.g < closed[child.node] and self.slip == "reopens-closed":
            del closed[child.node]
            new.append(child)
        elif child.g < closed[child.node] and self.slip != "no-closed-redirect":
            closed[child.node] = child.g
            for node, cost in self.out.get(child.node, ()) if self.slip != "no-propagation" else ():
                if node in closed or node in dict([*rest, *new]):
                    self.meet(Entry(node, child.g + cost), rest, closed, new)
