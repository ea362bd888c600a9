"""The references against networkx, on arbitrary graphs."""

from itertools import pairwise

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from grader.problems import Graph
from reference.astar import astar
from reference.backtrack import backtrack1
from reference.bfs import bfs
from reference.dfs import dfs
from reference.ggs import ggs

NODES = "SABCDEG"
nodes = st.sampled_from(NODES)
costs = st.integers(0, 40).map(lambda quarters: quarters / 4)
graphs = st.dictionaries(st.tuples(nodes, nodes), costs, min_size=6, max_size=20)
goal_sets = st.sampled_from(["G", "G", "EG", "SG"])
fractions = st.fixed_dictionaries({node: st.sampled_from([0, 0.5, 1]) for node in NODES})


def untraced(*tables):
    pass


def both(edges, goals):
    network = nx.DiGraph()
    network.add_nodes_from(NODES)
    network.add_weighted_edges_from(triples := [(*pair, cost) for pair, cost in edges.items()])
    return Graph(triples, "S", list(goals)), network


def nearest(network, source, goals, weight):
    lengths = nx.shortest_path_length(network, source, weight=weight)
    return min((lengths[goal] for goal in goals if goal in lengths), default=None)


def legal_cost(network, goals, solution):
    if solution is None:
        return None
    path, cost = solution
    assert path[0] == "S"
    assert path[-1] in goals
    assert cost == nx.path_weight(network, path, "weight")
    return cost


@given(graphs, goal_sets)
def test_bfs_takes_the_fewest_steps(edges, goals):
    problem, network = both(edges, goals)
    solution = bfs(problem, untraced)
    legal_cost(network, goals, solution)
    assert (solution and len(solution[0]) - 1) == nearest(network, "S", goals, None)


@given(graphs)
def test_bfs_closes_nodes_in_the_order_of_networkx(edges):
    problem, network = both(edges, "")
    heads = []
    bfs(problem, lambda open_, closed: heads.append(open_[0]))
    assert heads == ["S", *(child for _, child in nx.bfs_edges(network, "S"))]


@given(graphs, goal_sets, st.integers(0, 7))
def test_dfs_keeps_the_bound_and_is_complete_without_one(edges, goals, bound):
    problem, network = both(edges, goals)
    solution = dfs(problem, bound, untraced)
    legal_cost(network, goals, solution)
    assert solution is None or len(solution[0]) - 1 <= bound
    unbounded = dfs(problem, len(NODES), untraced)
    assert (unbounded is None) == (nearest(network, "S", goals, None) is None)


@given(graphs, st.integers(1, 6))
def test_backtracking_finds_the_first_simple_path_within_the_bound(edges, bound):
    problem, network = both(edges, "G")
    path = next(nx.all_simple_paths(network, "S", "G", cutoff=bound), None)
    rules = path and [f"{here}->{there}" for here, there in pairwise(path)]
    assert backtrack1(problem, ["S"], bound, untraced) == rules


@given(graphs, goal_sets, fractions)
def test_astar_is_optimal_with_any_admissible_h(edges, goals, shares):
    problem, network = both(edges, goals)
    problem.estimates = {n: shares[n] * (nearest(network, n, goals, "weight") or 0) for n in NODES}
    found = legal_cost(network, goals, astar(problem, untraced))
    assert found == nearest(network, "S", goals, "weight")


@given(graphs, goal_sets)
def test_ggs_ordered_by_g_is_optimal(edges, goals):
    problem, network = both(edges, goals)
    found = legal_cost(network, goals, ggs(problem, lambda state, g: g, untraced))
    assert found == nearest(network, "S", goals, "weight")


@given(graphs, st.permutations(NODES))
def test_ggs_points_along_shortest_paths_of_g_under_any_priority(edges, ranking):
    # Without cycles, step 6 leaves no edge out of G.
    forward = {(a, b): cost for (a, b), cost in edges.items() if NODES.index(a) < NODES.index(b)}
    problem, network = both(forward, "")

    def trace(open_, closed, parent):
        explored = nx.DiGraph(network.out_edges(closed, data=True))
        for node in parent:
            path = [node]
            while path[0] != "S":
                path.insert(0, parent[path[0]])
            best = nx.dijkstra_path_length(explored, "S", node)
            assert nx.path_weight(network, path, "weight") == best

    assert ggs(problem, lambda state, g: ranking.index(state), trace) is None
