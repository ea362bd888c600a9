"""Assignment 10: the references against brute force and the textbook, and guessed answers."""

import math
import re
from itertools import product
from random import Random

import pytest
from support import ROOT, build_key, diagnosed, grade_source, reference_source

from assignments.assignment10 import cases
from grader.course.course import Course
from grader.problems.games import GameTree, TicTacToe, game_tree
from reference.games import alphabeta, ao_star, label_nodes, minimax, open_lines

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def ignore(state, kind):
    pass


def solution_costs(problem, node):
    """The cost of every way of solving the node."""
    if problem.is_goal(node):
        return {0}
    return {
        cost + sum(parts)
        for children, cost in problem.connectors(node)
        for parts in product(*(solution_costs(problem, child) for child in children))
    }


def test_labels_and_ao_star_agree_with_trying_every_solution():
    outcomes = set()
    for seed in range(200):
        problem = cases.random_and_or(Random(seed), dead_ends=seed % 4, unit=0.25)["problem"]
        for node, solved in label_nodes(problem).items():
            assert solved == bool(solution_costs(problem, node))
        found = ao_star(problem)
        assert (found and found[1]) == min(solution_costs(problem, problem.start), default=None)
        outcomes.add(found is None)
    assert outcomes == {True, False}


def test_the_handouts_and_or_graph():
    problem = cases.REDUCTION["ao-textbook"][1]["problem"]
    assert ao_star(problem) == ({"n0": ("n4", "n5"), "n4": ("n8",), "n5": ("n7", "n8")}, 5)
    assert {("n0", "n4&n5", 2), ("n4&n5", "n5", 0)} <= set(problem.graph().edges)


def test_game_searches_agree_with_backing_up_nested_lists():
    def grow(random, height):
        if not height or random.random() < 0.2:
            return random.randint(-3, 3)
        return [grow(random, height - 1) for _ in range(random.randint(1, 3))]

    def value(tree, choose, other):
        return choose(value(it, other, choose) for it in tree) if isinstance(tree, list) else tree

    for seed in range(300):
        nested = [grow(Random(seed * 3 + n), 4) for n in range(3)]
        choose, other = (max, min) if seed % 2 else (min, max)
        values = [value(part, other, choose) for part in nested]
        wanted = choose(values), f"A->{'BCD'[values.index(choose(values))]}"
        problem = game_tree(nested, max_first=choose is max)
        assert minimax(problem, 5) == alphabeta(problem, 5, ignore) == wanted


@pytest.mark.parametrize(("width", "height"), [(2, 5), (3, 4), (4, 3)])
def test_alphabeta_evaluates_the_least_possible_when_first_moves_are_best(width, height):
    nested, seen = 0, []
    for _ in range(height):
        nested = [nested] * width
    problem = game_tree(nested)
    problem.evaluate = lambda state: seen.append(state) or 0
    alphabeta(problem, height, ignore)
    assert len(seen) == width ** math.ceil(height / 2) + width ** (height // 2) - 1


def test_cutoffs_are_named_after_the_ancestors_bound():
    cuts = []
    alphabeta(game_tree([[[3, 1], [5, 0]], [[2, 1], [9, 9]]]), 3, lambda *cut: cuts.append(cut))
    assert cuts == [("E", "beta"), ("C", "alpha")]


def test_tic_tac_toe_has_the_textbooks_values():
    assert [open_lines("." * n + "X" + "." * (8 - n)) for n in (0, 4, 1)] == [3, 4, 2]
    assert alphabeta(TicTacToe(), 9, ignore)[0] == 0
    assert minimax(TicTacToe(), 2) == (1, 4)


def test_open_lines_on_every_board_that_play_reaches():
    game, boards = TicTacToe(), {"........."}
    for _ in range(9):
        boards |= {after for board in boards for _, after in game.moves(board)}
    assert len(boards) == 5478
    for board in boards:
        lines = [{board[square] for square in line} for line in LINES]
        count = sum((line <= {"X", "."}) - (line <= {"O", "."}) for line in lines)
        wanted = 100 if {"X"} in lines else -100 if {"O"} in lines else count
        assert open_lines(board) == game.evaluate(board) == wanted


def test_a_game_is_drawn_with_its_leaves_values():
    assert game_tree([[3, 1], 5]).graph().estimates == {"C": 5, "D": 3, "E": 1}
    with pytest.raises(ValueError, match="no tree"):
        GameTree({"A": ["B", "C"], "B": ["C"]}, {})


@pytest.mark.parametrize(
    "answers",
    [
        ("None", "None", "None", "None"),
        ("{}", "({}, 0)", "(7, None)", "0"),
        ("{'S': True, 'G': True, 'D': False}", "({'S': ['G']}, 6)", "(3, 'A->B')", "100"),
    ],
)
def test_constants_earn_nothing(answers):
    source = """
        def label_nodes(problem): return {0}
        def ao_star(problem): return {1}
        def minimax(problem, depth): return {2}
        def alphabeta(problem, depth, cutoff): cutoff("C", "alpha"); return {2}
        def open_lines(board): return {3}
    """
    document = grade_source("assignment10", source.format(*answers)).document
    assert (document["status"], document["score"]) == ("graded", 0)
    assert all(test["max_score"] > 0 for test in document["tests"])


@pytest.mark.parametrize(
    ("style", "old", "new", "name"),
    [
        ("negamax", "if value >= beta:", "if value > beta:", "no-cutoff-on-equal"),
        ("negamax", '"β" if sign == 1', '"β" if sign == -1', "cutoff-names-swapped"),
        ("negamax", "sum(child.cost", "max(child.cost", "max-for-sum"),
        ("two_players", "if all(list(", "if any(list(", "and-as-or"),
        ("two_players", "if v <= alpha:", "if v < alpha:", "no-cutoff-on-equal"),
        (
            "two_players",
            "min_value(child, depth - 1,",
            "min_value(child, depth,",
            "depth-counts-rounds",
        ),
        ("negamax", "all(child.solved for", "any(child.solved for", "solved-too-soon"),
        ("two_players", "return problem.h(node),", "return 0,", "ignores-h"),
    ],
)
def test_a_misconception_is_named_in_another_style(style, old, new, name):
    file = ROOT / "assignments" / "assignment10" / "solutions" / f"{style}.py"
    source = file.read_text(encoding="utf-8").replace(old, new)
    assert diagnosed(grade_source("assignment10", source).document) == [name]


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ("depth, -inf, inf)", "depth, -1e9, inf)", []),
        ("maximising else inf,", "maximising else 1e9,", ["finite-infinity"] * 2),
    ],
)
def test_a_large_number_will_not_do_for_infinity(old, new, names):
    document = grade_source("assignment10", reference_source("games").replace(old, new)).document
    assert document["score"] < 100
    assert diagnosed(document) == names


@pytest.mark.parametrize(
    "function", ["label_nodes", "ao_star", "minimax", "alphabeta", "open_lines"]
)
def test_each_function_can_be_assigned_alone(function):
    whole = Course(ROOT).assignment("assignment10")
    alone = whole.adjusted({}, {"functions": [function]})
    key, handout = build_key(alone, "alone"), alone.handout()
    assert sum(points for case in key.cases for points in case.points.values()) == 100
    assert [name for name in whole.functions if f"`{name}(" in handout] == [function]
    (example,) = re.findall(r"(?s)```python\n(.*?)```", handout)
    exec(reference_source("games") + example, {})
