"""An instructor's own problem, from a small text file. docs/exercises.md gives the format."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from grader.errors import KitError
from grader.model.case import Inputs
from grader.problems import Graph, Problem, Queens, SlidingPuzzle, State, WaterJugs
from grader.text import decode

MAX_BYTES = 100_000
MAX_NODES = 100
MAX_QUEENS = 12
_GAP = r"[\s,;]"
_NAME = r"\w[\w']{0,19}(?![\w'])"
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,6})?(?![\w.])"
_EDGE = re.compile(
    rf"({_NAME})(?:\s*(?:(-+>|→)|(<-+>|--|↔|–|—))\s*|{_GAP}+)({_NAME})"
    rf"(?:{_GAP}+({_NUMBER})(?!\s*[-→<↔–—]))?(?:{_GAP}+|$)"
)
_ESTIMATE = re.compile(rf"({_NAME})(?:\s*=\s*|{_GAP}+)({_NUMBER})(?:{_GAP}+|$)")
_ALIASES = {"goals": "goal", "dead end": "dead ends"}
_OF_GRAPHS = ("start", "goal", "dead ends")
_BOARDS = ("queens", "puzzle", "jugs")


def read_inputs(file: Path, example: Inputs) -> Inputs:
    """The file's problem, and its value for each other input that `example` has."""
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise KitError(f"{file} is over {MAX_BYTES // 1000} kB, too large for an edge list")
    return parse_inputs(decode(data), example, str(file))


def parse_inputs(text: str, example: Inputs, name: str) -> Inputs:
    reader = _Reader(name, {key: value for key, value in example.items() if key != "problem"})
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        line = line.partition("#")[0].strip("\ufeff \t,;").removesuffix(".")
        with reader.blaming((number, line)):
            reader.read((number, line))
    return {"problem": reader.problem(), **reader.other_inputs()}


_Line = tuple[int, str]


class _Reader:
    def __init__(self, name: str, others: Inputs) -> None:
        self._name, self._others = name, others
        self._edges: dict[tuple[str, str], float] = {}
        self._estimates: dict[str, tuple[float, _Line]] = {}
        self._settings: dict[str, tuple[str, _Line]] = {}

    @contextmanager
    def blaming(self, line: _Line) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise KitError(f"{self._name}, line {line[0]}: {error}\n  {line[1][:200]}") from None

    def read(self, line: _Line) -> None:
        key, colon, value = line[1].partition(":")
        key = " ".join(key.lower().split())
        key = _ALIASES.get(key, key)
        known = [*_OF_GRAPHS, "h", *_BOARDS, *self._others]
        if not colon:
            self._read_edges(line[1])
        elif key not in known:
            raise ValueError(f"{key[:40]!r} is no setting here; there are {', '.join(known)}")
        elif key == "h":
            for node, number in _scan(_ESTIMATE, value, "h takes nodes and values, as in 'h: S 3'"):
                if node in self._estimates:
                    raise ValueError(f"{node} has an h already")
                self._estimates[node] = _number(number), line
        elif key in self._settings:
            raise ValueError(f"{key} is set already, in line {self._settings[key][1][0]}")
        else:
            self._settings[key] = value.strip(), line

    def _read_edges(self, text: str) -> None:
        form = "an edge is 'A B 3', 'A -> B 3' or 'A -- B 3', with a cost of 0 or more"
        for source, one_way, two_way, target, cost in _scan(_EDGE, text, form):
            if not (cost or one_way or two_way):
                raise ValueError(form)
            back = [(target, source)] if two_way and source != target else []
            for link in [(source, target), *back]:
                if link in self._edges:
                    raise ValueError(f"there is an edge from {link[0]} to {link[1]} already")
                self._edges[link] = _number(cost or "1")

    def problem(self) -> Problem:
        boards = [key for key in _BOARDS if key in self._settings]
        if not boards:
            return self._graph()
        value, line = self._settings[boards[-1]]
        with self.blaming(line):
            if boards[1:] or self._edges or self._estimates or self._settings.keys() & _OF_GRAPHS:
                raise ValueError("a file holds one problem, and this line starts a second")
            return _board(boards[0], _words(value))

    def _graph(self) -> Graph:
        nodes = dict.fromkeys(node for link in self._edges for node in link)
        if not 0 < len(nodes) <= MAX_NODES:
            raise KitError(f"{self._name} has {len(nodes)} nodes; it needs 1 to {MAX_NODES}")
        self._require("start", next(iter(nodes)))
        self._require("goal", next(reversed(nodes)))
        named = {key: self._nodes(key, nodes) for key in _OF_GRAPHS}
        with self.blaming(self._settings["start"][1]):
            if len(named["start"]) != 1:
                raise ValueError("there must be exactly one start")
        for node, (_, line) in self._estimates.items():
            with self.blaming(line):
                _check_node(node, nodes)
        lacking = [node for node in nodes if node not in (*self._estimates, *named["goal"])]
        if self._estimates and lacking:
            raise KitError(f"{self._name} gives no h for {', '.join(lacking)}")
        estimates: dict[State, float] = {node: h for node, (h, _) in self._estimates.items()}
        edges = [(*link, cost) for link, cost in self._edges.items()]
        return Graph(edges, named["start"][0], named["goal"], estimates, named["dead ends"])

    def _nodes(self, key: str, nodes: Mapping[str, None]) -> list[str]:
        value, line = self._settings.get(key, ("", (0, "")))
        words = [] if value.lower() == "none" and value not in nodes else _words(value)
        with self.blaming(line):
            return [_check_node(word, nodes) for word in words]

    def _require(self, key: str, example: object) -> None:
        if key not in self._settings:
            raise KitError(f"{self._name} needs a line such as '{key}: {example}'")

    def other_inputs(self) -> Inputs:
        inputs: Inputs = {}
        for key, example in self._others.items():
            self._require(key, example)
            value, line = self._settings[key]
            with self.blaming(line):
                formula = re.sub(r"\s*([-+])\s*", r" \1 ", value)
                inputs[key] = formula if isinstance(example, str) else _whole(value)
        return inputs


def _scan(pattern: re.Pattern[str], text: str, form: str) -> Iterator[tuple[str, ...]]:
    text, at = text.strip(), 0
    while at < len(text):
        if (found := pattern.match(text, at)) is None:
            raise ValueError(f"cannot read {text[at : at + 30]!r}: {form}")
        yield found.groups("")
        at = found.end()


def _board(kind: str, words: list[str]) -> Problem:
    match kind, words:
        case "queens", [size] if 1 <= _whole(size) <= MAX_QUEENS:
            return Queens(int(size))
        case "jugs", [first, second, target]:
            return WaterJugs(_whole(first), _whole(second), _whole(target))
        case "puzzle", [start, goal, *rest] if (start + goal).isdecimal() and len(rest) < 2:
            return SlidingPuzzle(start, goal, "".join(rest).lower() or "manhattan")
    forms = {
        "queens": f"'queens: 4', with 1 to {MAX_QUEENS}",
        "jugs": "'jugs: 4 3 2', the two sizes and the goal",
        "puzzle": "'puzzle: 283164705 123804765 misplaced', the start, the goal and h",
    }
    raise ValueError(f"write it as {forms[kind]}")


def _check_node(node: str, nodes: Mapping[str, None]) -> str:
    if node not in nodes:
        raise ValueError(f"no edge has the node {node[:40]!r}")
    return node


def _words(text: str) -> list[str]:
    return re.sub(_GAP, " ", text).split()


def _number(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text):
        raise ValueError(f"{text[:40]!r} is no whole number from 0 to 9999")
    return int(text)
