"""The cases of the five searches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, pairwise
from random import Random

from assignments.common import draw
from assignments.common.draw import best_cost, contour, graph
from assignments.common.several import Search, same_goal
from grader.cases import Family, Inputs
from grader.model.run import Run
from grader.problems import Graph, Problem, SlidingPuzzle, binary_tree, romania
from grader.problems.graphs import Edge

CORNERS = "start-is-goal", "no-solution", "self-loops", "called-twice"
PUZZLE = SlidingPuzzle("283164705", "123804765")


def given(problem: Problem) -> Inputs:
    return {
        "problem": draw.changed(problem, estimates={}) if isinstance(problem, Graph) else problem
    }


def limited(problem: Problem, limit: int = 5) -> Inputs:
    return given(problem) | {"limit": limit}


def plain(random: Random, problem: Graph) -> Inputs:
    return given(problem)


def road(names: list[str], costs: Iterator[int]) -> Graph:
    return Graph([(*step, next(costs)) for step in pairwise(names)], names[0], names[-1:])


ucs = Search("ucs", plain, options={"study": best_cost})
tree = Search("tree_search", plain, "tree", {"study": best_cost})
dls = Search("dls", lambda random, problem: limited(problem, random.randint(2, 4)))
shallow_dls = Search("dls", lambda random, problem: limited(problem, 2))
deep_dls = Search("dls", lambda random, problem: limited(problem, 9))
ids = Search("ids", plain)
both = Search("bidirectional", plain, options={"study": best_cost})

DIAMONDS = "S A 1, S B 2, A C 2, B C 3, C D 1, C E 4, D F 7, E F 5, F G 4"
# Whichever of A and B goes first, C is met at the limit before the short way to it is tried.
SHORT_CUT = "S A 1, S C 5, S B 2, A C 1, B C 1, C D 2, D G 1"
# Only the middle branch is long, so the last successor hides the cutoff in either order.
LONG_BRANCH = "S A 1, S B 2, S C 1, B D 3, D G 2"
RING = "S A 1, A B 2, B S 1, G S 1"
# The sides first meet at M, but the road by A and B is cheaper.
MEETING = "S M 6, S A 2, A B 5, M G 7, B G 3, S C 1, C D 3"
# B's dearer entry comes up before the search stops.
STALE = "S A 1, S B 5, S C 3, A B 1, B D 9, D E 8, E G 15, S F 17, H G 18"

PUBLIC = [
    ucs.public(
        "detour",
        "cheaper paths to nodes in OPEN",
        given(graph("S A 1, S B 5, S C 4, S G 12, A B 1, B G 7")),
        weight=1.5,
    ),
    ucs.public(
        "short-steps",
        "many short steps against a few long ones, and a dearer path to a node in OPEN",
        given(graph("S A 2, A B 2, B C 3, C G 4, S D 6, A D 9, D G 2")),
        weight=2.5,
    ),
    ucs.public("romania", "Romania from Sibiu", given(romania("Sibiu"))),
    ucs.public(
        "puzzle",
        "an 8-puzzle",
        given(PUZZLE),
        aspects=("order", "path"),
        study=partial(contour, informed=False),
    ),
    *ucs.public_corners(given, *CORNERS),
    tree.public("diamonds", "two paths to C and four to F", given(graph(DIAMONDS))),
    tree.public(
        "dearer-later",
        "a dead end, and a dearer path that is found later",
        given(graph("S A 1, S B 3, A B 9, B G 2")),
    ),
    tree.public("cycle", "a cycle", given(graph("S A 1, S G 9, A S 2, A G 4"))),
    tree.public(
        "no-solution", "no goal can be reached", given(graph("S A 1, S B 2, A B 3, G S 1"))
    ),
    *tree.public_corners(given, "start-is-goal", "called-twice"),
    dls.public("short-cut", "a goal exactly at the limit", limited(graph(SHORT_CUT), 3)),
    dls.public("cutoff", "a goal beyond the limit", limited(graph(LONG_BRANCH), 2), weight=1.5),
    dls.public("ring", "a cycle, and no goal at any depth", limited(graph(RING), 4), weight=1.5),
    dls.public("puzzle", "an 8-puzzle", limited(PUZZLE, 5)),
    *dls.public_corners(partial(limited, limit=0), "start-is-goal"),
    *dls.public_corners(limited, "self-loops", "called-twice"),
    ids.public("tree", "a binary tree", given(binary_tree(3, goals="F"))),
    ids.public(
        "short-cut", "a node with a long way and a short way to it", given(graph(SHORT_CUT))
    ),
    ids.public("long-branch", "one long branch among short ones", given(graph(LONG_BRANCH))),
    ids.public("ring", "a cycle, and no goal at any depth", given(graph(RING))),
    ids.public(
        "long-road",
        "a goal that is deeper than one might allow for",
        given(road(list("SABCDEFHJKG"), cycle([1, 2]))),
        aspects=("path",),
    ),
    ids.public("puzzle", "an 8-puzzle", given(PUZZLE)),
    *ids.public_corners(given, "start-is-goal", "called-twice"),
    both.public("meeting", "a first meeting that is not the best", given(graph(MEETING))),
    both.public(
        "dear-step", "a direct step that is dear", given(graph("S G 9, S A 1, A G 5, B G 2"))
    ),
    both.public("one-step", "a direct step that is best", given(graph("S G 6, S A 3, A G 4"))),
    both.public(
        "detour",
        "a cheaper path to a node in OPEN",
        given(graph("S A 1, S B 19, A B 2, B C 3, C D 9, D G 5, E G 8")),
        weight=2,
    ),
    both.public(
        "stale-entry",
        "a node whose dearer entry comes up before the search stops",
        given(graph(STALE)),
        weight=2,
    ),
    both.public("romania", "Romania from Sibiu", given(romania("Sibiu"))),
    both.public(
        "puzzle",
        "an 8-puzzle",
        given(SlidingPuzzle("281043765", "123804765")),
        aspects=("path",),
        study=None,
    ),
    both.public(
        "start-is-goal",
        "the start is the goal",
        given(graph("S A 1, A S 2", goals="S")),
        aspects=("path",),
        weight=3,
    ),
    both.public(
        "called-twice",
        "a second call",
        given(graph("S A 1, A B 2, B G 9, C G 5")),
        earlier=same_goal,
    ),
    *both.public_corners(given, "no-solution"),
]


def small(random: Random, **shape: float) -> Graph:
    """Few enough paths for a search that follows them all."""
    options = {"nodes": random.randint(6, 7), "extra": 0.5} | shape
    return draw.random_graph(random, **options)  # type: ignore[arg-type]


def small_unsolvable(random: Random, two_way: float = 0.3) -> Graph:
    problem = small(random, nodes=5, two_way=two_way)
    return draw.changed(problem, edges=[*problem.edges, ("G", problem.start, 1)], goals=["G"])


def loops(random: Random) -> Graph:
    """Its costs are all alike: cheap cycles would multiply the paths beyond all measure."""
    return draw.random_graph(random, nodes=6, costs=range(20, 40), two_way=0.4, loops=1, goals=2)


def rings(random: Random) -> Graph:
    problem = small_unsolvable(random)
    back = (random.choice(problem.states()[1:-1]), problem.start, random.randint(1, 9))
    return draw.changed(problem, edges=[*(e for e in problem.edges if e[:2] != back[:2]), back])


def framed(random: Random, length: int = 1) -> Graph:
    """The start's first and last successors begin dead ends, so either sibling order meets one."""
    problem = small(random, nodes=5, goals=2, loops=1)
    first, last = (
        [(a, b, 1) for a, b in pairwise([problem.start, *names[:length]])]
        for names in ("PQRS", "WXYZ")
    )
    return draw.changed(problem, edges=[*first, *problem.edges, *last])


