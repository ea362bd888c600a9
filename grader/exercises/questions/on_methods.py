"""Questions on properties, AND/OR graphs, games, local search and the weak methods."""

import math
from itertools import pairwise
from random import Random

from grader.exercises.questions.asking import blank, choice, letters
from grader.exercises.questions.descents import AlphaBeta
from grader.exercises.questions.model import Question
from grader.exercises.questions.searches import game, searches
from grader.messages import N_, _
from grader.model.table import Table

GUARANTEES = (
    N_("It finds a solution, and a cheapest one"),
    N_("It finds a solution, but maybe not a cheapest one"),
    N_("It may find no solution"),
)
# With the guarantee that each gives on an infinite tree whose steps differ in cost.
SEARCHES = {
    N_("Breadth-first search"): 1,
    N_("Iterative deepening"): 1,
    N_("Uniform-cost search"): 0,
    N_("A* with an admissible h"): 0,
    N_("IDA* with an admissible h"): 0,
    N_("Depth-first search"): 2,
    N_("Depth-limited search"): 2,
    N_("Greedy best-first search"): 2,
}
METHODS = {
    N_("Generate-and-test"): N_("Whole candidates are made one by one, and each is checked."),
    N_("Hill climbing"): N_("Only one state is kept, and it gives way to a better neighbour."),
    N_("Best-first search"): N_("Of all the nodes that wait, the most promising is expanded."),
    N_("Problem reduction"): N_("A problem is split into parts, all of which must be solved."),
    N_("Constraint satisfaction"): N_(
        "Each choice strikes out values that other variables could take."
    ),
    N_("Means-ends analysis"): N_("An operator is picked to remove a difference from the goal."),
}


def properties(random: Random) -> Question:
    named = random.sample(list(SEARCHES), 4)
    options = list(map(_, GUARANTEES))
    blanks = [choice(random, _(it), options[SEARCHES[it]], options) for it in named]
    text = [
        _(
            "A search tree is infinite, and has a solution. Each node has finitely many children. "
            "Steps cost 1 or more, and not all the same. What is sure of each search?"
        )
    ]
    return Question("properties", _("Completeness and optimality"), text, {}, None, blanks)


def complexity(random: Random) -> Question:
    b, d = random.randint(2, 7), random.randint(2, 4)
    m = d + random.randint(1, 9)
    levels = [b**depth for depth in range(1, d + 1)]
    blanks = [
        blank(
            _(
                "How many nodes has BFS generated once it has generated all of depth {depth}?",
                depth=d,
            ),
            "number",
            sum(levels),
        ),
        blank(
            _("How many has iterative deepening generated, over the limits 1 to {depth}?", depth=d),
            "number",
            sum(sum(levels[:limit]) for limit in range(1, d + 1)),
        ),
        blank(
            _(
                "DFS has just generated its first nodes of depth {depth}. How many nodes are in "
                "OPEN?",
                depth=m,
            ),
            "number",
            (b - 1) * m + 1,
        ),
    ]
    text = [
        _(
            "Every node of a tree has {count} children, and no goal is met. The root has depth 0, "
            "and does not count as generated.",
            count=b,
        )
    ]
    return Question(
        "complexity", _("Time and memory"), text, {"b": b, "d": d, "m": m}, None, blanks
    )


def and_or(random: Random) -> Question | None:
    names = letters(random, 10)
    inner, leaves = names[:4], names[4:]
    goals = sorted(random.sample(leaves, 4))
    ways = {}
    for place, node in enumerate(inner):
        below = random.sample(inner[1:] if not place else [*inner[place + 1 :], *leaves], 3)
        ways[node] = [(sorted(below[:2]), random.randint(1, 5)), (below[2:], random.randint(1, 9))]

    def costs(slip: str = "") -> dict[str, float]:
        found = {it: 0 if it in goals else math.inf for it in leaves}
        for node in reversed(inner):
            each = (
                cost + (min if slip == "and-as-or" else sum)([found[it] for it in children])
                for children, cost in ways[node]
            )
            found[node] = (max if slip == "or-as-and" else min)(each)
        return found

    def solved(slip: str = "") -> list[str]:
        return [it for it in inner if costs(slip)[it] < math.inf]

    if len(solved()) != 3 or inner[0] not in solved() or solved("and-as-or") == solved():
        return None
    blanks = [
        blank(
            _("Which of {nodes} are solvable?", nodes=" ".join(inner)),
            "nodes",
            solved(),
            {it: solved(it) for it in ("and-as-or", "or-as-and")},
        ),
        blank(
            _("What does the cheapest solution graph of {node} cost?", node=inner[0]),
            "number",
            costs()[inner[0]],
            {"and-as-or": costs("and-as-or")[inner[0]]},
        ),
    ]
    rows = [
        [node, *(f"{' & '.join(children)} ({cost})" for children, cost in each)]
        for node, each in ways.items()
    ]
    text = [
        _(
            "Each node below has two connectors, with their costs. A & joins the children of an "
            "AND."
        ),
        _(
            "The terminal nodes are {nodes}. Any other node without connectors is unsolvable.",
            nodes=" ".join(goals),
        ),
        _(
            "A node costs its connector plus all of that connector's children. A shared node "
            "counts each time."
        ),
    ]
    given = {
        "connectors": {node: list(map(list, each)) for node, each in ways.items()},
        "terminal": goals,
    }
    return Question(
        "and-or",
        _("AND/OR graphs"),
        text,
        given,
        Table([_("Node"), _("Either"), _("Or")], rows),
        blanks,
    )


