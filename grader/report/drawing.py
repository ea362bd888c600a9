"""A graph as a picture: nodes, arrows, and labels that are placed where nothing else is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from unicodedata import east_asian_width

from grader.problems import Graph, State
from grader.report.geometry import Box, Curve, Ink, leaving, unit
from grader.report.layout import Layout, is_tree, layered_layout, ring_layout, tree_layout

# Upper bounds on text in any common sans-serif font, at the sizes that picture.css sets.
NAME_WIDTH, SMALL_WIDTH, SMALL_HEIGHT = 10.5, 8.5, 16
CLEARANCE = 4  # covers half a stroke, rounding, and the gaps between a curve's samples
ARROWHEAD = 11
FEW_EDGES = 40
_COMPASS = [unit(it) for it in (-1, -1j, -1 - 1j, -1 + 1j, 1j, 1 - 1j, 1 + 1j, 1)]


@dataclass(frozen=True)
class Node:
    label: str
    box: Box
    name: str
    note: str = ""  # a second line inside it
    goal: bool = False


@dataclass
class Arrow:
    source: int | None  # None for the arrow that points out the start
    target: int
    curve: Curve
    cost: str = ""
    both_ways: bool = False
    label: Box | None = None
    samples: list[complex] = field(init=False)

    def __post_init__(self) -> None:
        self.samples = self.curve.samples()

    def heads(self) -> list[Box]:
        ends = [self.samples[::-1], *([self.samples] if self.both_ways else [])]
        centres = [it[0] + unit(it[2] - it[0]) * ARROWHEAD / 2 for it in ends]
        return [Box(centre, ARROWHEAD, ARROWHEAD, ARROWHEAD / 2) for centre in centres]


@dataclass(frozen=True)
class Drawing:
    nodes: list[Node]
    arrows: list[Arrow] = field(default_factory=list)
    walls: list[Box] = field(default_factory=list)
    flaws: int = 0  # things that touch or cross, and labels that could be taken for another edge's

    @cached_property
    def frame(self) -> Box:
        boxes = [*(node.box for node in self.nodes), *self.walls]
        boxes += [arrow.label for arrow in self.arrows if arrow.label]
        points = [point for arrow in self.arrows for point in arrow.samples]
        points += [
            b.centre + side * complex(b.width, b.height) for b in boxes for side in (-0.5, 0.5)
        ]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        centre = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
        return Box(centre, max(xs) - min(xs) + 28, max(ys) - min(ys) + 28)

    def scale_in(self, width: float, height: float) -> float:
        frame = self.frame
        return min(1, width / frame.width, height / frame.height)


def draw_graph(
    graph: Graph,
    room: tuple[float, float],
    *,
    costs: bool,
    notes: Mapping[State, str],
    squares: frozenset[State] = frozenset(),
) -> Drawing:
    """Of a few layouts, one that is both clean and large in `room`."""
    states = graph.states()
    links = [(states.index(source), states.index(target)) for source, target, _ in graph.edges]
    texts = [(graph.label(state), notes.get(state, "")) for state in states]
    height = 44 if notes else 34
    widths = [
        max(height, _length(name) * NAME_WIDTH + 12, _length(note) * 7.5 + 14)
        for name, note in texts
    ]
    # What leaves the square of an AND is part of the connector that leads into it.
    priced = [f"{it:g}" if costs and source not in squares else "" for source, _, it in graph.edges]
    strands = _strands(links, priced)
    gap = 46 if costs else 34

    def in_layers(layout: Layout, sideways: bool, beside: float) -> Drawing:
        layers = [0.0] * (1 + max(round(place.imag) for place in layout.places.values()))
        for n, place in layout.places.items():
            layers[round(place.imag)] = max(layers[round(place.imag)], widths[n])

        def point(place: complex) -> complex:
            depth = round(place.imag)
            if sideways:
                along = sum(layers[:depth]) + layers[depth] / 2 + depth * gap
                return complex(along, place.real * (height + beside))
            return complex(place.real * (max(widths) + beside), depth * (height + gap))

        return draw(layout, point)

    def draw(layout: Layout, point: Callable[[complex], complex]) -> Drawing:
        nodes = []
        for n, (state, (name, note)) in enumerate(zip(states, texts, strict=True)):
            box = Box(
                point(layout.places[n]), widths[n], height, 4 if state in squares else height / 2
            )
            nodes.append(Node(name, box, name, note, graph.is_goal(state)))
        bends = {link: list(map(point, way)) for link, way in layout.bends.items()}
        return _finish(nodes, list(_arrows(nodes, strands, bends)))

    def options() -> Iterator[Drawing]:
        if is_tree(len(states), links):
            yield in_layers(tree_layout(links), sideways=False, beside=22 if costs else 8)
            if not squares:  # a game tree is always read downward
                yield in_layers(tree_layout(links), sideways=True, beside=30)
            return
        layouts = []
        for follow_arrows in (True, False):
            if layout := layered_layout(len(states), links, follow_arrows=follow_arrows):
                layouts.append(layout)
                yield in_layers(layout, sideways=True, beside=40)
                yield in_layers(layout, sideways=False, beside=22)
        for layout in layouts if len(links) <= FEW_EDGES else ():  # with more room for labels
            yield in_layers(layout, sideways=True, beside=68)
        if not layouts:
            step = max(widths) + 26
            yield draw(ring_layout(len(states), links), lambda place: place * step)

    return _best(options(), room)


def _best(options: Iterator[Drawing], room: tuple[float, float]) -> Drawing:
    tried = []
    for drawing in options:
        scale = drawing.scale_in(*room)
        if not drawing.flaws and scale > 0.9:
            return drawing
        tried.append((bool(drawing.flaws) / 8 + drawing.flaws / 50 - scale, drawing))
    return min(tried, key=lambda it: it[0])[1]


def _length(text: str) -> float:
    return sum(1.5 if east_asian_width(it) in "WF" else 1 for it in text)


_Strand = tuple[int, int, str, bool]


def _strands(links: list[tuple[int, int]], costs: list[str]) -> list[_Strand]:
    """The lines to draw. Two opposite edges of one cost share a line."""
    strands: list[_Strand] = []
    for (source, target), cost in zip(links, costs, strict=True):
        opposite = (target, source, cost, False)
        if source != target and opposite in strands:
            strands[strands.index(opposite)] = (target, source, cost, True)
        else:
            strands.append((source, target, cost, False))
    return strands


def _arrows(
    nodes: list[Node], strands: list[_Strand], bends: dict[tuple[int, int], list[complex]]
) -> Iterator[Arrow]:
    bundles = defaultdict(list)
    for number, strand in enumerate(strands):
        bundles[frozenset(strand[:2])].append(number)
    for number, (source, target, cost, both_ways) in enumerate(strands):
        here, there = nodes[source].box, nodes[target].box
        if source == target:
            yield Arrow(source, target, Curve([here.centre] * 2), cost)  # shaped in `_finish`
            continue
        way = bends.get((source, target), [])
        bundle = bundles[frozenset((source, target))]
        if len(bundle) > 1:
            aside = unit(there.centre - here.centre) * (1j if source < target else -1j)
            aside *= (bundle.index(number) - (len(bundle) - 1) / 2) * (20 if way else 34)
            way = [bend + aside for bend in way or [(here.centre + there.centre) / 2]]
        start = leaving(here, way[0] if way else there.centre)
        end = leaving(there, way[-1] if way else here.centre)
        yield Arrow(source, target, Curve([start, *way, end]), cost, both_ways)


def _finish(nodes: list[Node], arrows: list[Arrow]) -> Drawing:
    """Adds what goes wherever there is room: loops, the start's arrow, then the costs."""
    ink = Ink()
    for number, arrow in enumerate(arrows):
        ink.add(number, arrow.samples)

    def freest(node: int) -> tuple[Box, complex]:
        box = nodes[node].box

        def room(direction: complex) -> float:
            spot = Box(leaving(box, box.centre + direction) + 20 * direction, 0, 0)
            gaps = [distance for _, distance in ink.near(spot, 20)]
            return min([20, *gaps, *(spot.gap(it.box) for it in nodes if it.box is not box)])

        return box, max(_COMPASS, key=room)

    for number, loop in enumerate(arrows):
        if loop.source == loop.target:
            box, out = freest(loop.target)
            start, end = (leaving(box, box.centre + out * (2 + it)) for it in (1j, -1j))
            bends = [start + out * (28 + 8j), end + out * (28 - 8j)]
            arrows[number] = Arrow(loop.target, loop.target, Curve([start, *bends, end]), loop.cost)
            ink.add(number, arrows[number].samples)
    box, out = freest(0)
    tip = leaving(box, box.centre + out)
    arrows.append(Arrow(None, 0, Curve([tip + 24 * out, tip])))
    ink.add(len(arrows) - 1, arrows[-1].samples)
    heads = [head for arrow in arrows for head in arrow.heads()]
    tips = [head.centre for head in heads]
    flaws = sum(abs(a - b) < ARROWHEAD - 1 for a, b in combinations(tips, 2))
    flaws += sum(a.box.gap(b.box) < CLEARANCE for a, b in combinations(nodes, 2))
    flaws += sum(
        number not in (arrows[passing].source, arrows[passing].target)
        for number, node in enumerate(nodes)
        for passing in {it for it, _ in ink.near(node.box, 8)}
    )
    flaws += _crossings(arrows)
    taken = [*(node.box for node in nodes), *heads]
    for number, arrow in sorted(enumerate(arrows), key=lambda it: len(it[1].samples)):
        if arrow.cost:
            spots = list(_spots(arrow))
            free = next((it for it in spots if _is_free(it, number, ink, taken)), None)
            arrow.label = free or next((it for it in spots if _is_apart(it, taken)), spots[0])
            taken.append(arrow.label)
            flaws += free is None
    return Drawing(nodes, arrows, flaws=flaws)