def crossing(random: Random) -> Graph:
    """The way to the goal is short by the start's middle successor, and long by the outer two."""
    problem = small(random, nodes=4)
    hub, cost = problem.start, partial(random.randint, 1, 9)
    pairs = [("S", "A"), ("S", hub), ("S", "B"), ("A", hub), ("B", hub)]
    return draw.changed(
        problem, start="S", edges=[*((*it, cost()) for it in pairs), *problem.edges]
    )


def fractions(random: Random, goals: int = 1) -> Graph:
    return draw.random_graph(random, costs=draw.FRACTIONS, goals=goals, loops=1)


def islands(random: Random) -> Graph:
    """The start's part and the goal's part. Edges between them lead only towards the start."""
    near, far = small(random, nodes=5), small(random, nodes=5)
    edges: list[Edge] = [(f"{b}x", f"{a}x", cost) for a, b, cost in far.edges]
    edges += [*near.edges, (f"{far.start}x", near.start, 1)]
    return Graph(edges, near.start, [f"{far.start}x"])


def dear_short_cuts(random: Random) -> Graph:
    """Each side first reaches the middle part by a dear step, and then by two cheap ones."""
    middle, cheap = fractions(random), partial(random.choice, draw.FRACTIONS)
    edges = list(middle.edges)
    for first, second, third in (("S", "A", middle.start), (middle.goal, "B", "G")):
        edges += [(first, third, 40 + cheap()), (first, second, cheap()), (second, third, cheap())]
    return Graph(edges, "S", ["G"])


def outdated(random: Random) -> Graph:
    edges = [(a, b, 9 * cost + random.randint(0, 9)) for a, b, cost in graph(STALE).edges]
    return Graph(random.sample(edges, len(edges)), "S", ["G"])


