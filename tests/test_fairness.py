"""Habits that differ from the reference's and are right all the same."""

import pytest
from support import diagnosed, grade_source, reference_source

BFS = """
import collections, dataclasses, fractions, queue
Pair = collections.namedtuple("Pair", "depth state")

@dataclasses.dataclass
class Node:
    state: object

def filled(container, entries):
    for entry in entries:
        container.put(entry)
    return container

def bfs(problem, trace):
    open_, closed, paths = [problem.start], [], {{problem.start: [problem.start]}}
    costs = {{problem.start: 0}}

    def finish(state):
        path, cost = paths[state], costs[state]
        return {result}

    def walk(pairs):
        return sum(c for a, b in pairs for _, m, c in problem.successors(a) if m == b)

    while True:
        {trace}
        if not open_:
            return None
        n = open_.pop(0)
        if problem.is_goal(n):
            return finish(n)
        closed.append(n)
        problem.successors(n)
        for _, m, cost in problem.successors(n):
            if m not in paths:
                paths[m], costs[m] = paths[n] + [m], costs[n] + cost
                open_.append(m)
                if problem.is_goal(m):
                    return finish(m)
"""


def grade(trace="trace(open_, closed)", result="path, cost"):
    return grade_source("assignment3", BFS.format(trace=trace, result=result)).document


@pytest.mark.parametrize(
    "trace",
    [
        "trace(iter(open_), set(closed))",
        "trace(dict.fromkeys(open_), closed * 2); trace(open_, closed)",
        "trace(closed=closed, open=open_)",
        "trace(filled(queue.Queue(), open_), filled(queue.SimpleQueue(), closed))",
        "trace(filled(queue.PriorityQueue(), enumerate(open_)), closed)",
        "trace(map(Node, open_), [Pair(0, s) for s in closed])",
        "trace([paths[s] for s in open_], [tuple(paths[s]) for s in closed])",
        "trace([list(map(Node, paths[s])) for s in open_], [{'state': s} for s in closed])",
        "trace([(s, paths[s], 0) for s in open_], [(1.5, 7, Node(s)) for s in closed])",
        "trace([(0, paths[s]) for s in open_], [[3, (s, paths[s])] for s in closed])",
        "trace([(s, (paths[s][-2:-1] or [None])[0]) for s in open_], closed)",
    ],
)
def test_tables_are_read_however_they_are_kept(trace):
    assert grade(trace=trace)["score"] == 100


@pytest.mark.parametrize(
    "result",
    [
        "[tuple(path), float(cost)]",
        "collections.deque(path), fractions.Fraction(cost)",
        "reversed(path[::-1]), cost + 1e-12",
        "collections.namedtuple('Solution', 'path cost')(path, cost)",
        "path, walk(zip(path, path[1:]))",
        "path, walk(reversed(list(zip(path, path[1:]))))",
    ],
)
def test_results_are_read_however_they_are_made(result):
    assert grade(result=result)["score"] == 100


@pytest.mark.parametrize(
    ("trace", "words"),
    [
        ("trace([object() for s in open_], closed)", "the entry <object object>"),
        ("trace(len(open_), closed)", "OPEN was 1"),
        ("trace(open_)", "call trace(open, closed)"),
        ("pass", "trace was never called"),
    ],
)
def test_a_useless_trace_loses_only_the_tables_and_is_explained(trace, words):
    document = grade(trace=trace)
    assert document["score"] == 70
    assert words in next(test["message"] for test in document["tests"] if test["message"])
    assert diagnosed(document) == (["trace-not-called"] if trace == "pass" else [])


def test_a_global_that_is_reset_on_each_call_is_fine():
    source = BFS.format(trace="trace(open_, closed)", result="path, cost")
    kept = "KEPT = []\n" + source.replace("[problem.start], [], ", "[problem.start], KEPT, ")
    assert diagnosed(grade_source("assignment3", kept).document) == ["state-kept-between-calls"]
    reset = kept.replace("    costs = ", "    KEPT.clear()\n    costs = ")
    assert grade_source("assignment3", reset).document["score"] == 100


@pytest.mark.parametrize("line", ["data = datalist[0]", "new_data = problem.apply(rule, data)"])
def test_a_typing_error_is_no_misconception(line):
    source = reference_source("backtrack").replace(line, f"{line} + typo")
    document = grade_source("assignment1", source, "1").document
    assert document["score"] < 20
    assert diagnosed(document) == []


def test_a_hang_on_the_other_input_is_not_shown_as_this_cases_run():
    hang = "while (problem.start, len(closed)) == ('G', 2): pass\n        trace("
    source = reference_source("bfs").replace("trace(", hang)
    tests = grade_source("assignment3", source).document["tests"]
    (message,) = {test["message"] for test in tests if test["case"] == "called-twice"}
    assert message.startswith("Your bfs ran out of CPU time")


def test_a_hang_on_the_second_call_only_is_put_down_to_kept_state():
    source = reference_source("bfs").replace("def bfs(", "def search(")
    source += """
CALLS = []
def bfs(problem, trace):
    CALLS.append(1)
    while len(CALLS) > 1:
        pass
    return search(problem, trace)
"""
    assert diagnosed(grade_source("assignment3", source).document) == ["state-kept-between-calls"]
