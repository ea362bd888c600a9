"""Questions on OPEN's order, on heuristics, and on what is proved of A*."""

import math
from random import Random

from grader.exercises.questions import graphs
from grader.exercises.questions.asking import blank, choice, letters
from grader.exercises.questions.model import Question, given_of
from grader.messages import N_, _
from grader.model.table import Table
from grader.problems import SlidingPuzzle

TRUE = {
    "finite": N_("On a finite graph, A* always stops."),
    "infinite": N_("On an infinite graph, A* stops if there is a solution."),
    "on-path": N_("Until A* stops, OPEN holds a node of a cheapest solution, with f ≤ C*."),
    "at-most": N_("Every node that A* expands has f ≤ C*."),
    "best-g": N_("With a consistent h, a node has its cheapest path when it is first expanded."),
    "rising": N_("With a consistent h, the f of the expanded nodes never falls."),
}
FALSE = {
    "always-stops": N_("On an infinite graph with no solution, A* stops."),
    "generated": N_("The first path to a goal that A* generates is a cheapest one."),
    "never-twice": N_("With any admissible h, A* expands no node twice."),
    "admissible-consistent": N_("Every admissible h is consistent."),
    "any-h": N_("Algorithm A finds a cheapest solution whatever h is."),
    "must-fail": N_("If h overestimates anywhere, the solution found is never a cheapest one."),
}


def _the_least(values: dict[str, float]) -> str | None:
    first, *others = (it for it in values if values[it] == min(values.values()))
    return None if others else first


def open_order(random: Random) -> Question | None:
    names = random.sample(letters(random, 6), 6)
    depth = dict(zip(names, random.sample(range(1, 8), 6), strict=True))
    g = {it: depth[it] + random.randint(0, 9) for it in names}
    h = {it: random.randint(0, 14) for it in names}
    orders: list[dict[str, float]] = [
        dict(depth),
        {it: -depth[it] for it in names},
        dict(g),
        dict(h),
        {it: g[it] + h[it] for it in names},
    ]
    firsts = list(map(_the_least, orders))
    if None in firsts or len(set(firsts[2:])) < 3:
        return None
    shallow, deep, cheap, near, best = map(str, firsts)
    blanks = [
        blank(_("Breadth-first search, by least depth"), "nodes", shallow),
        blank(_("Depth-first search, by greatest depth"), "nodes", deep),
        blank(_("Uniform-cost search"), "nodes", cheap),
        blank(_("Greedy best-first search"), "nodes", near, {"adds-g": best}),
        blank(_("A* search"), "nodes", best, {"ignores-h": cheap, "ignores-g": near}),
    ]
    table = Table(
        [_("Node"), _("Depth"), "g", "h"],
        [[it, *map(str, (depth[it], g[it], h[it]))] for it in names],
    )
    text = [_("OPEN holds these nodes. Which one does each search take next?")]
    return Question(
        "open-order",
        _("The order of OPEN"),
        text,
        {"depth": depth, "g": g, "values": h},
        table,
        blanks,
    )


def weighting(random: Random) -> Question | None:
    names = letters(random, 5)
    g, h = ({it: random.randint(1, 20) for it in names} for _column in "gh")

    def first(weight: float) -> str | None:
        return _the_least({it: (1 - weight) * g[it] + weight * h[it] for it in names})

    weights = [0, random.choice([0.25, 0.75]), 0.5, 1]
    firsts = list(map(first, weights))
    if None in firsts or len(set(firsts)) < 3 or first(1 - weights[1]) in (None, firsts[1]):
        return None
    blanks = [
        blank(f"w = {it:g}", "nodes", first(it), {"weighs-g": first(1 - it)}) for it in weights
    ]
    table = Table([_("Node"), "g", "h"], [[it, str(g[it]), str(h[it])] for it in names])
    text = [_("OPEN is ordered by f = (1 − w) × g + w × h. Which node is taken next?")]
    return Question(
        "weighting",
        _("Weighting g against h"),
        text,
        {"g": g, "values": h, "weights": weights},
        table,
        blanks,
    )


