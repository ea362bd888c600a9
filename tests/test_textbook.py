"""The references against worked examples from textbooks and course notes, typed in."""

import pytest
from support import grader_for

from assignments.common.draw import cheapest_costs
from grader.model.passes import steps_of
from grader.problems import Queens, SlidingPuzzle, WaterJugs, romania
from grader.report.rows import cells
from reference.astar import astar, manhattan, misplaced
from reference.bfs import bfs
from reference.ggs import ggs


def expected(assignment, name):
    case = grader_for(assignment).key.public_case(name)
    return case, next(iter(case.expected.values()))


def board(digits):
    return tuple(map(int, digits))


def untraced(*tables):
    pass


def test_four_queens_enters_these_states():
    _, run = expected("assignment1", "four-queens")
    entered = ", ".join(shot.tables["DATALIST"][0] for shot in run.tables)
    assert entered == "(), (1), (1 3), (1 4), (1 4 2), (2), (2 4), (2 4 1), (2 4 1 3)"


def test_eight_queens():
    _, run = expected("assignment1", "eight-queens")
    assert run.tables[-1].tables["DATALIST"][0] == "(1 5 8 6 3 7 2 4)"
    assert len(run.tables) == 114


@pytest.mark.parametrize(("size", "count"), list(enumerate([1, 0, 0, 2, 10, 4, 40, 92], 1)))
def test_the_number_of_queens_solutions(size, count):
    queens = Queens(size)
    assert sum(map(queens.is_goal, cheapest_costs(queens, [()]))) == count


def test_nilssons_pointers():
    case, run = expected("assignment2", "nilsson")
    steps = steps_of(run, case.problem, "traced")
    assert run.order == ["s", "n3", "n2", "n6", "n1"]
    pointers = [[(step.parent[n], step.g[n]) for n in ("n2", "n4")] for step in steps[3:]]
    assert pointers == [[("n3", 4), ("n2", 5)], [("n3", 4), ("n6", 4)], [("n1", 2), ("n2", 3)]]
    assert run.result == (["s", "n1", "n2", "n4"], 3)


def test_trees():
    assert "".join(expected("assignment3", "tree")[1].order) == "ABCDEFG"
    assert "".join(expected("assignment4", "tree")[1].order) == "ABDHIEJKCFLMGNO"


def test_dfs_misses_a_goal_within_the_bound_whichever_way_it_takes_siblings():
    case, _ = expected("assignment4", "missed-goal")
    assert [run.result for run in case.expected.values()] == [None, None]
    assert len(bfs(case.problem, untraced)[0]) - 1 <= case.inputs["bound"]


def test_water_jugs():
    assert bfs(WaterJugs(4, 3, 2), untraced)[1] == 6


def test_bfs_on_the_puzzle():
    _, run = expected("assignment3", "puzzle")
    assert (len(run.order), run.result[1]) == (26, 5)


def search_puzzle(start, heuristic, newer_first=False):
    """The boards expanded with their f, the number generated, and the moves."""
    puzzle = SlidingPuzzle(start, "123804765", heuristic)
    depth, expand, expanded, seen = {puzzle.start: 0}, puzzle.successors, [], set()

    def successors(state):
        expanded.append(f"{puzzle.label(state)} {depth[state] + puzzle.h(state)}")
        for _, child, _ in expand(state):
            depth.setdefault(child, depth[state] + 1)
        return expand(state)

    def trace(open_, closed):
        seen.update(open_)
        if newer_first:  # the reference takes the first of equals
            open_.sort(key=list(depth).index, reverse=True)

    puzzle.successors = successors
    _, moves = astar(puzzle, trace)
    return expanded, len(seen) - 1, moves


def test_astar_on_the_puzzle():
    boards = "283164705 4, 283104765 4, 283014765 5, 203184765 5, 023184765 5, 123084765 5"
    assert search_puzzle("283164705", "misplaced") == (boards.split(", "), 13, 5)
    for options in (["misplaced", True], ["manhattan"]):
        expanded, generated, moves = search_puzzle("283164705", *options)
        assert (len(expanded), generated, moves) == (5, 11, 5)
    expanded, generated, moves = search_puzzle("103724685", "misplaced")
    assert expanded[:4] == ["103724685 4", "123704685 4", "123074685 5", "123784605 5"]
    assert ([it[:9] for it in expanded[4:]], generated, moves) == (
        ["123784065", "123084765"],
        13,
        5,
    )


def test_reopening_table():
    case, run = expected("assignment5", "reopening")
    steps = steps_of(run, case.problem, "cheapest")[1:]
    rows = [(cells(it, 2, "cheapest")[0], "".join(sorted(it.tables["CLOSED"]))) for it in steps]
    assert "".join(run.order) == "sABACBA"
    assert rows == [
        ("A(7) B(8) C(9)", "s"),
        ("B(8) C(9) G(14)", "As"),
        ("A(5) C(9) G(14)", "Bs"),
        ("C(9) G(12)", "ABs"),
        ("B(7) G(12)", "ACs"),
        ("A(4) G(12)", "BCs"),
        ("G(11)", "ABCs"),
    ]
    assert run.result == (list("sCBAG"), 11)


def test_without_reopening_the_path_costs_14():
    case = grader_for("assignment5", reopening="either").key.public_case("reopening")
    assert case.expected["no reopening"].result[1] == 14


def test_romania():
    case, run = expected("assignment5", "romania")
    steps = steps_of(run, case.problem, "cheapest")[:-1]
    f = ", ".join(f"{it.expands} {it.g[it.expands] + it.h[it.expands]}" for it in steps)
    assert f == "Arad 366, Sibiu 393, Rimnicu 413, Fagaras 415, Pitesti 417"
    assert run.result[1] == 418
    greedy = ggs(romania(), lambda state, g: romania().h(state), untraced)
    assert greedy == (["Arad", "Sibiu", "Fagaras", "Bucharest"], 450)
    assert ggs(romania("Sibiu"), lambda state, g: g, untraced)[1] == 278


def test_heuristics():
    start, goal = board("724506831"), board("012345678")
    assert (misplaced(start, goal), manhattan(start, goal)) == (8, 18)
    assert SlidingPuzzle(start, goal).h(start) == 18
    assert SlidingPuzzle(start, goal, "misplaced").h(start) == 8