def one_step(random: Random) -> Graph:
    """The sides meet where one of them has g = 0, and perhaps at (): both are falsy."""
    problem = small(random)
    best = draw.cheapest_costs(problem, [problem.start])[problem.goal]
    edges = [edge for edge in problem.edges if edge[:2] != (problem.start, problem.goal)]
    direct = (problem.start, problem.goal, best - 0.5)
    return draw.with_tuple_states(draw.changed(problem, edges=[*edges, direct]))


def long_road(random: Random, least: int = 103, most: int = 110) -> Graph:
    names = [f"n{number}" for number in random.sample(range(1000), random.randint(least, most))]
    return road(names, cycle(random.sample(draw.WHOLE, 5)))


def at_the_goal(random: Random) -> Graph:
    problem = small(random)
    return draw.changed(problem, goals=[problem.start])


def wide(random: Random) -> Graph:
    return draw.random_graph(random, nodes=random.randint(11, 13), two_way=0.3)


def short(run: Run) -> bool:
    """It finds a goal, and soon enough for every misconception to be tried on it."""
    return isinstance(run.result, tuple) and len(run.order) >= 3 and run.calls <= 30


HIDDEN: list[Family] = [
    ucs.family(
        "a cheaper path to a node in OPEN",
        draw.detours,
        "no-open-update",
        "parent-not-updated",
        "stale-reexpanded",
        "stale-priority",
        "cost-counts-steps",
        "goal-test-early",
        count=4,
        weight=2,
    ),
    ucs.family(
        "many short steps against a few long ones",
        draw.short_steps,
        "step-cost-as-g",
        costs=3,
        weight=3,
    ),
    ucs.family(
        "a dearer path to a node in OPEN",
        draw.siblings,
        "parent-overwritten",
        "g-overwritten",
        weight=1.25,
    ),
    ucs.family(
        "several goals, self-loops, fractional and zero costs",
        partial(fractions, goals=2),
        "step-counted-twice",
        weight=1.5,
    ),
    ucs.unsolvable(),
    ucs.second_call("step-cost-as-g"),
    replace(ucs.solved(), weight=4),
    tree.family(
        "a node that several paths lead to",
        small,
        "graph-for-tree",
        "no-reorder",
        "goal-test-early",
        count=3,
        weight=1.5,
        where=short,
    ),
    tree.family(
        "several goals, cycles and self-loops",
        loops,
        "prunes-cycles",
        where=short,
    ),
    tree.unsolvable("graph-for-tree", make=partial(small_unsolvable, two_way=0)),
    tree.second_call(make=partial(small, two_way=0)),
    tree.solved(),
    dls.family(
        "a goal exactly at the limit, among several goals and self-loops",
        partial(framed, length=4),
        "bound-before-goal",
        "cost-counts-steps",
        "bound-ends-search",
        where=short,
    ),
    shallow_dls.family(
        "a goal beyond the limit",
        framed,
        "cutoff-as-failure",
        "bound-off-by-one",
        count=3,
        weight=1.2,
        where=lambda run: run.result == "cutoff",
    ),
    deep_dls.unsolvable("failure-as-cutoff", "no-loop-check", make=rings, weight=1.25),
    deep_dls.solved(),
    dls.second_call("global-visited", make=crossing),
    ids.family(
        "a goal that several iterations fall short of",
        framed,
        "cutoff-as-failure",
        "bound-ends-search",
        "cost-counts-steps",
        where=short,
    ),
    ids.unsolvable("failure-as-cutoff", "no-loop-check", make=rings),
    ids.second_call("global-visited", make=crossing),
    ids.family(
        "a goal over a hundred steps away", long_road, count=1, aspects=("path",), time_factor=3
    ),
    ids.family(
        "a goal that is deeper than one might allow for",
        partial(long_road, least=10, most=10),
        "limit-capped",
        aspects=("path",),
        weight=2.5,
    ),
    ids.solved(),
    both.family(
        "a first meeting that is not the best",
        wide,
        "stops-at-first-meeting",
        "stops-too-late",
        "sides-take-turns",
        "halves-misjoined",
        count=3,
    ),
    both.family(
        "a cheaper path to a node in OPEN, with self-loops, fractional and zero costs",
        dear_short_cuts,
        "no-open-update",
        "halves-misjoined",
        count=3,
        weight=1.3,
    ),
    both.family("a direct step that is best, on tuple states", one_step, count=1, where=None),
    both.family(
        "a node with an outdated entry",
        outdated,
        "stale-reexpanded",
        weight=1.5,
    ),
    both.unsolvable(make=islands),
    both.second_call(make=dear_short_cuts, weight=1.75),
    both.family(
        "the start is the goal",
        at_the_goal,
        "start-goal-missed",
        aspects=("path",),
        where=None,
        weight=3,
    ),
]