def _crossings(arrows: list[Arrow]) -> int:
    """Where three or more meet, each counts only against the first."""
    firsts: dict[tuple[int, float, float], int] = {}
    return sum(
        len({firsts.setdefault(square, number) for square in _tracks(arrow)} - {number})
        for number, arrow in enumerate(arrows)
    )


def _tracks(arrow: Arrow) -> set[tuple[int, float, float]]:
    """The squares of two offset grids that it runs through. Arrows that cross share one."""
    inner = arrow.samples[4:-4]  # at a node, edges are bound to come close
    return {(by, (p.real + by) // 6, (p.imag + by) // 6) for p in inner for by in (0, 3)}


def _spots(arrow: Arrow) -> Iterator[Box]:
    """Places beside the arrow, from its middle outward."""
    width = len(arrow.cost) * SMALL_WIDTH + 1
    for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8):
        at = max(1, int(share * len(arrow.samples)))
        normal = unit(arrow.samples[at] - arrow.samples[at - 1]) * 1j
        reach = (abs(normal.real) * width + abs(normal.imag) * SMALL_HEIGHT) / 2 + CLEARANCE - 0.5
        for side in sorted((normal, -normal), key=lambda it: it.imag):
            yield Box(arrow.samples[at] + side * reach, width, SMALL_HEIGHT)


def _is_free(spot: Box, own: int, ink: Ink, taken: list[Box]) -> bool:
    """Other edges keep further off than its own, so that no reader doubts whose label it is."""
    near = ink.near(spot, CLEARANCE + 5)
    return all(it == own and gap >= CLEARANCE - 1 for it, gap in near) and _is_apart(spot, taken)


def _is_apart(spot: Box, taken: list[Box]) -> bool:
    reach = spot.width + SMALL_HEIGHT + CLEARANCE
    near = (it for it in taken if abs(it.centre - spot.centre) < reach + it.width)
    return all(spot.gap(box) >= CLEARANCE - 1 for box in near)