def cutoffs(random: Random) -> Question | None:
    steps = AlphaBeta(given := game(random))
    tree, seen = steps.tree, [row[0] for row in steps.table()]

    def is_visited(node: str) -> bool:
        return node in seen or any(map(is_visited, tree.children.get(node, ())))

    def value(node: str) -> float:
        below = tree.children.get(node)
        return (
            (max if tree.is_max(node) else min)(map(value, below)) if below else tree.values[node]
        )

    def skipped(slip: str = "") -> list[str]:
        return sorted(tree.values.keys() - {row[0] for row in steps.slipping(slip).table()})

    cut = [
        node
        for node, below in tree.children.items()
        if is_visited(node) and not is_visited(below[-1])
    ]
    alphas, betas = ([it for it in cut if tree.is_max(it) == is_max] for is_max in (False, True))
    if len(seen) != 9 or not alphas or not betas:
        return None
    blanks = [
        blank(_("What is the value of A?"), "number", value("A")),
        blank(
            _("Which leaves are never evaluated?"),
            "nodes",
            skipped(),
            {it: skipped(it) for it in steps.slips[:3]},
        ),
        blank(_("Nodes with an alpha cut-off"), "nodes", alphas, {"cutoff-names-swapped": betas}),
        blank(_("Nodes with a beta cut-off"), "nodes", betas, {"cutoff-names-swapped": alphas}),
    ]
    return Question(
        "cutoffs",
        _("α and β cut-offs"),
        list(searches({})["alphabeta"].rules),
        given | {"costs": False},
        None,
        blanks,
    )


def local(random: Random) -> Question | None:
    names = letters(random, 8)
    h = dict(zip(names, random.sample(range(1, 20), 8), strict=True))

    def beside(node: str) -> list[str]:
        return [b if a == node else a for a, b in pairwise(names) if node in (a, b)]

    def lowest(sign: int) -> list[str]:
        return [it for it in names if all(sign * h[it] < sign * h[other] for other in beside(it))]

    def end(node: str, sign: int = 1) -> str:
        best = min([node, *beside(node)], key=lambda it: sign * h[it])
        return node if best == node else end(best, sign)

    start, heat = random.choice(names[1:-1]), random.choice([2, 4, 5, 10])
    if len(lowest(1)) != 3 or start in lowest(1) or end(start) in beside(start):
        return None
    worse = beside(end(start))[0]
    ratio = (h[worse] - h[end(start)]) / heat
    forms = [f"e^(−{ratio:g})", f"1 − e^(−{ratio:g})", f"e^(−{ratio * heat * heat:g})", "0"]
    blanks = [
        blank(
            _("Which states are local optima?"),
            "nodes",
            lowest(1),
            {"higher-is-better": lowest(-1)},
        ),
        blank(
            _("Where does steepest-ascent hill climbing from {node} stop?", node=start),
            "nodes",
            end(start),
            {"higher-is-better": end(start, -1)},
        ),
        choice(
            random,
            _(
                "At the temperature {heat}, what is the chance that simulated annealing accepts a "
                "move from {one} to {other}?",
                heat=heat,
                one=end(start),
                other=worse,
            ),
            forms[0],
            forms,
            {"accepts-as-refuses": forms[1]},
        ),
    ]
    text = [
        _(
            "The states lie in a row, and each one's neighbours are those beside it. A lower h is "
            "better."
        )
    ]
    given = {"values": h, "start": start, "heat": heat, "move": [end(start), worse]}
    return Question(
        "local",
        _("Local search"),
        text,
        given,
        Table(names, [[str(h[it]) for it in names]]),
        blanks,
    )


