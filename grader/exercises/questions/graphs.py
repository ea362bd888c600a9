"""Small lettered graphs, to be searched by hand."""

import math
from itertools import pairwise
from random import Random

from grader.problems import Graph, State


def lettered(random: Random, costs: dict[tuple[int, int], int]) -> Graph:
    """Node 0 becomes S, the last G, and the others get letters at random."""
    inner = max(map(max, costs)) - 1
    names = ["S", *random.sample("ABCDEFH"[:inner], inner), "G"]
    edges = sorted((names[source], names[target], cost) for (source, target), cost in costs.items())
    return Graph(edges, "S", ["G"])


def web(random: Random, nodes: int, edges: int, back: int = 0, most: int = 9) -> Graph:
    """Every node can be reached. Of the edges, `back` lead back toward the start."""
    links = {(random.randrange(max(0, node - 3), node), node) for node in range(1, nodes)}
    near = [(a, b) for b in range(nodes) for a in range(max(0, b - 3), b) if (a, b) not in links]
    extra = random.sample(near, edges - len(links))
    links |= {*extra[back:], *((b, a) for a, b in extra[:back])}
    return lettered(random, {link: random.randint(1, most) for link in sorted(links)})


def detours(random: Random, nodes: int, edges: int) -> Graph:
    """A cheap chain with dearer short cuts and one side road: better paths turn up late."""
    chain = [*range(nodes - 2), nodes - 1]
    steps = [random.randint(1, 3) for _node in chain[2:]] + [random.randint(5, 9)]
    costs = dict(zip(pairwise(chain), steps, strict=True))
    costs[random.choice(chain[:-2]), nodes - 2] = random.randint(2, 9)
    costs[nodes - 2, random.choice(chain[-2:])] = random.randint(2, 9)
    spans = [(a, b) for a in range(len(chain)) for b in range(a + 2, min(a + 4, len(chain)))]
    for a, b in random.sample(spans, edges - len(costs)):
        costs[chain[a], chain[b]] = sum(steps[a:b]) + random.randint(1, 4)
    return lettered(random, costs)


def ranked(random: Random, problem: Graph, goal: int) -> Graph:
    """Gives the other nodes different values of h from 1 to 9."""
    others = [state for state in problem.states() if state != "G"]
    values = random.sample(range(1, 10), len(others))
    estimates: dict[State, float] = dict(zip(others, values, strict=True))
    return Graph(problem.edges, "S", ["G"], estimates | {"G": goal})


def to_go(problem: Graph) -> dict[State, float]:
    """h*, which is infinite where no path leads to the goal."""
    costs = {state: 0 if problem.is_goal(state) else math.inf for state in problem.states()}
    is_settled = False
    while not is_settled:
        is_settled = True
        for source, target, cost in problem.edges:
            if cost + costs[target] < costs[source]:
                costs[source], is_settled = cost + costs[target], False
    return costs


def admissible(random: Random, problem: Graph) -> Graph:
    """With an h that is seldom consistent."""
    estimates: dict[State, float] = {
        state: random.randint(0, int(min(cost, 25))) for state, cost in to_go(problem).items()
    }
    return Graph(problem.edges, "S", ["G"], estimates)
