"""Public cases are written out. Hidden ones are drawn from the course's secret seed."""

from itertools import permutations
from random import Random

from grader.authoring import Family, Graph, Inputs, Public

DETOUR = Graph([("S", "G", 5), ("S", "A", 2), ("A", "S", 1), ("A", "G", 4)], "S", ["G"])
STUCK = Graph([("S", "A", 1), ("S", "G", 2)], "S", ["G"])

PUBLIC = [
    Public("detour", "a cheap step that leads back", {"problem": DETOUR}),
    Public("stuck", "a dead end", {"problem": STUCK}),
]


def random_graph(random: Random) -> Inputs:
    pairs = random.sample(list(permutations("SABCDEG", 2)), 20)
    costs = random.sample(range(1, 50), len(pairs))  # all different, so there are no ties
    edges = [(a, b, cost) for (a, b), cost in zip(pairs, costs, strict=True)]
    return {"problem": Graph(edges, "S", ["G"])}


HIDDEN = [
    Family("a random graph", random_graph, count=4, where=lambda run: len(run.order) > 2),
    Family("a graph with a cheap cycle", random_graph, count=2, exposes=("walks-back",)),
]
