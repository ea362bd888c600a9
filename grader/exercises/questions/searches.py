"""Each search that can be traced by hand: its printed rules, and the problems that suit it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.exercises.questions import descents, frontiers, graphs
from grader.exercises.questions.model import Given, given_of
from grader.exercises.questions.stepping import Row, Steps
from grader.messages import N_, _, joined

PICTURE = N_("Search from S to the goal G. Edges go only the way their arrows point.")
COSTS = N_(
    "Search from S to the goal G. Edges go only the way their arrows point. "
    "The number on an edge is its cost."
)
SELECTION = N_("Stop when G is taken from OPEN, not when it is generated.")
UNIT = N_("Each edge costs 1.")
LOWEST_F = N_("Each pass moves the node of lowest f in OPEN to CLOSED and expands it.")
REOPENING = N_(
    "A new successor joins OPEN. One in OPEN takes the new g and parent if that is "
    "strictly cheaper. One in CLOSED does too, and moves back to OPEN; its "
    "descendants are left alone."
)
WITH_F = N_("Give each node of OPEN with its f, as in A(7). Any order will do.")
PASSES = N_(
    "In each row, write the tables as they stand at the top of a pass, then the node that the "
    "pass takes from OPEN."
)
# A quiz's key names its searches, and marking needs only their steps.
STEPS: dict[str, type[Steps[Any]]] = {
    "backtrack1": descents.Backtrack,
    "ggs": frontiers.General,
    "bfs": frontiers.Frontier,
    "dfs": frontiers.Dfs,
    "astar": frontiers.AStar,
    "ucs": frontiers.AStar,
    "dls": descents.DepthLimited,
    "ida_star": descents.IdaStar,
    "greedy": frontiers.Greedy,
    "improved_astar": frontiers.Improved,
    "steepest_ascent": descents.Climb,
    "alphabeta": descents.AlphaBeta,
    "weighted_astar": frontiers.Weighted,
}


@dataclass(frozen=True)
class Search:
    name: str
    title: str
    rules: Sequence[str]
    filling: Sequence[str]  # how to fill in a quiz's table
    draw: Callable[[Random], Given]
    rows: int  # with `exposes` and `where`, this keeps the problems equally hard
    exposes: Sequence[str] = ()
    where: Callable[[list[Row]], bool] = lambda table: True
    costs: bool = True  # whether the picture shows them

    def fit(self, random: Random) -> Given | None:
        """A draw, if it has no tie, ends as it should and makes its point."""
        steps = STEPS[self.name](given := self.draw(random))
        moments = []
        for moment in steps.moments():
            moments.append(moment)
            if len(moments) > self.rows or steps.has_tie(moment):
                return None
        if len(moments) < self.rows or not self.where(table := list(map(steps.row, moments))):
            return None
        return given if all(steps.slipping(it).table() != table for it in self.exposes) else None


def rule(*sentences: str) -> str:
    return str(joined(map(_, sentences)))


def searches(switches: Mapping[str, str]) -> dict[str, Search]:
    """Where a course accepts either of two conventions, the first is set."""
    every = [*_uninformed(switches), *_best_first(), *_descents(), *_others()]
    return {search.name: search for search in every}


def _uninformed(switches: Mapping[str, str]) -> list[Search]:
    is_late, is_dropped = (
        switches.get("goal_test") == "selection",
        switches.get("repeats") == "dropped",
    )
    own = {
        "goal_test": "selection" if is_late else "generation",
        "repeats": "dropped" if is_dropped else "refused",
    }
    twice = _("A node can be in OPEN twice. A pass that takes one that is in CLOSED just drops it.")
    shared = [
        *[twice] * is_dropped,
        _(SELECTION) if is_late else _("Stop as soon as G is generated: that pass is the last."),
    ]
    rows, repeat = 7 + is_late + is_dropped, "stale-reexpanded" if is_dropped else "no-open-check"
    queue = _(
        "OPEN is a queue; write its front first. Each pass moves the front node to CLOSED and "
        "expands it."
    )
    stack = _(
        "OPEN is a stack; write its top first. Each pass moves the top node to CLOSED. S "
        "has depth 0, and the depth bound is {bound}: a node at that depth is not "
        "expanded.",
        bound=3,
    )
    back, top = (
        (
            N_("Successors that are not in CLOSED join the back, in alphabetical order."),
            N_("Successors that are not in CLOSED go on top, the alphabetically first uppermost."),
        )
        if is_dropped
        else (
            N_("Successors that are in neither table join the back, in alphabetical order."),
            N_(
                "Successors that are in neither table go on top, the alphabetically first "
                "uppermost."
            ),
        )
    )
    keeps = _("An entry keeps the parent and the depth with which it joined OPEN.")

    return [
        Search(
            "bfs",
            _("Breadth-first search"),
            [rule(PICTURE, UNIT), rule(queue, back), *shared],
            [_(PASSES)],
            lambda random: given_of(graphs.web(random, nodes=9, edges=13, back=2, most=1)) | own,
            rows,
            [
                repeat,
                "no-closed-check",
                "stack-for-queue",
                "goal-test-early" if is_late else "goal-test-late",
            ],
            costs=False,
        ),
        Search(
            "dfs",
            _("Depth-first search with a bound"),
            [rule(PICTURE, UNIT), stack, rule(top, keeps), *shared],
            [_(PASSES)],
            lambda random: given_of(graphs.web(random, 9, 12, back=1, most=1)) | own | {"bound": 3},
            rows,
            [
                *("ignores-bound", "bound-ends-search", "queue-for-stack"),
                "marks-on-push" if is_dropped else repeat,
                "goal-test-early" if is_late else "goal-test-late",
            ],
            costs=False,
        ),
    ]


def _with_h(random: Random) -> Given:
    return given_of(graphs.admissible(random, graphs.detours(random, 7, 10)))


def _ends_at_the_goal(table: list[Row]) -> bool:
    return table[-1][-1] == "G"


def _best_first() -> list[Search]:
    return [
        Search(
            "ggs",
            _("General graph search (GGS)"),
            [
                rule(COSTS, _("OPEN is ordered by h alone, lowest first; h is only a rank here.")),
                rule(
                    _("Each pass moves the first node n of OPEN to CLOSED and expands it."),
                    SELECTION,
                ),
                _(
                    "A new successor joins OPEN and points to n. One in OPEN or CLOSED is "
                    "redirected "
                    "to n if that is strictly cheaper. When a node in CLOSED gets cheaper, test "
                    "its "
                    "successors in the same way, and so on downward. No node returns to OPEN."
                ),
            ],
            [
                rule(
                    PASSES, _("Give each node of both tables with its g, as in A(7), in any order.")
                )
            ],
            lambda random: given_of(graphs.ranked(random, graphs.detours(random, 7, 10), goal=10)),
            7,
            ["no-propagation", "no-closed-redirect", "no-open-redirect"],
        ),
        Search(
            "astar",
            _("A* search"),
            [rule(COSTS, _("f = g + h.")), rule(LOWEST_F, SELECTION), _(REOPENING)],
            [rule(PASSES, WITH_F)],
            _with_h,
            9,
            ["no-open-update"],
            lambda table: len(table) - len({row[2] for row in table}) == 2,
        ),
        Search(
            "weighted_astar",
            _("Weighted A*"),
            [
                rule(COSTS, _("f = g + w × h, with the weight w = 2.")),
                rule(LOWEST_F, SELECTION),
                _(REOPENING),
            ],
            [rule(PASSES, WITH_F)],
            lambda random: _with_h(random) | {"weight": 2},
            6,
            ["no-open-update"],
        ),
        Search(
            "ucs",
            _("Uniform-cost search"),
            [
                rule(COSTS, _("A node's f is its g, the cost of its path from S.")),
                rule(
                    _("Each pass moves the node of lowest g from OPEN to CLOSED and expands it."),
                    SELECTION,
                ),
                _(
                    "A new successor joins OPEN. One in OPEN takes the new g and parent if that "
                    "is strictly cheaper."
                ),
            ],
            [
                rule(
                    PASSES,
                    _(
                        "Give each node of OPEN with its g, as in A(7). Order within a table is "
                        "free."
                    ),
                )
            ],
            lambda random: given_of(graphs.web(random, nodes=7, edges=10)),
            7,
            ["no-open-update", "goal-test-early"],
        ),
        Search(
            "greedy",
            _("Greedy best-first search"),
            [
                _(COSTS),
                rule(
                    _(
                        "OPEN is ordered by h, lowest first. Each pass moves its first node to "
                        "CLOSED and "
                        "expands it. Only successors that are in neither table join OPEN."
                    ),
                    SELECTION,
                ),
            ],
            [_(PASSES)],
            lambda random: given_of(graphs.ranked(random, graphs.web(random, 8, 11), goal=0)),
            7,
            ["adds-g"],
            _ends_at_the_goal,
        ),
        Search(
            "improved_astar",
            _("The improved A*"),
            [
                rule(COSTS, _("f = g + h, and fm starts at 0.")),
                rule(
                    _(
                        "If some nodes of OPEN have an f below fm, a pass takes the one of them "
                        "with the "
                        "lowest g. Otherwise it takes the node of lowest f, and sets fm to that "
                        "f. The "
                        "node moves to CLOSED and is expanded."
                    ),
                    SELECTION,
                ),
                _(
                    "A new successor joins OPEN. One in OPEN takes the new g and parent if that is "
                    "strictly cheaper. One in CLOSED does too, and moves back to OPEN."
                ),
            ],
            [rule(PASSES, WITH_F)],
            _with_h,
            8,
            ["ignores-fm", "no-reopen"],
        ),
    ]


def _with_a_dead_end(random: Random) -> Given:
    """The loop and the dead end are put where the search will meet them."""
    given: Given = given_of(graphs.web(random, nodes=8, edges=11, most=1)) | {
        "dead": [],
        "bound": 4,
    }
    paths = [it.path for it in descents.Backtrack(given).moments()]
    astray = sorted({it[-2] for it in paths if it[2:]} - set(paths[-1]))
    if len(paths) < 10 or paths[-1][-1] != "G" or not astray:
        return given
    for _placing in range(12):
        loop = random.choice([it for it in paths if len(it) in (2, 3) and it[-1] != "G"])
        edges = sorted([*given["edges"], [loop[-1], random.choice(loop[:-1]), 1]])
        placed = given | {"edges": edges, "dead": [random.choice(astray)]}
        if len(descents.Backtrack(placed).table()) == 10:
            return placed
    return given


def _descents() -> list[Search]:
    return [
        Search(
            "backtrack1",
            _("Backtracking (BACKTRACK1)"),
            [
                rule(PICTURE, _("Each edge is a rule. BOUND is {bound}.", bound=4)),
                _(
                    "Each call looks at the head of DATALIST. In this order: fail if it also "
                    "occurs "
                    "further down DATALIST; succeed if it is G; fail if it is marked dead; fail if "
                    "DATALIST is longer than BOUND. Otherwise expand it: try its successors in "
                    "alphabetical order, one call each."
                ),
            ],
            [_("Use a row for each call. Write DATALIST, newest state first.")],
            _with_a_dead_end,
            10,
            ["no-loop-check", "no-dead-end-check", "ignores-bound"],
            lambda table: table[-1][0][0] == "G",
            costs=False,
        ),
        Search(
            "dls",
            _("Depth-limited search"),
            [
                rule(
                    PICTURE,
                    _("Each edge costs 1. S has depth 0, and the limit is {limit}.", limit=3),
                ),
                _(
                    "A visit to a node succeeds if it is G, and is cut off if its depth has "
                    "reached "
                    "the limit. Otherwise it expands the node: it visits, in alphabetical order, "
                    "those successors that are not on the current path. Nothing but that path is "
                    "remembered."
                ),
            ],
            [_("Use a row for each visit. Write the path from S.")],
            lambda random: given_of(graphs.web(random, 8, 12, back=2, most=1)) | {"limit": 3},
            10,
            ["ignores-bound"],
            lambda table: table[-1][0].split()[3:] == ["G"],
            costs=False,
        ),
        Search(
            "ida_star",
            _("Iterative-deepening A* (IDA*)"),
            [
                rule(COSTS, _("f = g + h. The first threshold is h(S).")),
                _(
                    "Each pass is a depth-first search from S. A node whose f is above the "
                    "threshold "
                    "is cut off. Otherwise stop if it is G, or else expand it: visit, in "
                    "alphabetical "
                    "order, those successors that are not on the current path."
                ),
                _("The next threshold is the lowest f that was cut off."),
            ],
            [
                _(
                    "Use a row for each pass. Write its threshold, then every node that it "
                    "expands, in order and with repeats."
                )
            ],
            lambda random: given_of(graphs.admissible(random, graphs.web(random, 7, 10, most=6))),
            4,
            ["threshold-not-lowest", "threshold-plus-one", "goal-test-early"],
            lambda table: sum(len(row[1].split()) for row in table) == 12,
        ),
    ]


def game(random: Random) -> Given:
    """Shapes differ, or the same few leaves would be skipped in every tree."""
    sizes = [2, 2, 2, 2, 3, 3]
    random.shuffle(sizes)
    pairs = [[random.randint(1, 9) for _leaf in range(size)] for size in sizes]
    cuts = random.choice([(2, 4), (1, 3), (2, 5), (1, 4), (3, 5), (2, 3), (3, 4)])
    return {"leaves": [pairs[: cuts[0]], pairs[cuts[0] : cuts[1]], pairs[cuts[1] :]]}


def _hills(random: Random) -> Given:
    graph = graphs.web(random, nodes=8, edges=12, back=1, most=1)
    values = sorted((random.randint(1, 15) for _node in graph.states()), reverse=True)
    to_go = graphs.to_go(graph)
    order = sorted(
        graph.states(), key=lambda it: min(to_go[it], 2) + 3 * random.random(), reverse=True
    )
    return given_of(graph) | {"h": dict(zip(order, values, strict=True)), "goals": []}


def _others() -> list[Search]:
    return [
        Search(
            "alphabeta",
            _("Alpha-beta pruning"),
            [
                _(
                    "MAX moves at the squares and MIN at the circles. A leaf shows its value for "
                    "MAX."
                ),
                _(
                    "Search depth first from A, left to right, with alpha = −∞ and beta = +∞. Both "
                    "bounds are handed down. After each child, a MAX node may raise alpha and a "
                    "MIN node may lower beta."
                ),
                _(
                    "As soon as alpha ≥ beta, skip the node's other children. That is a beta "
                    "cut-off at a MAX node and an alpha cut-off at a MIN node. List it only if it "
                    "skips something."
                ),
            ],
            [
                _(
                    "Use a row for each leaf that is evaluated. Write it, and its parent's α and "
                    "β just before that. For ∞ you may type inf."
                )
            ],
            game,
            9,
            ["no-cutoff-on-equal"],
            costs=False,
        ),
        Search(
            "steepest_ascent",
            _("Steepest-ascent hill climbing"),
            [
                _("Start at S. A lower h is better, and edges go only the way their arrows point."),
                _(
                    "Move to the successor of lowest h, if it is strictly better than the current "
                    "state. Otherwise stop."
                ),
            ],
            [
                _(
                    "In each row, write the current state, its successors with their h, and where "
                    "the climb moves, or a dash if it stops."
                )
            ],
            _hills,
            4,
            ["first-better", "passes-the-top"],
            costs=False,
        ),
    ]