def weak_methods(random: Random) -> Question:
    named, disks = random.sample(list(METHODS), 2), random.randint(3, 9)
    sizes = [random.randint(2, 5) for _wheel in range(3)]
    wanted = [random.randint(1, size) for size in sizes]
    blanks = [
        choice(
            random,
            _(METHODS[it]),
            _(it),
            [_(other) for other in random.sample([m for m in METHODS if m != it], 3)],
        )
        for it in named
    ]
    place = ((wanted[0] - 1) * sizes[1] + wanted[1] - 1) * sizes[2] + wanted[2]
    lock = _(
        "A lock's wheels count from 1 to {sizes}. Generate-and-test tries 1 1 1, 1 1 2, and so "
        "on. Which try is {code}?",
        sizes=", ".join(map(str, sizes)),
        code=" ".join(map(str, wanted)),
    )
    tower = _(
        "Moving a tower of n disks reduces to moving n − 1, then one, then n − 1 again. How many "
        "moves of one disk does a tower of {count} take?",
        count=disks,
    )
    blanks += [blank(lock, "number", place), blank(tower, "number", 2**disks - 1)]
    text = [_("Name the method that each sentence describes. Then count.")]
    return Question(
        "weak-methods",
        _("The weak methods"),
        text,
        {"sizes": sizes, "code": wanted, "disks": disks},
        None,
        blanks,
    )


def means_ends(random: Random) -> Question:
    names, facts = random.sample(letters(random, 6), 6), random.sample(range(1, 8), 7)
    # The first operator needs the second and then the fourth. The second needs the third.
    needs = [[facts[1], facts[3]], [facts[2]], [facts[6]], [facts[6]], [facts[0]], [facts[3]]]
    if random.random() < 0.5:
        needs[1], needs[3] = needs[3], needs[1]
    operators = {
        name: (needed, fact) for name, needed, fact in zip(names, needs, facts, strict=False)
    }

    def plan(fact: int, is_backward: bool = False) -> list[str]:
        if fact == facts[6]:
            return []
        name = names[facts.index(fact)]
        before = [it for needed in operators[name][0] for it in plan(needed, is_backward)]
        return [name, *before] if is_backward else [*before, name]

    blanks = [
        blank(_("Which operator is chosen first?"), "nodes", names[0]),
        blank(
            _("In which order are operators applied?"),
            "sequence",
            plan(facts[0]),
            {"preconditions-ignored": plan(facts[0], True)},
        ),
    ]
    rows = [
        [name, " ".join(f"p{it}" for it in needed), f"p{fact}"]
        for name, (needed, fact) in sorted(operators.items())
    ]
    text = [
        _(
            "Only p{known} holds, and the goal is p{goal}. Means-ends analysis picks the operator "
            "that removes a difference, and first meets its needs, from left to right. Nothing "
            "is ever undone.",
            known=facts[6],
            goal=facts[0],
        )
    ]
    given = {
        "operators": {name: list(it) for name, it in operators.items()},
        "known": facts[6],
        "goal": facts[0],
    }
    return Question(
        "means-ends",
        _("Means-ends analysis"),
        text,
        given,
        Table([_("Operator"), _("Needs"), _("Gives")], rows),
        blanks,
    )


def queens(random: Random) -> Question | None:
    names = "ABCDEFGH"
    placed = random.sample(range(8), 3)
    if any(abs(placed[a] - placed[b]) == b - a for b in range(3) for a in range(b)):
        return None

    def free(row: int, signs: tuple[int, ...] = (-1, 0, 1)) -> list[str]:
        hit = {column + sign * (row - at) for at, column in enumerate(placed) for sign in signs}
        return [name for column, name in enumerate(names) if column not in hit]

    rows = [3, random.randint(4, 7)]
    blanks = [
        blank(
            _("Which columns are left for row {row}?", row=row + 1),
            "nodes",
            free(row),
            {"diagonal-missed": free(row, (0, 1))},
        )
        for row in rows
    ]
    text = [
        _(
            "Eight queens are placed row by row, in the columns A to H. Those of rows 1, 2 and 3 "
            "stand in {columns}. Forward checking strikes out every square that they attack.",
            columns=" ".join(names[it] for it in placed),
        )
    ]
    return Question(
        "queens",
        _("Queens and forward checking"),
        text,
        {"placed": placed, "rows": rows},
        None,
        blanks,
    )
