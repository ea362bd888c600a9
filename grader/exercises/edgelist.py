"""An instructor's own problem, from a small text file. docs/exercises.md gives the format."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from grader.errors import KitError
from grader.exercises.boards import read_board, whole
from grader.messages import N_, _
from grader.model.case import Inputs
from grader.problems import Graph, Problem
from grader.problems.games import AndOrGraph, GameTree
from grader.text import decode

MAX_BYTES = 100_000
MAX_NODES = 100
_GAP = r"[\s,;]"
_NAME = r"\w[\w']{0,19}(?![\w'])"
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,6})?(?![\w.])"
_EDGE = re.compile(
    rf"({_NAME})(?:\s*(?:(-+>|→)|(<-+>|--|↔|–|—))\s*|{_GAP}+)({_NAME}(?:\s*&\s*{_NAME})*)"
    rf"(?:{_GAP}+({_NUMBER})(?!\s*[-→<↔–—]))?(?:{_GAP}+|$)"
)
_ESTIMATE = re.compile(rf"({_NAME})(?:\s*=\s*|{_GAP}+)({_NUMBER})(?:{_GAP}+|$)")
_VALUE = re.compile(rf"({_NAME})(?:\s*=\s*|{_GAP}+)([-+−]?{_NUMBER})(?:{_GAP}+|$)")
_ALIASES = {"goals": "goal", "dead end": "dead ends", "value": "values"}
_OF_GRAPHS = ("start", "goal", "dead ends")
_BOARDS = ("queens", "puzzle", "jugs")
_SETTINGS = {
    GameTree: ("start", "values", "first"),
    AndOrGraph: ("start", "goal", "h", "weight"),
}

_Line = tuple[int, str]


def read_text(file: Path) -> str:
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        limit = MAX_BYTES // 1000
        raise KitError(
            _("{file} is over {size} kB, too large for an edge list", file=file, size=limit)
        )
    return decode(data)


def is_game(text: str) -> bool:
    return bool(re.search(r"(?im)^\s*values?\s*[:：]", text))


def parse_inputs(text: str, example: Inputs, name: str) -> Inputs:
    """The text's problem, and its value for each other input that `example` has."""
    reader = _Reader(name, example)
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        line = line.partition("#")[0].strip("\ufeff \t,;").removesuffix(".")
        with reader.blaming((number, line)):
            reader.read((number, line))
    return {"problem": reader.problem(), **reader.other_inputs()}


