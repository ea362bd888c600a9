"""Assignment 11's reference, against answers that are known from elsewhere."""

import pytest
from support import diagnosed, grade_source, reference_source

from grader.problems.graphs import graph
from reference import weak


def test_tic_tac_toe_has_765_positions_but_for_symmetry():
    counts = [len(weak.distinct_boards("." * 9, plies)) for plies in range(10)]
    assert (counts[:4], sum(counts)) == ([1, 3, 12, 38], 765)


def test_the_handouts_examples():
    calls = []
    assert weak.queens(4, calls.append) == (2, 4, 1, 3)
    assert calls == [(), (2,), (2, 4), (2, 4, 1), (2, 4, 1, 3)]
    assert [[weak.diag(4, r, c) for c in range(1, 5)] for r in (1, 2)] == [
        [4, 3, 3, 4],
        [3, 4, 4, 3],
    ]
    domains, calls = {"A": list("rgby"), "B": list("rgby"), "C": list("rg"), "D": list("rg")}, []
    found = weak.forward_checking(
        domains, lambda x, a, y, b: a != b, lambda it, left: calls.append(it)
    )
    assert "".join(found.values()) == "byrg"
    assert ["".join(it.values()) for it in calls[:5]] == ["", "r", "rb", "ry", "g"]
    hasty = graph("S A 1, S B 4, A C 2, C G 3, B G 3", h="S 4, A 4, B 1, C 2")
    assert [weak.weighted_astar(hasty, it, lambda *tables: None)[1] for it in (1, 2)] == [6, 7]


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("weight * problem.h(state)", "problem.h(state)", "ignores-weight"),
        ("if m not in g or g[n] + cost < g[m]:", "if m not in g:", "no-open-update"),
        ("[b for b in left[y] if", "[b for b in domains[y] if", "partly-pruned"),
        ("[board, board[6:] + board[3:6] + board[:3]]", "[board]", "symmetry-missed"),
        ("key=lambda it: diag(size, row, it)", "key=lambda it: it", "heuristic-misused"),
    ],
)
def test_mistakes_in_code_are_named(old, new, named):
    source = reference_source("weak")
    assert source.count(old) == 1
    assert named in diagnosed(grade_source("assignment11", source.replace(old, new)).document)