def admissibility(random: Random) -> Question | None:
    graph = graphs.web(random, nodes=6, edges=8)
    true = graphs.to_go(graph)
    if math.inf in true.values():
        return None
    h = {it: max(0, int(cost) - random.choice([0, 0, 1, 2, 4, 6])) for it, cost in true.items()}
    if random.random() < 0.5:
        raised = random.choice([it for it in h if it != "G"])
        h[raised] = int(true[raised]) + random.randint(1, 3)
    over = sorted(str(it) for it in h if h[it] > true[it])
    steep = sorted({str(a) for a, b, cost in graph.edges if h[a] > cost + h[b]})
    if not steep or steep == over:
        return None
    kinds = [
        _("A*, which is sure to find a cheapest path"),
        _("Only A, which may miss the cheapest path"),
    ]
    blanks = [
        blank(_("What is h*(S), the true cost from S to G?"), "number", true["S"]),
        blank(
            _("At which nodes is h not admissible?"),
            "nodes",
            over,
            {
                "admissible-for-consistent": steep,
                "equal-overestimates": [it for it in h if h[it] >= true[it] > 0],
            },
        ),
        blank(
            _("From which nodes does an edge start on which h is not consistent?"),
            "nodes",
            steep,
            {"admissible-for-consistent": over},
        ),
        choice(
            random,
            _("With this h, and with reopening, the search by f = g + h is:"),
            kinds[bool(over)],
            kinds,
            {"admissible-for-consistent": kinds[1]},
        ),
    ]
    text = [_("The number on an edge is its cost, and G is the goal. Write a dash for none.")]
    return Question(
        "admissibility",
        _("A and A*: admissible and consistent"),
        text,
        given_of(graph) | {"h": h},
        None,
        blanks,
    )


def informedness(random: Random) -> Question | None:
    nodes, names = ["1", "2", "3", "4"], letters(random, 5)
    true = [random.randint(5, 15) for _node in nodes]
    hs = {name: [max(0, it + random.randint(-5, 1)) for it in true] for name in names}
    fit = [name for name in names if all(a <= b for a, b in zip(hs[name], true, strict=True))]

    def above_all(among: list[str]) -> list[str]:
        return [
            a
            for a in among
            if all(x >= y for b in among for x, y in zip(hs[a], hs[b], strict=True))
        ]

    if len(fit) != 3 or len(best := above_all(fit)) != 1:
        return None
    strictly = [name for name in fit if all(a < b for a, b in zip(hs[name], true, strict=True))]
    blanks = [
        blank(
            _("Which heuristics are admissible?"), "nodes", fit, {"equal-overestimates": strictly}
        ),
        blank(
            _("Which admissible one is at least as well informed as every other?"),
            "nodes",
            best,
            {"informed-inadmissible": max(names, key=lambda it: sum(hs[it]))},
        ),
    ]
    rows = [[name, *map(str, values)] for name, values in {"h*": true, **hs}.items()]
    table = Table(["", *(f"n{it}" for it in nodes)], rows)
    text = [
        _(
            "A problem has four states besides the goal. Here are their true costs, and five "
            "heuristics."
        )
    ]
    return Question(
        "informedness",
        _("Better-informed heuristics"),
        text,
        {"true": true, "heuristics": hs},
        table,
        blanks,
    )


