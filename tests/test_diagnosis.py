"""Step rules: each fault is named on its own, in any style, and by any course's textbook."""

from itertools import combinations

import pytest
from support import diagnosed, grade_source, grader_for

from grader.course.course import Course
from grader.judging.rules.choices import Choice, passes_of
from grader.judging.rules.choosing import RIGHT, TREES, best_fits, departures
from grader.problems.graphs import graph
from grader.report.findings import findings
from grader.report.html import page
from grader.report.terminal import print_feedback

ASTAR = """
import heapq

def astar(problem, trace):
    heap, best, done = [(problem.h(problem.start), 0, [problem.start])], {problem.start: 0}, set()
    while heap:
        trace(heap, done)
        _, g, path = heapq.heappop(heap)
        if g > best[path[-1]]:
            continue
        if problem.is_goal(path[-1]):
            return path, g
        done.add(path[-1])
        for _, child, cost in problem.successors(path[-1]):
            new = g + cost
            if child not in best or new < best[child]:
                best[child] = new
                done.discard(child)
                heapq.heappush(heap, (new + problem.h(child), new, [*path, child]))
    return None

def misplaced(board, goal):
    return sum(0 != tile != home for tile, home in zip(board, goal))

def manhattan(board, goal):
    width = round(len(board) ** 0.5)
    places = [(divmod(board.index(t), width), divmod(goal.index(t), width)) for t in board if t]
    return sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in places)
"""
EARLY = (
    "            if problem.is_goal(child): return [*path, child], new\n            if child not"
)
FAULTS = {
    "cost-counts-steps": ("new = g + cost", "new = g + 1"),
    "goal-test-early": ("            if child not", EARLY),
    "no-solution-mishandled": ("    return None", "    return [], 0"),
    "closed-holds-open": ("trace(heap, done)", "trace(heap, best)"),
    "h-of-parent": ("problem.h(child)", "problem.h(path[-1])"),
}
# Marks a node when it is taken, and tests it for the goal then.
BERKELEY = """
def bfs(problem, trace):
    return search(problem, trace, 0, 10**9)

def dfs(problem, bound, trace):
    return search(problem, trace, -1, bound)

def search(problem, trace, end, bound):
    fringe, closed = [([problem.start], 0)], set()
    while fringe:
        trace(fringe, closed)
        path, g = fringe.pop(end)
        if problem.is_goal(path[-1]):
            return path, g
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, state, cost in problem.successors(path[-1]) if len(path) <= bound else ():
                fringe.append(([*path, state], g + cost))
"""
UNIFORM_COST = """
def search(problem, *rest):
    waiting, closed = [(0, [problem.start])], set()
    while waiting:
        g, path = waiting.pop(waiting.index(min(waiting, key=lambda entry: entry[0])))
        if problem.is_goal(path[-1]):
            return path, g
        if path[-1] not in closed:
            closed.add(path[-1])
            waiting += [(g + cost, [*path, to]) for _, to, cost in problem.successors(path[-1])]

ggs = bfs = dfs = astar = dls = ids = bidirectional = greedy = local_best_first = ida_star = search
"""


def astar_with(*edits, **switches):
    source = ASTAR
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return grade_source("assignment5", source, **switches)


def test_the_solution_that_these_tests_spoil_is_right():
    assert astar_with().document["score"] == 100


@pytest.mark.parametrize("names", [*combinations(FAULTS, 1), *combinations(FAULTS, 4), (*FAULTS,)])
def test_independent_faults_are_named_independently(names):
    document = astar_with(*map(FAULTS.get, names)).document
    assert sorted(diagnosed(document)) == sorted(names)
    assert all(it["tests"] for it in document["diagnoses"])


def test_a_fault_that_nobody_modelled_gets_a_true_sentence_and_hides_no_other():
    thrice = "(new + problem.h(child), new", "(new + 3 * problem.h(child), new"
    document = astar_with(thrice, FAULTS["no-solution-mishandled"]).document
    assert diagnosed(document) == ["no-solution-mishandled"]
    (evidence,) = (it["evidence"] for it in document["observations"])
    assert evidence["problem"][1:] == ["S -> J (12), F (15)", "h: S 3, J 6, F 4, G 0"]
    assert evidence["sentence"] == "Pass 2 takes F (f 19) while J (f 18) waits."


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("(new + problem.h(child), new", "(cost + problem.h(child), new", "step-cost-as-g"),
        ("new < best[child]", "new + problem.h(child) < best[child]", "compares-f-with-g"),
        ("(new + problem.h(child), new", "(0, len(best), new", "no-reorder"),
    ],
)
def test_what_a_priority_is_made_of(old, new, named):
    ticked = [("_, g, path =", "*_, g, path ="), ("(problem.h(problem.start), 0,", "(0, 0, 0,")]
    assert diagnosed(astar_with((old, new), *ticked).document) == [named]


