"""Assignment 7: the references against networkx and the textbook, and what slips past cases."""

import re
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, build_key, diagnosed, grade_source, reference_source
from test_references import NODES, both, fractions, goal_sets, graphs, legal_cost, nearest, untraced

from assignments.common.draw import graph
from grader.course.course import Course
from grader.problems import SlidingPuzzle, martelli, romania
from reference.astar import astar
from reference.informed import greedy, ida_star, improved_astar, local_best_first

FUNCTIONS = ["greedy", "local_best_first", "ida_star", "improved_astar"]
rankings = st.permutations(NODES).map(lambda order: {node: order.index(node) for node in NODES})


def expansions(search, problem):
    """What the search returns, and the states that it expands."""
    order, successors = [], problem.successors
    problem.successors = lambda state: order.append(state) or successors(state)
    return search(problem, untraced), order


def admissible(edges, goals, shares):
    problem, network = both(edges, goals)
    problem.estimates = {n: shares[n] * (nearest(network, n, goals, "weight") or 0) for n in NODES}
    return problem, network


@pytest.mark.parametrize("search", [greedy, local_best_first])
@given(graphs, goal_sets, rankings)
def test_best_first_searches_are_complete_with_any_h(search, edges, goals, h):
    problem, network = both(edges, goals)
    problem.estimates = h
    solution, order = expansions(search, problem)
    assert len(order) == len(set(order))
    found = legal_cost(network, goals, solution)
    assert (found is None) == (nearest(network, "S", goals, None) is None)


@given(graphs, rankings)
def test_greedy_always_takes_the_lowest_h_on_the_boundary(edges, h):
    problem, network = both(edges, "")
    problem.estimates, wanted = h, ["S"]
    while boundary := nx.node_boundary(network, wanted):
        wanted.append(min(boundary, key=h.get))
    assert expansions(greedy, problem) == (None, wanted)


@given(graphs, rankings)
def test_local_best_first_walks_a_tree_depth_first_with_the_best_child_first(edges, h):
    branches = nx.bfs_edges(both(edges, "")[1], "S")
    # Sixty-fourths break the ties between costs, which are quarters.
    problem, _ = both({pair: edges[pair] for pair in branches}, "")
    problem.estimates = {node: rank + rank / 64 for node, rank in h.items()}
    by_f = sorted(problem.edges, key=lambda edge: edge[2] + problem.h(edge[1]))
    _, tree = both({(a, b): cost for a, b, cost in by_f}, "")
    assert expansions(local_best_first, problem)[1] == list(nx.dfs_preorder_nodes(tree, "S"))


@pytest.mark.parametrize("search", [ida_star, improved_astar])
@given(graphs, goal_sets, fractions)
def test_the_path_is_optimal_with_any_admissible_h(search, edges, goals, shares):
    problem, network = admissible(edges, goals, shares)
    found = legal_cost(network, goals, search(problem, untraced))
    assert found == nearest(network, "S", goals, "weight")


@given(graphs, fractions)
def test_the_thresholds_are_the_highest_f_on_each_simple_path(edges, shares):
    problem, network = admissible(edges, "G", shares)
    best = nearest(network, "S", "G", "weight")

    def f(path):
        return nx.path_weight(network, path, "weight") + problem.h(path[-1])

    paths = [["S"], *nx.all_simple_paths(network, "S", set(NODES[1:]))]
    peaks = {max(f(path[: end + 1]) for end in range(len(path))) for path in paths}
    thresholds = []
    ida_star(problem, thresholds.append)
    assert thresholds == sorted(peak for peak in peaks if best is None or peak <= best)


def test_greedy_from_arad():
    road = ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    assert expansions(greedy, romania("Arad")) == ((road, 450), road[:-1])


def test_the_thresholds_from_arad_are_the_f_of_what_astar_takes():
    thresholds = []
    assert ida_star(romania("Arad"), thresholds.append)[1] == 418
    assert thresholds == [366, 393, 413, 415, 417, 418]


def test_improved_astar_is_astar_if_h_is_consistent():
    order = ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti"]
    assert expansions(improved_astar, romania("Arad"))[1] == order


@pytest.mark.parametrize(("search", "order"), [(astar, "sABACBA"), (improved_astar, "sCBA")])
def test_the_reopening_example(search, order):
    problem = graph("s A 6, s B 3, s C 1, C B 1, B A 1, A G 8", h="s 10, A 1, B 5, C 8")
    assert expansions(search, problem) == ((list("sCBAG"), 11), list(order))


@pytest.mark.parametrize("size", range(2, 12))
def test_astar_doubles_its_work_with_each_node_of_martellis_graph(size):
    problem, network = martelli(size), nx.DiGraph()
    network.add_weighted_edges_from(problem.edges)
    to_go = nx.shortest_path_length(network, target="n0", weight="weight")
    assert all(problem.h(node) <= cost for node, cost in to_go.items())
    for search, work in ((astar, 2 ** (size - 1)), (improved_astar, size)):
        (_, cost), order = expansions(search, martelli(size))
        assert (cost, len(order)) == (to_go[problem.start], work)


def test_ida_star_solves_the_textbooks_hard_puzzle():
    thresholds = []
    assert ida_star(SlidingPuzzle("724506831", "012345678"), thresholds.append)[1] == 26
    assert thresholds == [18, 20, 22, 24, 26]


def test_a_slip_without_a_name_is_explained_and_given_no_other_name():
    source = reference_source("informed").replace("g + problem.h(n)", "g + problem.h(path)")
    document = grade_source("assignment7", source).document
    assert any("problem.h takes a state" in test["message"] for test in document["tests"])
    assert diagnosed(document) == []


@pytest.mark.parametrize("chosen", [*combinations(FUNCTIONS, 1), *combinations(FUNCTIONS, 2)])
def test_the_handout_follows_the_chosen_functions(chosen):
    whole = Course(ROOT).assignment("assignment7")
    handout = whole.adjusted({}, {"functions": list(chosen)}).handout()
    assert tuple(name for name in FUNCTIONS if f"`{name}(" in handout) == chosen
    (example,) = re.findall(r"(?s)```python\n(.*?)```", handout)
    exec(reference_source("informed") + example, {})


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_alone_is_worth_100(function):
    alone = Course(ROOT).assignment("assignment7").adjusted({}, {"functions": [function]})
    cases = build_key(alone, "alone").cases
    assert sum(points for case in cases for points in case.points.values()) == 100
