"""What worksheets share: small lettered graphs, and the wording of common rules."""

from collections.abc import Mapping
from itertools import pairwise
from random import Random

from assignments.common import draw
from grader.messages import N_, _, joined
from grader.problems import Graph, State

PICTURE = N_("Search from S to the goal G. Edges go only the way their arrows point.")
COSTS = N_(
    "Search from S to the goal G. Edges go only the way their arrows point. "
    "The number on an edge is its cost."
)
ROWS = N_(
    "In each row, write the tables as they stand at the top of a pass, then the node that the "
    "pass expands, or a dash if it expands none. You may not need every row."
)
SELECTION = N_("Stop when G is taken from OPEN, not when it is generated.")


def rule(*sentences: str) -> str:
    return str(joined(map(_, sentences)))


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
    return draw.changed(problem, estimates=estimates | {"G": goal})


def goal_test(switch: str) -> str:
    if switch == "selection":
        return _(SELECTION)
    return _("Stop as soon as G is generated: that pass is the last.")


def repeats(switches: Mapping[str, str]) -> list[str]:
    text = _("A node can be in OPEN twice. A pass that takes one that is in CLOSED just drops it.")
    return [text] if switches["repeats"] == "dropped" else []


def repeat_slip(switches: Mapping[str, str]) -> str:
    return "no-open-check" if switches["repeats"] == "refused" else "stale-reexpanded"


def rows(switches: Mapping[str, str]) -> int:
    return 7 + (switches["goal_test"] == "selection") + (switches["repeats"] == "dropped")
