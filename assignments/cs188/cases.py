"""The cases of the four searches. As in the project, each has a solution, and h is consistent."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

from assignments.common import draw
from assignments.common.draw import best_cost, contour, graph
from assignments.common.several import Search, same_goal
from grader.cases import Family, Inputs, Public
from grader.problems import Graph, State
from grader.problems.graphs import COMPASS, Edge, Grid


def plain(random: Random | None, problem: Graph) -> Inputs:
    return {"problem": type(problem)(problem.edges, problem.start, problem.goals)}


def consistent(random: Random, problem: Graph) -> Inputs:
    """h is the cost to go when every step is made cheaper, each by its own amount."""
    easier = [(b, a, random.choice([0, cost // 2, cost, cost])) for a, b, cost in problem.edges]
    to_go = draw.cheapest_costs(Graph(easier, problem.goals[0], problem.goals), problem.goals)
    farthest = max(to_go.values())
    estimates = {state: to_go.get(state, farthest) for state in problem.states()}
    return {"problem": draw.changed(problem, estimates=estimates)}


def grid(picture: str, dearer_eastward: bool = False) -> Grid:
    """From rows of text, top first, with the Manhattan distance for h. A wall lies all round."""
    rows = picture.split()[::-1]
    free = {(x, y): it for y, row in enumerate(rows, 1) for x, it in enumerate(row, 1) if it != "#"}
    start, goal = (next(at for at, it in free.items() if it == mark) for mark in "SG")
    edges: list[Edge] = [
        ((x, y), (x + dx, y + dy), 1 + (x + dx) * dearer_eastward)
        for x, y in free
        for dx, dy in COMPASS
        if (x + dx, y + dy) in free
    ]
    h: dict[State, float] = {(x, y): abs(x - goal[0]) + abs(y - goal[1]) for x, y in free}
    return Grid(edges, start, [goal], h)


def random_grid(random: Random, dearer_eastward: bool = False) -> Grid:
    while True:
        problem = grid(" ".join(draw.maze(random, 4, 5).rows), dearer_eastward)
        if problem.goal in draw.cheapest_costs(problem, [problem.start]):
            return problem


STUDY = {"study": best_cost}
dfs, bfs = Search("depthFirstSearch", plain, "dfs"), Search("breadthFirstSearch", plain, "bfs")
ucs = Search("uniformCostSearch", plain, "ucs", STUDY)
astar = Search("aStarSearch", consistent, "astar", STUDY)
MAZE = ".... S.#G ..#."
# The goal lies beyond the middle one of the start's successors, so any order meets the rest first.
BACK_EDGES = "S A 1, S B 9, S C 2, A S 3, C S 4, A D 2, C E 3, D A 4, E C 3, B F 3, F G 2"
LOOPS = "S S 1, S A 2, A B 4, A A 3, B C 1, B C 1, C G 1"
# The project has mazes whose steps cost powers of 2, so no number is safe to use for infinity.
STEEP = Grid(
    [((0, 1), (0, 0), 2**20), ((0, 0), (1, 0), 2**30), ((1, 0), (1, 1), 2**40)], (0, 1), [(1, 1)]
)


def shared(search: Search) -> list[Public]:
    def given(edges: str, h: str = "", goals: str = "G") -> Inputs:
        return {"problem": graph(edges, goals, h if search is astar else "")}

    maze = {"problem": grid(MAZE)} if search is astar else plain(None, grid(MAZE))
    ties = {"study": partial(contour, informed=search is astar)} if search in (ucs, astar) else {}
    return [
        search.public("back-edges", "ways back", given(BACK_EDGES, "S 1, B 1.5, F 1"), weight=2),
        search.public("maze", "a maze", maze, **ties),
        search.public("steep", "huge costs, on a way through (0, 0)", {"problem": STEEP}),
        search.public(
            "self-loops",
            "edges from a node to itself, and two to one node",
            given(LOOPS, "S 5, A 4, B 1"),
            weight=1.5,
        ),
        search.public(
            "start-is-goal",
            "the start is a goal",
            given("S A 1", goals="S"),
            aspects=("path",),
            weight=2,
        ),
        search.public(
            "called-twice",
            "a second call, and a goal among siblings",
            given("S B 1, B C 1, B G 3, B D 6, G E 1, C F 9, D F 1", "S 2, B 1.5, C 1, D 1"),
            earlier=same_goal,
            weight=2,
        ),
    ]


def by_position(search: Search) -> list[Public]:
    return [
        search.public(name, kind, {"problem": graph(edges)}, weight=2)
        for name, kind, edges in (
            ("short-cut", "a short way and a long way", "S A 1, S B 5, S C 2, A B 1, C B 1, B G 1"),
            (
                "met-again",
                "a node that several others lead to",
                "S A 1, A B 1, A C 1, A D 1, B C 1, D C 1, C E 1, S F 3, F H 1, H J 1, J G 1, "
                "S K 1, K B 1, K C 1, K D 1",
            ),
        )
    ]


def by_cost(search: Search) -> list[Public]:
    return [
        search.public(name, kind, {"problem": graph(edges, h=h * (search is astar))}, weight=2)
        for name, kind, edges, h in (
            (
                "detour",
                "cheaper paths to nodes in OPEN",
                "S A 1, S B 7, S C 4, S G 19, A B 1, B D 3, D G 9, S E 8",
                "S 6, A 6, B 6, C 5.5, D 4.25, E 1.75",
            ),
            (
                "short-steps",
                "many short steps against a few long ones, and a dearer path to a node in OPEN",
                "S A 2, A B 2, B C 3, C G 4, S D 6, A D 9, D G 2, S E 9",
                "S 2, A 1, D 0.5",
            ),
            (
                "three-ways",
                "a cheaper path to the only node in OPEN, and three paths to another",
                "S A 1, S B 9, A B 1, A C 5, B X 20, B D 1, B E 2, D X 5, E X 9, X G 9",
                "S 1",
            ),
            (
                "lure",
                "a branch that begins well",
                "S A 1, S B 7, S C 2, A G 5, B G 3, C D 1, D G 9",
                "S 4, A 4, B 1, C 8, D 7",
            ),
        )
    ]


PUBLIC = [
    *(case for it in (dfs, bfs) for case in (*by_position(it), *shared(it))),
    *(case for it in (ucs, astar) for case in (*by_cost(it), *shared(it))),
]

two_way = partial(draw.random_graph, two_way=0.6)


def knotted(random: Random) -> Graph:
    """The first and the last way from the start lead into a knot without a goal."""
    knot, road = draw.siblings(random), ["H", "J", "K", "L", "G"]
    pairs = [("T", "S"), ("T", "H"), ("T", "U"), ("U", "S"), *pairwise(road)]
    return Graph([*((*it, random.randint(1, 9)) for it in pairs), *knot.edges], "T", ["G"])


def corners(search: Search) -> list[Family]:
    return [
        search.family(
            "edges in both directions",
            two_way,
            "no-closed-check",
            "start-not-marked",
            "path-not-tracked",
            weight=1.5,
        ),
        search.family(
            "several goals, and self-loops",
            partial(draw.random_graph, nodes=9, goals=2, loops=2),
            "closed-too-late",
            "goal-test-early",
            weight=2,
        ),
        search.family(
            "a second call in the same process",
            draw.random_graph,
            "state-kept-between-calls",
            earlier=same_goal,
            weight=1.5,
        ),
        replace(search.solved(), weight=4),
    ]


def unsorted(search: Search, swapped: str, *second_path: str) -> list[Family]:
    return [
        search.family(
            "a goal with other nodes ahead of it",
            draw.random_graph,
            swapped,
            "runs-uniform-cost",
            "ranks-open",
            costs=2,
            count=3,
            weight=2,
        ),
        search.family("a second path to a node in OPEN", draw.siblings, *second_path, weight=1.5),
        search.family("a node that is met again", knotted, "stale-reexpanded", weight=3),
        search.family("a maze", random_grid),
        search.family("many paths to each node", partial(draw.gauntlet, knots=8), count=1),
        *corners(search),
    ]


def maze_inputs(search: Search, random: Random) -> Inputs | None:
    problem = random_grid(random, dearer_eastward=random.random() < 0.5)
    # Unless h falls short at the start, no node is bound to be expanded.
    if problem.h(problem.start) == best_cost({"problem": problem})["best"]:
        return None
    return {"problem": problem} if search is astar else plain(random, problem)


def gauntlet(search: Search, random: Random) -> Inputs:
    problem = draw.gauntlet(random)
    if search is astar:  # a dead end that only h keeps it out of
        edges = [*problem.edges, (problem.start, "Z", 0.5)]
        problem = draw.changed(problem, edges=edges, estimates={"Z": 999})
    return {"problem": problem}


def sorted_(search: Search, *wrong_f: str) -> list[Family]:
    return [
        search.family(
            "a cheaper path to a node in OPEN",
            draw.detours,
            "no-open-update",
            "parent-not-updated",
            "stale-reexpanded",
            "stale-priority",
            "g-not-updated",
            "stale-ends-search",
            "compares-f-with-g",
            count=3,
            weight=2,
        ),
        search.family(
            "many short steps against a few long ones",
            draw.short_steps,
            "step-cost-as-g",
            costs=2,
            weight=3,
        ),
        search.family(
            "a dearer path to a node in OPEN", draw.siblings, "parent-overwritten", "g-overwritten"
        ),
        search.family(
            "a weighted graph",
            partial(draw.random_graph, nodes=11),
            "step-counted-twice",
            "g-of-parent",
            "sorts-children-only",
            *wrong_f,
            count=3,
            weight=4,
        ),
        Family(
            "many paths to each node, found in every order",
            partial(gauntlet, search),
            count=3,
            function=search.function,
            study=best_cost,
        ),
        Family(
            "a maze",
            partial(maze_inputs, search),
            function=search.function,
            study=partial(contour, informed=search is astar),
        ),
        *corners(search),
    ]


HIDDEN = [
    *unsorted(dfs, "queue-for-stack", "marks-on-push", "parent-not-updated"),
    *unsorted(bfs, "stack-for-queue", "parent-overwritten"),
    *sorted_(ucs),
    *sorted_(astar, "ignores-h", "ignores-g", "h-of-parent", "h-accumulated"),
]