class _Reader:
    def __init__(self, name: str, example: Inputs) -> None:
        self._name, self._kind = name, type(example.get("problem"))
        self._others = {key: value for key, value in example.items() if key != "problem"}
        self._edges: dict[tuple[str, str], float] = {}  # a connector's children are joined by &
        self._numbers: list[tuple[str, _Line]] = []  # what follows each h: or values:
        self._settings: dict[str, tuple[str, _Line]] = {}

    @contextmanager
    def blaming(self, line: _Line) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            place = _("{file}, line {line}", file=self._name, line=line[0])
            raise KitError(f"{place}: {error}\n  {line[1][:200]}") from None

    def read(self, line: _Line) -> None:
        key, colon, value = line[1].partition(":")
        key = " ".join(key.lower().split())
        key = _ALIASES.get(key, key)
        known = [*_SETTINGS.get(self._kind, (*_OF_GRAPHS, "h", "weight", *_BOARDS)), *self._others]
        if not colon:
            self._read_edges(line[1])
        elif key not in known:
            message = N_("{key} is no setting here; there are {known}")
            raise ValueError(_(message, key=repr(key[:40]), known=", ".join(known)))
        elif key in ("h", "values"):
            self._numbers.append((value.strip(), line))
        elif key in self._settings:
            first = self._settings[key][1][0]
            raise ValueError(_("{key} is set already, in line {line}", key=key, line=first))
        else:
            self._settings[key] = value.strip(), line

    def _read_edges(self, text: str) -> None:
        form = _("an edge is 'A B 3', 'A -> B 3' or 'A -- B 3', with a cost of 0 or more")
        for source, one_way, two_way, target, cost in _scan(_EDGE, text, form):
            if not (cost or one_way or two_way):
                raise ValueError(form)
            if "&" in target and self._kind is not AndOrGraph:
                raise ValueError(_("& is for the connectors of an AND/OR graph"))
            back = [(target, source)] if two_way and source != target else []
            for a, b in [(source, "".join(target.split())), *back]:
                if (a, b) in self._edges:
                    raise ValueError(_("there is an edge from {a} to {b} already", a=a, b=b))
                self._edges[a, b] = _number(cost or "1")

    def problem(self) -> Any:
        if boards := [key for key in _BOARDS if key in self._settings]:
            return self._board(boards)
        nodes = list(dict.fromkeys(it for link in self._edges for it in "&".join(link).split("&")))
        if not 0 < len(nodes) <= MAX_NODES:
            message = N_("{file} has {count} nodes; it needs 1 to {most}")
            raise KitError(_(message, file=self._name, count=len(nodes), most=MAX_NODES))
        self._require("start", nodes[0])
        named = {key: self._nodes(key, nodes) for key in _OF_GRAPHS}
        with self.blaming(self._settings["start"][1]):
            if len(named["start"]) != 1:
                raise ValueError(_("there must be exactly one start"))
        if self._kind is GameTree:
            return self._game(named["start"][0], nodes)
        self._require("goal", nodes[-1])
        given = self._numbered(_ESTIMATE, nodes, _("h takes nodes and values, as in 'h: S 3'"))
        if given and (lacking := [it for it in nodes if it not in (*given, *named["goal"])]):
            raise KitError(
                _("{file} gives no h for {nodes}", file=self._name, nodes=", ".join(lacking))
            )
        estimates: dict[Any, float] = {node: h * self._weight() for node, h in given.items()}
        if self._kind is AndOrGraph:
            reductions = [(a, b.split("&"), cost) for (a, b), cost in self._edges.items()]
            self._check_acyclic()
            return AndOrGraph(reductions, named["start"][0], named["goal"], estimates)
        edges = [(*link, cost) for link, cost in self._edges.items()]
        return Graph(edges, named["start"][0], named["goal"], estimates, named["dead ends"])

    def _board(self, boards: list[str]) -> Problem:
        value, line = self._settings[boards[-1]]
        formula, its_line = self._numbers[-1] if self._numbers else ("", line)
        with self.blaming(line):
            if boards[1:] or self._edges or self._numbers[1:] or self._settings.keys() & _OF_GRAPHS:
                raise ValueError(_("a file holds one problem, and this line starts a second"))
            problem = read_board(boards[0], value, formula, self._weight())
        with self.blaming(its_line):
            problem.h(problem.start)
        return problem

    def _game(self, start: str, nodes: list[str]) -> GameTree:
        values = self._numbered(_VALUE, nodes, _("write it as 'values: D 3, E -5'"))
        children = {it: [b for a, b in self._edges if a == it] for it in nodes}
        first, line = self._settings.get("first", ("max", (0, "")))
        with self.blaming(line):
            if first.lower() not in ("max", "min"):
                raise ValueError(_("write it as 'first: max' or 'first: min'"))
        try:
            game = GameTree(children, values, start, first.lower() == "max")
        except ValueError as error:
            raise KitError(f"{self._name}: {error}") from None
        self._settings.setdefault("depth", (str(max(game.depths.values())), line))
        depth = self.other_inputs()["depth"]
        ends = (
            it for it, at in game.depths.items() if at == depth or (at < depth and not children[it])
        )
        if lacking := ", ".join(it for it in ends if it not in values):
            raise KitError(_("{file} gives no value for {nodes}", file=self._name, nodes=lacking))
        return game

    def _check_acyclic(self) -> None:
        order = TopologicalSorter[str]()
        for node, children in self._edges:
            order.add(node, *children.split("&"))
        try:
            order.prepare()
        except CycleError as error:
            message = N_("{file}: an AND/OR graph may have no cycle, such as {nodes}")
            raise KitError(
                _(message, file=self._name, nodes=" ".join(error.args[1][::-1]))
            ) from None

    def _numbered(self, pattern: re.Pattern[str], nodes: list[str], form: str) -> dict[str, float]:
        found: dict[str, float] = {}
        for text, line in self._numbers:
            with self.blaming(line):
                for node, number in _scan(pattern, text, form):
                    if _check_node(node, nodes) in found:
                        raise ValueError(_("{node} has a value already", node=node))
                    found[node] = _number(number.replace("−", "-"))
        return found

    def _weight(self) -> float:
        value, line = self._settings.get("weight", ("1", (0, "")))
        with self.blaming(line):
            if not re.fullmatch(_NUMBER, value):
                raise ValueError(_("write it as 'weight: 1.5', with a number of 0 or more"))
        return _number(value)

    def _nodes(self, key: str, nodes: Collection[str]) -> list[str]:
        value, line = self._settings.get(key, ("", (0, "")))
        is_none = value.lower() == "none" and value not in nodes
        with self.blaming(line):
            return [
                _check_node(it, nodes) for it in re.sub(_GAP, " ", value).split() if not is_none
            ]

    def _require(self, key: str, example: object) -> None:
        if key not in self._settings:
            line = f"{key}: {example}"
            raise KitError(_("{file} needs a line such as '{line}'", file=self._name, line=line))

    def other_inputs(self) -> Inputs:
        inputs: Inputs = {}
        for key, example in self._others.items():
            self._require(key, example)
            value, line = self._settings[key]
            with self.blaming(line):
                formula = re.sub(r"\s*([-+])\s*", r" \1 ", value)
                inputs[key] = formula if isinstance(example, str) else whole(value)
        return inputs


def _scan(pattern: re.Pattern[str], text: str, form: str) -> Iterator[tuple[str, ...]]:
    text, at = text.strip(), 0
    while at < len(text):
        if (found := pattern.match(text, at)) is None:
            raise ValueError(
                _("cannot read {text}: {form}", text=repr(text[at : at + 30]), form=form)
            )
        yield found.groups("")
        at = found.end()


def _check_node(node: str, nodes: Collection[str]) -> str:
    if node not in nodes:
        raise ValueError(_("no edge has the node {node}", node=repr(node[:40])))
    return node


def _number(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)
