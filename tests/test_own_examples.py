"""A lecturer's own heuristics, boards, game trees and AND/OR graphs. Answers are worked by hand."""

from random import Random

import pytest
from support import grader_for

from grader.errors import KitError
from grader.exercises.lecture import own_run
from grader.problems import Graph
from grader.report.pictures import MAX_EDGES, drawing_of

TREE = "start: A\nA -> B, A -> C\nB -> D, B -> E\nC -> F, C -> G\n"


@pytest.fixture
def run(tmp_path):
    def run(number, text, function=None):
        grader, file = grader_for(f"assignment{number}"), tmp_path / "own.txt"
        file.write_text(text, encoding="utf-8")
        return own_run(grader.assignment, grader.key, file, function, "older")

    return run


@pytest.mark.parametrize(
    ("text", "h"),
    [
        ("jugs: 4 3 2\nh: abs(x - target) + (y > 0)", 2),
        ("puzzle: 283164705 123804765 misplaced+manhattan", 4 + 5),
        ("puzzle: 283164705 123804765\nh: max(misplaced, manhattan)\nweight: 1.5", 7.5),
        ("puzzle: 123456789abcde0f 123456789abcdef0", 1),
        (f"puzzle: {' '.join(map(str, [1, 2, 0, *range(3, 16)]))} / {str([*range(16)])[1:-1]}", 2),
        ("queens: 4\nh: n - placed", 4),
        ("start: S\ngoal: G\nS -> G 9\nh: S 4\nweight: 2", 8),
    ],
)
def test_heuristics(run, text, h):
    case, found, warnings = run(5, text)
    assert (case.problem.h(case.problem.start), warnings) == (h, [])
    assert case.problem.is_goal(found.result[0][-1])


@pytest.mark.parametrize("text", ["jugs: 4 3 2", "start: S\ngoal: G\nS -> G 9"])
def test_a_missing_h_is_pointed_out_where_it_matters(run, text):
    assert "h is 0 everywhere" in run(5, text)[2][0]
    assert run(3, text)[2] == []


def test_a_game_tree(run):
    case, found, _ = run(10, f"{TREE}values: D 3, E 5, F 2, G 9")
    assert (case.function, found.order, found.result) == ("alphabeta", [*"DEF"], (3, "A->B"))
    found = run(10, f"{TREE}values: D 3, E 5\nvalues: F -2, G 9\nfirst: min", "minimax")[1]
    assert (found.order, found.result) == ([*"DEFG"], (5, "A->B"))


def test_an_and_or_graph(run):
    text = "start: S\ngoal: G H\nS -> A & B 2, S -> C 1\n"
    text += "A -> G, B -> H, C -> G 9\nh: S 0, A 1, B 1, C 1"
    case, found, _ = run(10, text)
    assert (case.function, found.order) == ("ao_star", [*"SCAB"])
    assert found.result == ({"S": ("A", "B"), "A": ("G",), "B": ("H",)}, 4)


@pytest.mark.parametrize(
    ("number", "text", "reason"),
    [
        (5, "jugs: 4 3 2\nh: z + 1", "line 2: h should be a number.*x, y, target"),
        (5, "jugs: 4 3 2\nh: __import__('os')", "line 2: h should be a number"),
        (5, "jugs: 4 3 2\nh: 1 - x", r"At \(4 0\) it gives: -3"),
        (5, "puzzle: 283164705 123804765 manhatan", "misplaced, manhattan"),
        (5, "start: S\ngoal: G\nS -> G & A", "AND/OR"),
        (10, f"{TREE}values: D 3, E 5, F 2", "no value for G"),
        (10, f"{TREE}C -> D\nvalues: D 3", "D is reached twice"),
        (10, "start: S\ngoal: G\nS -> A & G, A -> S", "no cycle"),
    ],
)
def test_faults_are_named(run, number, text, reason):
    with pytest.raises(KitError, match=reason):
        run(number, text)


@pytest.mark.parametrize(("size", "count"), [(40, 200), (100, 150), (100, MAX_EDGES)])
def test_large_graphs_are_drawn(size, count):
    random = Random(size)
    links = {(random.randrange(n), n) for n in range(1, size)}
    while len(links) < count:
        links.add(tuple(random.sample(range(size), 2)))
    graph = Graph([(f"n{a}", f"n{b}", 1 + (a + b) % 9) for a, b in sorted(links)], "n0")
    drawing = drawing_of({"problem": graph}, (1200, 720))
    assert len(drawing.nodes) == size
    assert sum(1 + it.both_ways for it in drawing.arrows if it.source is not None) == count