def theorems(random: Random) -> Question:
    best, names = random.randint(12, 25), letters(random, 6)
    gaps = random.sample(
        [-random.randint(1, 4), -random.randint(1, 4), 0, 1, 2, random.choice([-2, 3])], 6
    )
    g = {it: random.randint(1, 7) for it in names}
    h = {it: best + gap - g[it] for it, gap in zip(names, gaps, strict=True)}
    blanks = [
        blank(
            _("Which of them is A* sure to expand?"),
            "nodes",
            [it for it in names if g[it] + h[it] < best],
            {"ignores-h": names},
        ),
        blank(
            _("Which will it not expand, unless it finds a cheaper path to them?"),
            "nodes",
            [it for it in names if g[it] + h[it] > best],
        ),
    ]
    claims: list[str] = []
    for pool, other, label in (
        (TRUE, FALSE, _("Which of these is true?")),
        (FALSE, TRUE, _("Which of these is false?")),
    ):
        right, wrong = (
            random.choice([it for it in pool if it not in claims]),
            random.sample([it for it in other if it not in claims], 2),
        )
        claims += [right, *wrong]
        blanks.append(choice(random, label, _(pool[right]), [_(other[it]) for it in wrong]))
    text = [
        _(
            "h is admissible. Each node has finitely many successors, and each step costs 1 or "
            "more."
        ),
        _(
            "A cheapest solution costs C* = {cost}. OPEN holds the nodes below, and none is a "
            "goal.",
            cost=best,
        ),
    ]
    table = Table([_("Node"), "g", "h"], [[it, str(g[it]), str(h[it])] for it in names])
    return Question(
        "theorems",
        _("What is proved of A*"),
        text,
        {"best": best, "g": g, "values": h},
        table,
        blanks,
    )


def puzzle(random: Random) -> Question | None:
    goal = tuple(random.sample(range(9), 9))
    board: tuple[int, ...] = goal
    for _move in range(random.randint(4, 9)):
        board = tuple(map(int, random.choice(SlidingPuzzle(board, goal).successors(board))[1]))
    problem = SlidingPuzzle(board, goal, "misplaced")
    count = _expansions(problem)
    if count is None or not 4 <= count <= 6:
        return None
    far = SlidingPuzzle(board, goal).h(board)
    (row, column), (home_row, home_column) = (divmod(it.index(0), 3) for it in (board, goal))
    gap = abs(row - home_row) + abs(column - home_column)
    flat = sum(abs(board.index(it) - goal.index(it)) for it in range(1, 9))
    blanks = [
        blank(
            _("How many tiles are misplaced?"),
            "number",
            problem.h(board),
            {"counts-blank": problem.h(board) + bool(gap)},
        ),
        blank(
            _("What is the Manhattan distance?"),
            "number",
            far,
            {"counts-blank": far + gap, "flat-index-distance": flat},
        ),
        blank(
            _("Which tiles can move now? Give the sum of their numbers."),
            "number",
            sum(int(it[1][board.index(0)]) for it in problem.successors(board)),
        ),
        blank(
            _(
                "With h = misplaced tiles, how many boards does A* expand? Of two with equal f, "
                "the deeper goes first, and then the older. The goal is not expanded."
            ),
            "number",
            count,
            {"counts-goal": count + 1},
        ),
    ]
    rows = [
        [" ".join(str(it or "□") for it in each[n : n + 3]) for each in (board, goal)]
        for n in (0, 3, 6)
    ]
    text = [
        _(
            "Each move of the 8-puzzle costs 1. The blank moves left, up, right, down, in that "
            "order."
        )
    ]
    given = {"board": list(board), "goal": list(goal)}
    return Question(
        "puzzle",
        _("Counting on the 8-puzzle"),
        text,
        given,
        Table([_("Start"), _("Goal")], rows),
        blanks,
    )


def _expansions(problem: SlidingPuzzle) -> int | None:
    waiting, seen = [(problem.start, 0)], {problem.start}
    for count in range(7):
        waiting.remove(taken := min(waiting, key=lambda it: (it[1] + problem.h(it[0]), -it[1])))
        if problem.is_goal(taken[0]):
            return count
        new = [tuple(map(int, it[1])) for it in problem.successors(taken[0]) if it[1] not in seen]
        waiting += [(it, taken[1] + 1) for it in new]
        seen.update(new)
    return None
