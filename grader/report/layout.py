"""Where a graph's nodes go: as a tree, in layers with bends for long edges, or on a ring."""

from cmath import rect, tau
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from grader.report.layers import Layers, Link, depths_of

MAX_BENDS = 300


@dataclass(frozen=True)
class Layout:
    """Nodes are numbers, and 0 is the start. A place is `across + depth * 1j`, in steps."""

    places: dict[int, complex]
    bends: dict[Link, list[complex]]  # by link, in both directions


def is_tree(size: int, links: Sequence[Link]) -> bool:
    parents = Counter(target for _, target in links)
    return parents == Counter(range(1, size)) and len(_walk(links, roots=[0])) == size


def tree_layout(links: Sequence[Link]) -> Layout:
    """Keeps children in their order, which a search follows and a layered layout may not."""
    places: dict[int, complex] = {}
    leaves = count()

    def place(node: int, depth: int) -> float:
        below = [place(child, depth + 1) for parent, child in links if parent == node]
        across = (below[0] + below[-1]) / 2 if below else next(leaves)
        places[node] = complex(across, depth)
        return across

    place(0, 0)
    return Layout(places, {})


def layered_layout(size: int, links: Sequence[Link], *, follow_arrows: bool) -> Layout | None:
    """With `follow_arrows` most edges point one way. Without, nodes stay near the start.

    None if the edges would need too many bends for a reader to follow.
    """
    if follow_arrows:
        order = _finishing_order(size, links)[::-1]
    else:
        order = _walk(_both_ways(links), roots=range(size))
    rank = {node: number for number, node in enumerate(order)}
    forward = [*dict.fromkeys((a, b) if rank[a] < rank[b] else (b, a) for a, b in links if a != b)]
    depths = depths_of(order, forward)
    if sum(depths[b] - depths[a] - 1 for a, b in forward) > MAX_BENDS:
        return None
    places: dict[int, complex] = {}
    bends: dict[Link, list[complex]] = {}
    left = 0.0
    for part in _components(size, forward):
        layers = Layers({it: depths[it] for it in part}, [it for it in forward if it[0] in part])
        spots = {node: left + place for node, place in layers.places().items()}
        for (source, target), numbers in layers.bends.items():
            way = [spots[it] for it in numbers]
            bends[source, target], bends[target, source] = way, way[::-1]
        places |= {node: spots[node] for node in part}
        left = max(spot.real for spot in spots.values()) + 1
    alone = [node for node in range(size) if node not in places]
    return Layout(places | {node: complex(left, n) for n, node in enumerate(alone)}, bends)


def ring_layout(size: int, links: Sequence[Link]) -> Layout:
    """For a dense graph: no edge has to pass a node. Here a step is as long in any direction."""
    radius = size / tau
    order = _finishing_order(size, _both_ways(links))[::-1]
    places = {node: rect(radius, tau * (n / size + 0.5)) for n, node in enumerate(order)}
    bends = {}
    for a, b in links:
        middle = (places[a] + places[b]) / 2
        if abs(places[a] - places[b]) > 1.5 and abs(middle) > radius * 0.7:
            # A short chord would graze the nodes between its ends.
            bends[a, b] = [middle * (1 - abs(places[a] - places[b]) / radius / 2 - 0.6 / radius)]
    return Layout(places, bends)


def _both_ways(links: Sequence[Link]) -> list[Link]:
    return [*links, *((b, a) for a, b in links)]


def _components(size: int, links: Sequence[Link]) -> list[list[int]]:
    """The connected parts that have an edge."""
    parts: list[list[int]] = []
    for node in range(size):
        if not any(node in part for part in parts):
            parts.append(_walk(_both_ways(links), roots=[node]))
    return [part for part in parts if len(part) > 1]


def _walk(links: Sequence[Link], roots: Sequence[int]) -> list[int]:
    """Breadth first, from each root that is not yet reached."""
    order: list[int] = []
    for root in roots:
        queue = [] if root in order else [root]
        for node in queue:
            queue += dict.fromkeys(b for a, b in links if a == node and b not in queue + order)
        order += queue
    return order


def _finishing_order(size: int, links: Sequence[Link]) -> list[int]:
    seen: set[int] = set()
    finished: list[int] = []

    def visit(node: int) -> None:
        if node not in seen:
            seen.add(node)
            for target in (b for a, b in links if a == node):
                visit(target)
            finished.append(node)

    for root in range(size):
        visit(root)
    return finished
