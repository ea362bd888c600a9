"""Graphs and boards for cases: short to write out, or drawn from a seeded generator."""

import heapq
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from random import Random
from typing import Any

from grader.cases import Inputs
from grader.problems import Graph, Maze, Problem, SlidingPuzzle, State, WaterJugs
from grader.problems.graphs import Edge
from grader.problems.graphs import graph as graph

WHOLE = range(1, 20)
# Quarters add up exactly in floating point, so no order of addition changes a comparison.
FRACTIONS = [0, 0, 0, *(quarters / 4 for quarters in range(1, 20))]
_NAMES = [f"{letter}{digit}" for letter in "ABCDEFGHJKLMNPQRSTUVWXYZ" for digit in range(2, 10)]


def changed(problem: Graph, **changes: Any) -> Graph:
    return Graph(**problem.arguments() | changes)


def random_graph(
    random: Random,
    *,
    nodes: int = 0,
    extra: float = 0.7,
    goals: int = 1,
    costs: Sequence[float] = WHOLE,
    two_way: float = 0.2,
    loops: int = 0,
) -> Graph:
    """Every node can be reached. There are about `extra` more edges per node than in a tree."""
    names = random.sample(_NAMES, nodes or random.randint(7, 10))
    pairs = [(random.choice(names[max(0, i - 3) : i]), names[i]) for i in range(1, len(names))]
    for _ in range(round(extra * len(names))):
        first = random.randrange(len(names) - 1)
        pairs.append((names[first], random.choice(names[first + 1 : first + 5])))
    pairs += [(target, source) for source, target in pairs if random.random() < two_way]
    pairs += [(name, name) for name in random.sample(names[:4], loops)]
    edges: list[Edge] = [(*pair, random.choice(costs)) for pair in dict.fromkeys(pairs)]
    random.shuffle(edges)
    return Graph(edges, names[0], random.sample(names[-goals - 1 :], goals))


def unsolvable(random: Random, two_way: float = 0.4) -> Graph:
    """Its goal has an edge out, but none in."""
    problem = random_graph(random, nodes=random.randint(6, 8), two_way=two_way)
    goal = random.choice([name for name in _NAMES if name not in problem.states()])
    return changed(problem, edges=[*problem.edges, (goal, problem.start, 1)], goals=[goal])


def solved(random: Random) -> Graph:
    """Its start is a goal, and so is one other state."""
    problem = random_graph(random, nodes=5)
    return changed(problem, goals=[*problem.goals, problem.start])


def free_cycle(random: Random) -> Graph:
    """Has fractional costs, and a step from the start and back that costs nothing."""
    problem = random_graph(random, costs=FRACTIONS, two_way=0)
    start, near = problem.start, problem.successors(problem.start)[0][1]
    rest = [edge for edge in problem.edges if edge[:2] != (start, near)]
    return changed(problem, edges=[(start, near, 0), *rest, (near, start, 0)])


def detours(random: Random, nodes: int = 0) -> Graph:
    """A cheap chain with dearer short cuts, so that better paths turn up late and often."""
    names = random.sample(_NAMES, nodes or random.randint(6, 8))
    steps = [random.randint(1, 4) for _ in names[2:]] + [random.randint(8, 25)]
    costs = dict(zip(pairwise(names), steps, strict=True))
    for first in [0, *(random.randrange(len(names) - 2) for _ in names[2:])]:
        last = random.randint(first + 2, min(first + 4, len(names) - 1))
        costs[names[first], names[last]] = sum(steps[first:last]) + random.randint(1, 9)
    edges: list[Edge] = [(*pair, cost) for pair, cost in costs.items()]
    random.shuffle(edges)
    return Graph(edges, names[0], names[-1:])


def siblings(random: Random) -> Graph:
    """The way on is by the start's middle successor, to which the outer two offer dearer paths."""
    below = random_graph(random, nodes=4, extra=0.3, two_way=0)
    near, middle = random.sample(range(1, 6), 2), random.randint(6, 9)
    edges: list[Edge] = [("S", "A", near[0]), ("S", below.start, middle), ("S", "B", near[1])]
    edges += [(outer, below.start, random.randint(9, 19)) for outer in "AB"]
    return Graph([*edges, *below.edges], "S", below.goals)


def short_steps(random: Random) -> Graph:
    """A road of many short steps, and a cheaper one whose first step is longer than any of them."""
    names = random.sample(_NAMES, 8)
    start, *road, near, goal = names
    edges: list[Edge] = [(*step, random.randint(4, 8)) for step in pairwise([start, *road, goal])]
    edges += [(start, near, random.randint(9, 13)), (near, goal, random.randint(1, 9))]
    random.shuffle(edges)
    return Graph(edges, start, [goal])


