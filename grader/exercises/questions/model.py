"""A question as plain data. A quiz's key stores it, so its fields are a stored format."""

from dataclasses import dataclass, field
from typing import Any, Literal

from grader.exercises.answers import entries, number_in, words
from grader.model.table import Table
from grader.problems import Graph
from grader.problems.games import GameTree, game_tree

# "nodes" come in any order. Those of a "sequence" do not.
Kind = Literal["nodes", "sequence", "number", "choice", "text"]
Given = dict[str, Any]


@dataclass(frozen=True)
class Blank:
    label: str
    kind: Kind
    answer: str  # of a choice, the right option's letter
    options: list[str] = field(default_factory=list)
    # Wrong answers that give a mistake away, and its id.
    slips: dict[str, str] = field(default_factory=dict)
    also: list[str] = field(default_factory=list)  # as right as the answer

    def accepts(self, typed: str) -> bool:
        return any(is_same(self.kind, typed, it) for it in (self.answer, *self.also))

    def slip_in(self, typed: str) -> str:
        return next((name for it, name in self.slips.items() if is_same(self.kind, typed, it)), "")

    @property
    def lettered(self) -> dict[str, str]:
        return {chr(ord("a") + n): option for n, option in enumerate(self.options)}

    def worded(self, typed: str) -> str:
        return self.lettered.get(words(typed), typed)


@dataclass(frozen=True)
class Question:
    topic: str
    title: str
    text: list[str]
    given: Given = field(default_factory=dict)  # all that the answer depends on
    shown: Table | None = None
    blanks: list[Blank] = field(default_factory=list)
    # If there is a table to fill in: the right one, and the search whose rules judge its rows.
    rows: Table | None = None
    search: str = ""

    @property
    def kind(self) -> str:
        return self.topic.partition(":")[0] if ":" in self.topic else "concepts"

    @property
    def answers(self) -> list[str]:
        cells = [cell for row in self.rows.rows for cell in row[1:]] if self.rows else []
        return [*cells, *(blank.answer for blank in self.blanks)]


def is_same(kind: Kind, typed: str, answer: str) -> bool:
    if not typed.strip():
        return False
    if kind == "number":
        return (found := number_in(typed)) is not None and found == number_in(answer)
    if kind in ("choice", "text"):
        return words(typed) == words(answer)
    arrange = sorted if kind == "nodes" else list
    ours, theirs = entries(answer), entries(typed)
    if not any("(" in it for it in ours):  # Numbers that were not asked for do no harm.
        theirs = [it.partition("(")[0] for it in theirs]
    return arrange(theirs) == arrange(ours)


def listed(nodes: Any) -> str:
    return " ".join(nodes) or "-"


def problem_in(given: Given) -> Graph | GameTree | None:
    """What there is to draw."""
    if "leaves" in given:
        return game_tree(given["leaves"])
    if "edges" not in given:
        return None
    edges, goals = [tuple(it) for it in given["edges"]], given.get("goals", ["G"])
    return Graph(edges, "S", goals, given.get("h"), given.get("dead", ()))


def given_of(graph: Graph) -> Given:
    more = {"h": graph.estimates, "dead": graph.dead_ends}
    return {"edges": list(map(list, graph.edges))} | {name: it for name, it in more.items() if it}