def test_the_feedback_shows_the_numbers_that_the_code_held(capsys):
    result, grader = astar_with(FAULTS["cost-counts-steps"]), grader_for("assignment5")
    print_feedback(grader.assignment, grader.key, result)
    said = " ".join(capsys.readouterr().out.split())
    assert "Your code goes by the number of steps + h throughout" in said
    assert "(" not in said.partition(" yours ")[2].partition("After")[0]
    assert "the number of steps + h" in page(grader.assignment, grader.key, result)


@pytest.mark.parametrize("name", ["assignment3", "assignment4"])
def test_another_textbooks_search_is_told_so(name):
    result = grade_source(name, BERKELEY)
    assert sorted(diagnosed(result.document)) == ["goal-test-late", "no-open-check"]
    assert {it.get("textbook") for it in result.document["diagnoses"]} == {"cs188"}
    assert all("CS 188" in it.textbook for it in findings(grader_for(name).key, result)[:2])


@pytest.mark.lengthy
@pytest.mark.parametrize("name", ["assignment3", "assignment4"])
@pytest.mark.parametrize(("book", "is_right"), [("cs188", True), ("any", True), ("aima", False)])
def test_a_course_chooses_its_textbook(name, book, is_right):
    assert (grade_source(name, BERKELEY, textbook=book).document["score"] == 100) == is_right


def test_a_switch_beside_the_textbook_wins_and_the_handout_follows(tmp_path):
    toml = 'version = 1\n[conventions]\ntextbook = "cs188"\ngoal_test = "generation"'
    (tmp_path / "course.toml").write_text(toml, encoding="utf-8")
    assignment = Course.read(tmp_path).assignment("assignment4")
    assert assignment.switches == {"goal_test": "generation", "repeats": "dropped"}
    assert "Put the successors that are not in CLOSED" in assignment.handout()


@pytest.mark.lengthy
def test_optional_tables_earn_nothing_and_still_inform():
    untraced = ("trace(heap, done)", "pass")
    assert astar_with(untraced, tables="optional").document["score"] == 100
    assert astar_with(FAULTS["closed-holds-open"], tables="optional").document["score"] == 100
    (diagnosis,) = astar_with(FAULTS["h-of-parent"], tables="optional").document["diagnoses"]
    assert diagnosis["evidence"]["priorities"]


@pytest.mark.parametrize("number", range(2, 8))
def test_one_uniform_cost_search_for_everything_is_told_so(number):
    document = grade_source(f"assignment{number}", UNIFORM_COST).document
    told = {
        it["function"]
        for it in document["diagnoses"]
        if "it runs uniform-cost search" in it.get("evidence", {}).get("sentence", "")
    }
    assert told == {
        it for it in grader_for(f"assignment{number}").key.lessons if it in UNIFORM_COST
    }


def order_of(tree, rank):
    waiting, order = [(["S"], [])], []
    while waiting:
        path, costs = waiting.pop(waiting.index(min(waiting, key=lambda it: rank(tree, *it))))
        order.append(path[-1])
        waiting += [([*path, to], [*costs, cost]) for _, to, cost in tree.successors(path[-1])]
    return order


@pytest.mark.parametrize(
    ("rank", "named"),
    [
        (lambda t, path, costs: sum(costs) + t.h(path[-1]), []),
        (lambda t, path, costs: t.h(path[-1]), ["ignores-g"]),
        (lambda t, path, costs: len(path) + t.h(path[-1]), ["cost-counts-steps"]),
        (lambda t, path, costs: sum(costs[:-1]) + t.h(path[-1]), ["g-of-parent"]),
        (lambda t, path, costs: sum(costs[-1:]), ["step-cost-as-g", "ignores-h"]),
        (lambda t, path, costs: sum(costs) + sum(map(t.h, path)), ["h-accumulated"]),
        (lambda t, path, costs: -sum(costs) - t.h(path[-1]), ["takes-highest"]),
    ],
)
def test_the_trees_single_out_each_formula(rank, named):
    trees = [graph(edges, h=h) for edges, h in TREES]
    passes = [it for tree in trees for it in passes_of(tree, order_of(tree, rank))]
    assert {tuple(departures("a-star", it)) for it in best_fits("a-star", passes)} == {(*named,)}


@pytest.mark.parametrize("right", [RIGHT[it][0] for it in ("uniform-cost", "a-star", "greedy")])
def test_no_tree_has_a_tie_that_right_code_could_break_either_way(right: Choice):
    for tree in (graph(edges, h=h) for edges, h in TREES):
        for now in passes_of(tree, order_of(tree, lambda t, path, costs: len(path))):
            assert len({right.priority(it) for it in now.waiting}) == len(now.waiting)
