"""Assignment 6: the references against networkx and the textbook, and what slips past cases."""

import re
from collections import Counter

import networkx as nx
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import ROOT, build_key, diagnosed, grade_source, reference_source
from test_references import NODES, both, goal_sets, graphs, legal_cost, nearest, untraced

from assignments.common.draw import graph
from grader.course.course import Course
from grader.problems import SlidingPuzzle, WaterJugs, romania
from reference.uninformed import bidirectional, dls, ids, tree_search, ucs

FUNCTIONS = ["ucs", "tree_search", "dls", "ids", "bidirectional"]


def expansions(search, problem):
    """What the search returns, and the states that it expands."""
    order, successors = [], problem.successors
    problem.successors = lambda state: order.append(state) or successors(state)
    return search(problem, untraced), order


@given(graphs, goal_sets)
def test_ucs_is_optimal_and_expands_each_cheaper_node_once_in_order(edges, goals):
    problem, network = both(edges, goals)
    solution, order = expansions(ucs, problem)
    best = nearest(network, "S", goals, "weight")
    assert legal_cost(network, goals, solution) == best
    g = nx.single_source_dijkstra_path_length(network, "S")
    assert order == sorted(dict.fromkeys(order), key=g.get)
    assert {node for node in g if best is None or g[node] < best} <= set(order)


@given(graphs, goal_sets)
def test_tree_search_is_optimal_round_cycles(edges, goals):
    problem, network = both({pair: 10 + cost for pair, cost in edges.items()}, goals)
    best = nearest(network, "S", goals, "weight")
    assume(best is not None)
    assert legal_cost(network, goals, tree_search(problem, untraced)) == best


@given(graphs)
def test_tree_search_expands_a_state_once_for_each_path(edges):
    forward = {(a, b): cost for (a, b), cost in edges.items() if NODES.index(a) < NODES.index(b)}
    problem, network = both(forward, "")
    ends = [path[-1] for node in NODES[1:] for path in nx.all_simple_paths(network, "S", node)]
    solution, order = expansions(tree_search, problem)
    assert (solution, Counter(order)) == (None, Counter(["S", *ends]))


@given(graphs, st.integers(1, 6))
def test_dls_finds_the_first_simple_path_or_tells_cutoff_from_failure(edges, limit):
    problem, network = both(edges, "G")
    wanted = None
    if path := next(nx.all_simple_paths(network, "S", "G", cutoff=limit), None):
        wanted = path, nx.path_weight(network, path, "weight")
    elif any(len(it) > limit for it in nx.all_simple_paths(network, "S", set(NODES[1:]))):
        wanted = "cutoff"
    assert dls(problem, limit, untraced) == wanted


@given(graphs, goal_sets)
def test_ids_takes_the_fewest_steps_and_stops_without_a_solution(edges, goals):
    problem, network = both(edges, goals)
    solution = ids(problem, untraced)
    legal_cost(network, goals, solution)
    assert (solution and len(solution[0]) - 1) == nearest(network, "S", goals, None)


@given(graphs, st.sampled_from(NODES))
def test_bidirectional_is_optimal(edges, goal):
    problem, network = both(edges, goal)
    found = legal_cost(network, goal, bidirectional(problem, untraced))
    assert found == nearest(network, "S", goal, "weight")


@pytest.mark.parametrize("search", [ucs, tree_search, bidirectional])
def test_the_cheapest_road_from_sibiu(search):
    assert search(romania("Sibiu"), untraced) == (["Sibiu", "Rimnicu", "Pitesti", "Bucharest"], 278)


def test_a_goal_test_on_generation_takes_the_road_by_fagaras():
    early = "  # step 6\n            if problem.is_goal(m): return None, g[n] + cost\n"
    exec(reference_source("uninformed").replace("  # step 6\n", early, 1), names := {})
    assert names["ucs"](romania("Sibiu"), untraced)[1] == 310


def test_the_textbooks_numbers_of_moves():
    puzzle = SlidingPuzzle("283164705", "123804765")
    assert [search(puzzle, untraced)[1] for search in (ucs, ids, bidirectional)] == [5, 5, 5]
    assert dls(puzzle, 4, untraced) == "cutoff"
    assert ids(WaterJugs(4, 3, 2), untraced)[1] == 6


def test_the_handouts_diamonds():
    diamonds = "S A 1, S B 2, A C 2, B C 3, C D 1, C E 4, D F 7, E F 5, F G 4"
    assert expansions(tree_search, graph(diamonds)) == ((list("SACDFG"), 15), list("SABCDCDEEFFFF"))
    assert expansions(ucs, graph(diamonds)) == ((list("SACDFG"), 15), list("SABCDEF"))


def graded(old, new):
    source = reference_source("uninformed")
    assert source.count(old) == 1
    document = grade_source("assignment6", source.replace(old, new)).document
    assert document["status"] == "graded", document["message"]
    return document


def test_a_slip_without_a_name_loses_marks_and_is_given_no_other_name():
    document = graded("if m in other.g and", "if other.g.get(m) and")
    assert document["score"] < 100
    assert diagnosed(document) == []


def test_a_limit_that_stops_at_a_hundred_is_named():
    assert diagnosed(graded("while True:", "while limit <= 100:")) == ["limit-capped"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("limit = 0", "limit = 1"), ("if m in other.g and", "if m in other.closed and")],
)
def test_other_books_versions_are_accepted(old, new):
    assert graded(old, new)["score"] == 100


def test_feedback_counts_a_state_that_is_expanded_twice_running():
    document = graded("if m not in path:", "if m not in path and (n, m) != ('S', 'C'):")
    (test,) = (it for it in document["tests"] if it["name"] == "dls-short-cut: order")
    assert test["message"] == "After expanding C, C should be expanded next, but you expanded B."


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_has_a_handout_of_its_own(function):
    handout = (
        Course(ROOT).assignment("assignment6").adjusted({}, {"functions": [function]}).handout()
    )
    assert [name for name in FUNCTIONS if f"`{name}(" in handout] == [function]
    (example,) = re.findall(r"(?s)```python\n(.*?)```", handout)
    exec(reference_source("uninformed") + example, {})


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_alone_is_worth_100(function):
    alone = Course(ROOT).assignment("assignment6").adjusted({}, {"functions": [function]})
    cases = build_key(alone, "alone").cases
    assert sum(points for case in cases for points in case.points.values()) == 100