def gauntlet(random: Random, knots: int = 12) -> Graph:
    """Small dense graphs in a row. OPEN runs empty after each, so none hides another."""
    names = random.sample(_NAMES, 4 * knots + 1)
    edges: list[Edge] = []
    for first in range(0, 4 * knots, 4):
        knot, g = names[first : first + 5], [0, *sorted(random.sample(range(1, 30), 4))]
        for node in range(1, 5):
            best = random.randrange(node)
            detours = random.sample(range(1, 30), node)
            edges += [
                (knot[source], knot[node], g[node] - g[source] + detours[source] * (source != best))
                for source in range(node)
                if source == best or random.random() < 0.7
            ]
    random.shuffle(edges)
    return Graph(edges, names[0], names[-1:])


def with_h(random: Random, problem: Graph, most: float = 1) -> Graph:
    """Adds an h of up to `most` times the true cost to go. It is seldom consistent."""
    backward = Graph([(b, a, cost) for a, b, cost in problem.edges], "", ())
    to_go = cheapest_costs(backward, [g for g in problem.goals if g in backward.states()])
    estimates: dict[State, float] = {
        state: random.randint(0, int(most * to_go.get(state, 25))) for state in problem.states()
    }
    return changed(problem, estimates=estimates)


def with_tuple_states(problem: Graph) -> Graph:
    """The same graph with tuples for states. The start is `()`, which Python takes for false."""
    new: Mapping[State, State] = {s: tuple(s) for s in problem.states()} | {problem.start: ()}
    return Graph(
        [(new[source], new[target], cost) for source, target, cost in problem.edges],
        (),
        [new[goal] for goal in problem.goals],
        {new[state]: value for state, value in problem.estimates.items()},
        [new[state] for state in problem.dead_ends],
    )


def same_names(inputs: Inputs) -> Inputs:
    """Another problem on the same states: whatever is remembered of it will mislead."""
    problem = inputs["problem"]
    backward = {(target, source): cost / 4 for source, target, cost in problem.edges}
    forward = {(source, target): cost / 4 for source, target, cost in reversed(problem.edges)}
    edges = [(*pair, cost) for pair, cost in (forward | backward).items()]
    other = changed(problem, edges=edges, start=problem.goals[0], goals=[problem.start])
    # The way back exists and is within the bound, so that only memory is put to the test.
    roomy = {"bound": len(problem.states())} if "bound" in inputs else {}
    return inputs | roomy | {"problem": changed(other, estimates={})}


def scrambled(
    random: Random, moves: int, width: int = 3, heuristic: str = "manhattan"
) -> SlidingPuzzle:
    """A random goal, and a start at most `moves` away from it."""
    goal = tuple(random.sample(range(width**2), width**2))
    puzzle = SlidingPuzzle(goal, goal)
    walk: list[State] = [goal]
    for _ in range(moves):
        onward = [board for _, board, _ in puzzle.successors(walk[-1]) if board not in walk[-2:]]
        walk.append(random.choice(onward))
    return SlidingPuzzle(walk[-1], goal, heuristic)


def maze(random: Random, height: int = 5, width: int = 6) -> Maze:
    """The start is in the top row and the goal in the bottom one. A wall may cut them apart."""
    rows = [["#" if random.random() < 0.25 else "." for _ in range(width)] for _ in range(height)]
    rows[0][random.randrange(width)], rows[-1][random.randrange(width)] = "S", "G"
    return Maze(map("".join, rows))


def jugs(random: Random) -> WaterJugs:
    first, second = random.sample(range(3, 200), 2)
    pours = random.randint(1, 3)
    return WaterJugs(first, second, (pours * second) % first or 1)


def cheapest_costs(problem: Problem, sources: Sequence[State]) -> dict[State, float]:
    """The cost of reaching every reachable state from the nearest source."""
    ticks = count()
    heap: list[tuple[float, int, State]] = [(0, next(ticks), source) for source in sources]
    costs: dict[State, float] = {}
    while heap:
        cost, _, state = heapq.heappop(heap)
        if state not in costs:
            costs[state] = cost
            for _, successor, step in problem.successors(state):
                heapq.heappush(heap, (cost + step, next(ticks), successor))
    return costs


def best_cost(inputs: Inputs) -> dict[str, object]:
    """The fact `best`: what the cheapest solution of a graph costs."""
    problem = inputs["problem"]
    costs = cheapest_costs(problem, [problem.start])
    return {"best": min((costs[goal] for goal in problem.goals if goal in costs), default=None)}


def contour(inputs: Inputs, informed: bool = True) -> dict[str, Any]:
    """For a consistent h: `best`, the optimal cost, and `f`, for every state with f up to it."""
    problem, ticks = inputs["problem"], count()
    h = problem.h if informed else lambda state: 0
    heap = [(h(problem.start), next(ticks), 0, problem.start)]
    f: dict[str, float] = {}
    best = float("inf")
    while heap and heap[0][0] <= best:
        estimate, _, g, state = heapq.heappop(heap)
        if problem.label(state) not in f:
            f[problem.label(state)] = estimate
            best = min(best, g) if problem.is_goal(state) else best
            for _, child, step in problem.successors(state):
                heapq.heappush(heap, (g + step + h(child), next(ticks), g + step, child))
    return {"best": best, "f": f}


def tiles(text: str) -> tuple[int, ...]:
    return tuple(int(tile, 36) for tile in text)
