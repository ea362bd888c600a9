"""Where a graph's nodes go: in layers, with bends for the edges that skip one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

Link = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    """Nodes are numbers, and 0 is the start. A place is `across + depth * 1j`, in whole steps."""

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


def layered_layout(size: int, links: Sequence[Link], *, follow_arrows: bool) -> Layout:
    """With `follow_arrows` most edges point one way. Without, nodes stay near the start."""
    from fast_sugiyama import from_edges

    if follow_arrows:
        order = _finishing_order(size, links)[::-1]
    else:
        order = _walk([*links, *((b, a) for a, b in links)], roots=range(size))
    rank = {node: number for number, node in enumerate(order)}
    forward = sorted({(a, b) if rank[a] < rank[b] else (b, a) for a, b in links if a != b})
    places: dict[int, complex] = {}
    bends: dict[Link, list[complex]] = {}
    left = 0.0
    for part in _components(size, forward):
        # The library numbers its bends after the nodes, so these must be 0, 1, 2, ...
        edges = [(part.index(a), part.index(b)) for a, b in forward if a in part]
        points, _, _, pieces = from_edges(edges, vertex_spacing=1000, dummy_size=0.6)[0]
        corner = complex(min(x for _, (x, _) in points), -max(y for _, (_, y) in points))
        spots = {int(n): left + (complex(x, -y) - corner) / 1000 for n, (x, y) in points}
        steps = [(int(a), int(b)) for a, b in pieces or []]
        for source, target in (step for step in steps if step[0] < len(part)):
            way = []
            while target >= len(part):
                way.append(spots[target])
                target = dict(steps)[target]
            bends[part[source], part[target]], bends[part[target], part[source]] = way, way[::-1]
        places |= {node: spots[number] for number, node in enumerate(part)}
        left = max(spot.real for spot in spots.values()) + 1
    alone = [node for node in range(size) if node not in places]
    return Layout(places | {node: complex(left, n) for n, node in enumerate(alone)}, bends)


def _components(size: int, links: Sequence[Link]) -> list[list[int]]:
    """The connected parts that have an edge."""
    both_ways = [*links, *((b, a) for a, b in links)]
    parts: list[list[int]] = []
    for node in range(size):
        if not any(node in part for part in parts):
            parts.append(_walk(both_ways, roots=[node]))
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
