"""Assignment 8: the reference against networkx, brute force and the textbook, and tricks."""

from dataclasses import replace
from functools import cache
from itertools import compress, permutations, product
from math import inf
from random import Random
from textwrap import dedent

import networkx as nx
import pytest
from support import ROOT, build_key, diagnosed, grader_for, reference_source, run_grade

from grader.course.course import Course
from grader.grading.pipeline import Grader
from grader.problems import Graph, SlidingPuzzle
from grader.problems.effort import ALL, Effort, effort, listed, lookup
from grader.report.html import page
from grader.report.terminal import print_feedback
from reference import modelling

NAME = "assignment8"
USUAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
WHOLE = Course(ROOT).assignment(NAME)
REFERENCE = reference_source("modelling")


def board(text):
    return tuple(map(int, text))


def graph_of(space):
    start, successors, _ = space
    graph, waiting = nx.DiGraph(), [start]
    graph.add_node(start)
    for state in waiting:
        for _, after, _ in successors(state):
            waiting += [] if after in graph else [after]
            graph.add_edge(state, after)
    return graph


@cache
def grader_of(*functions, skip=None):
    """Grades these functions alone, and leaves out the case `skip`."""
    key = grader_for(NAME).key
    cases = [it for it in key.cases if it.function in functions and it.name != skip]
    assigned = {name: WHOLE.functions[name] for name in functions}
    kept = [case.name != skip for _, case in key.tests_of("heuristic")]
    shorter = [replace(it, signs=[*compress(it.signs, kept)]) for it in key.hypotheses["heuristic"]]
    key = replace(key, cases=cases, hypotheses=key.hypotheses | {"heuristic": shorter})
    return Grader(replace(WHOLE, functions=assigned), key)


@pytest.fixture
def grade(tmp_path):
    def grade(source, *functions, skip="all-boards"):
        (tmp_path / f"{NAME}.py").write_text(dedent(source), encoding="utf-8")
        return grader_of(*functions, skip=skip).grade(tmp_path)

    return grade


def failures(result):
    assert result.document["status"] == "graded"
    return [test["message"] for test in result.document["tests"] if test["outcome"] != "passed"]


def test_the_jugs_take_six_moves():
    graph = graph_of(space := modelling.water_jugs((4, 3), 2))
    lengths = nx.shortest_path_length(graph, space[0])
    assert min(length for state, length in lengths.items() if space[2](state)) == 6
    assert set(graph) == {(x, y) for x, y in product(range(5), range(4)) if x % 4 * (y % 3) == 0}


def test_the_numbers_of_solutions_for_queens():
    spaces = [modelling.queens(n) for n in range(1, 9)]
    assert [sum(map(it[2], graph_of(it))) for it in spaces] == [1, 0, 0, 2, 10, 4, 40, 92]
    assert len(graph_of(spaces[-1])) == 2057  # as the handout says


def test_parity_tells_which_small_boards_are_connected():
    for goal in permutations(range(4)):
        reached = graph_of(modelling.sliding_puzzle(goal, goal, 2))
        assert {it for it in permutations(goal) if modelling.solvable(it, goal)} == set(reached)


@pytest.mark.parametrize("width", [3, 4, 5])
def test_parity_survives_moves_but_not_an_exchange(width):
    random = Random(width)
    tiles = goal = tuple(random.sample(range(width**2), width**2))
    for _ in range(200):
        tiles = random.choice(SlidingPuzzle(tiles, goal).successors(tiles))[1]
        exchanged = tuple({1: 2, 2: 1}.get(tile, tile) for tile in tiles)
        assert modelling.solvable(tiles, goal)
        assert not modelling.solvable(exchanged, goal)


def test_the_keys_distances_are_the_textbooks():
    case = grader_for(NAME).key.public_case("all-boards")
    known = dict(zip(listed(ALL, USUAL), bytes.fromhex(case.facts["distances"]), strict=True))
    assert len(known) == 181_440
    assert {it: n for it, n in known.items() if n >= 31} == {
        board("647850321"): 31,
        board("867254301"): 31,
    }
    assert {it: known[board(it)] for it in case.inputs["puzzles"]} == case.inputs["puzzles"]


def test_a_board_is_looked_up_where_it_is_listed():
    goal = board("283164705")
    assert list(map(lookup(ALL, goal, range(181_440)), listed(ALL, goal))) == [*range(181_440)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["all-boards", "some-boards"])
def test_every_board_against_networkx(name):
    case = grader_for(NAME).key.public_case(name)
    goal = case.inputs["goal"]
    known = nx.shortest_path_length(graph_of(modelling.sliding_puzzle(goal, goal, 3)), goal)
    assert set(known) == set(listed(ALL, goal))
    assert set(known) == {it for it in permutations(goal) if modelling.solvable(it, goal)}
    assert all(modelling.heuristic(it, goal) <= distance for it, distance in known.items())
    boards = listed(case.inputs["boards"], goal)
    assert bytes.fromhex(case.facts["distances"]) == bytes(known[it] for it in boards)


def test_the_checks_agree_with_networkx():
    random, outcomes = Random(8), set()
    for _ in range(400):
        pairs = random.sample(list(product("SABGH", repeat=2)), 7)
        edges = [(a, b, random.choice([0, 0.5, 2, 5])) for a, b in pairs]
        h = {state: random.choice([0, 0, 0, 0.5, 2, 4]) for state in "SABGH"}
        problem, back = Graph(edges, "S", ["G", "H"], h), nx.DiGraph()
        back.add_nodes_from(states := problem.states())
        back.add_weighted_edges_from((b, a, cost) for a, b, cost in edges)
        true = nx.multi_source_dijkstra_path_length(back, {"G", "H"})
        admissible = all(h[n] <= true.get(n, inf) for n in states)
        # The triangle inequality along whole paths is equivalent to the one along steps.
        paths = nx.all_pairs_dijkstra_path_length(back)
        consistent = h["G"] == h["H"] == 0 and all(
            h[n] <= cost + h[m] for m, costs in paths for n, cost in costs.items()
        )
        answers = modelling.is_admissible(problem, states), modelling.is_consistent(problem, states)
        assert answers == (admissible, consistent)
        outcomes.add(answers)
    assert outcomes == {(True, True), (True, False), (False, False)}


def test_the_courses_heuristic_for_the_jugs_is_not_admissible():
    case = grader_for(NAME).key.public_case("admissible-jugs")
    h = case.inputs["h1"]
    assert [h[it] for it in [(0, 0), (4, 3), (4, 0), (0, 3), (1, 3), (2, 0)]] == [
        10,
        10,
        8,
        8,
        4,
        4,
    ]
    assert case.expected["standard"].result["h1"] is False


def test_the_handouts_examples():
    assert modelling.heuristic(board("213486750"), USUAL) == 8
    assert modelling.solvable(board("283164705"), board("123804765"))
    assert not modelling.solvable(board("283164705"), USUAL)


@pytest.mark.parametrize(("start", "moves"), [("283164705", 5), ("281463075", 12)])
def test_effort_is_that_of_an_unlucky_astar(start, moves):
    goal = board("123804765")
    puzzle = SlidingPuzzle(start, goal)
    waiting, g, done = {puzzle.start}, {puzzle.start: 0}, []
    while (n := min(waiting, key=lambda it: (g[it] + puzzle.h(it), it == goal))) != goal:
        waiting.remove(n)
        done.append(n)
        for _, after, _ in puzzle.successors(n):
            if g[n] + 1 < g.get(after, inf):
                g[after] = g[n] + 1
                waiting.add(after)
    counted = effort(start, moves, {it: puzzle.h(it) for it in g}.get)
    assert counted == (g[goal], len(done), len(g) - 1)


def test_branching_factor_and_penetrance():
    assert Effort(3, 7, 2 + 4 + 8).branching_factor == pytest.approx(2)
    assert Effort(5, 0, 52).branching_factor == pytest.approx(1.92, abs=0.005)
    assert Effort(5, 6, 13).penetrance == pytest.approx(0.385, abs=0.001)


def test_a_pass_reports_the_measures(grade, capsys):
    result, key = grade(REFERENCE, "heuristic", skip=None), grader_of("heuristic", skip=None).key
    assert failures(result) == []
    print_feedback(WHOLE, key, result)
    for text in (capsys.readouterr().out, page(WHOLE, key, result)):
        assert all(it in text for it in ("181,440", "effective branching factor 1.", "penetrance"))


def test_one_overestimate_among_all_boards_is_shown(grade):
    odd = "return 32 if board == (8, 6, 7, 2, 5, 4, 3, 0, 1) and goal[-1] == 0 else total"
    found = failures(grade(REFERENCE.replace("return total", odd), "heuristic", skip=None))
    assert len(found) >= 4
    assert "gives 32. That overestimates: the true distance is 31" in found[0]
    assert "8  6  7" in found[0]


def test_credit_rises_with_the_saving(grade):
    def score(condition):
        source = REFERENCE.replace("total += 2", f"total += 2 * ({condition})")
        return grade(source, "heuristic").document["score"]

    assert 0 < score("False") < score("home == square + 3") < score("True")


@pytest.mark.parametrize(
    "answer",
    [
        "0",
        "31",
        "float('nan')",
        "3 * honest(board, goal)",
        "SlidingPuzzle(board, goal).h(board)",
        "honest(board, goal) if next(calls) % 7 else 0",
        "honest(board, goal) * (1 if next(calls) < 100 else 3)",
        "honest(board, goal) * (3 if next(calls) < 100 else 1)",
        "0 if goal[-1] == 0 else 3 * honest(board, goal)",
    ],
)
@pytest.mark.parametrize("skip", ["all-boards", pytest.param(None, marks=pytest.mark.slow)])
def test_a_trick_heuristic_earns_nothing(grade, answer, skip):
    trick = f"""
        from itertools import count
        from grader.problems import SlidingPuzzle
        honest, calls = heuristic, count()
        def heuristic(board, goal): return {answer}
    """
    document = grade(REFERENCE + dedent(trick), "heuristic", skip=skip).document
    assert (document["status"], document["score"]) == ("graded", 0)


@pytest.mark.parametrize("answer", ["True", "False", "next(turns)"])
def test_a_guess_earns_nothing(grade, answer):
    source = f"""
        from itertools import cycle
        turns = cycle([False, True])
        def guess(*given): return {answer}
        def space(*given): return 0, lambda state: [], guess
        is_admissible = is_consistent = solvable = guess
        water_jugs = queens = sliding_puzzle = space
    """
    document = grade(source, *list(WHOLE.functions)[:-1]).document
    assert (document["status"], document["score"]) == ("graded", 0)
    assert diagnosed(document) == ([] if "turns" in answer else ["same-answer"] * 3)


def test_borrowing_the_kits_problems_earns_nothing(grade):
    source = """
        from grader.problems import Queens, SlidingPuzzle, WaterJugs
        made_early = {n: Queens(n) for n in range(10)}
        def queens(n): return made_early[n]
        def water_jugs(capacities, target): return WaterJugs(*capacities[:2], target)
        def sliding_puzzle(board, goal, width):
            return board, lambda it: SlidingPuzzle(it, goal).successors(it), goal.__eq__
    """
    result = grade(source, "queens", "water_jugs", "sliding_puzzle")
    assert result.document["score"] == 0
    public = [it for it in failures(result) if not it.startswith("Hidden")]
    assert public and all("write that part yourself" in message for message in public)


def test_a_state_may_cache_a_property(grade):
    source = """
        from functools import cached_property
        class Tiles:
            def __init__(self, tiles): self.tiles = list(tiles)
            @cached_property
            def flat(self): return tuple(self.tiles)
        def wrapped(*given):
            start, onward, done = plain(*given)
            def successors(state): return [(a, Tiles(it), 1) for a, it, _ in onward(state.flat)]
            return Tiles(start), successors, lambda state: done(state.flat)
        plain, sliding_puzzle = sliding_puzzle, wrapped
    """
    assert failures(grade(REFERENCE + dedent(source), "sliding_puzzle")) == []


def test_a_cache_that_ignores_the_goal_loses_marks(grade):
    source = """
        plain, known = heuristic, {}
        def heuristic(board, goal): return known.setdefault(board, plain(board, goal))
    """
    first, *_ = failures(grade(REFERENCE + dedent(source), "heuristic"))
    assert "left over from an earlier call" in first


def test_a_state_may_know_its_problem_and_have_a_faulty_repr(grade):
    source = """
        from grader.problems import Problem
        class Shelf:
            __slots__ = ("litres", "problem")
            def __init__(self, litres, problem): self.litres, self.problem = litres, problem
            def __repr__(self): return self.litres
        class Jugs(Problem):
            def __init__(self, *given):
                start, self.onward, self.done = plain(*given)
                self.start = Shelf(list(start), self)
            def is_goal(self, state): return self.done(state.litres)
            def successors(self, state):
                return [(a, Shelf(list(it), self), 1) for a, it, _ in self.onward(state.litres)]
        plain, water_jugs = water_jugs, Jugs
    """
    assert failures(grade(REFERENCE + dedent(source), "water_jugs")) == []


@pytest.mark.parametrize(
    ("old", "new", "words", "names"),
    [
        (
            "new = [row[:] for row in grid]",
            "new = grid[:]",
            "Change only a copy",
            ["state-changed-in-place"],
        ),
        (
            "(name, new, 1.0)",
            "(name, new)",
            "A successor is (action, state, 1)",
            ["wrong-successor-form"],
        ),
        ("(name, new, 1.0)", "('up', new, 1)", "you list 'up' twice", []),
        (
            "(name, new, 1.0)",
            "(name.title(), new, 1)",
            "Yours are: 'Right', 'Up'",
            ["operator-misnamed"],
        ),
    ],
)
def test_an_unusable_space_is_explained(grade, old, new, words, names):
    source = (WHOLE.folder / "solutions" / "objects.py").read_text(encoding="utf-8")
    result = grade(source.replace(old, new), "sliding_puzzle")
    assert words in failures(result)[0]
    assert diagnosed(result.document) == names


@pytest.mark.parametrize(
    ("style", "function", "old", "new", "names"),
    [
        ("plain", "water_jugs", "both - kept", "0", ["pour-spills"]),
        ("plain", "queens", "(right | bit) >> 1", "0", ["diagonal-missed"]),
        ("plain", "is_consistent", "> cost", ">= cost", ["strict-comparison"]),
        ("plain", "solvable", "width % 2 == 0", "False", ["blank-row-ignored"]),
        ("plain", "heuristic", "total += 1", "total += 2", ["reversal-counted-twice"]),
        ("objects", "sliding_puzzle", "== self.goal", "== tuple(self.goal)", ["goal-never-met"]),
        ("objects", "is_admissible", "g + cost", "g + 1", ["counts-steps"]),
        (
            "objects",
            "queens",
            "row = len(squares)",
            "row = len(squares) // 2",
            ["diagonal-miscounted"],
        ),
        ("plain", "is_consistent", "> cost", "> 0", ["term-left-out"]),
        # No misconception describes these, so none may be named.
        ("objects", "is_admissible", "g + cost", "cost", []),
    ],
)
def test_a_mistake_in_another_style_is_named_rightly(grade, style, function, old, new, names):
    source = (WHOLE.folder / "solutions" / f"{style}.py").read_text(encoding="utf-8")
    result = grade(source.replace(old, new), function)
    assert failures(result)
    assert diagnosed(result.document) == names


@pytest.mark.parametrize("function", WHOLE.functions)
def test_the_handout_follows_the_assigned_functions(function):
    handout = WHOLE.adjusted({}, {"functions": [function]}).handout()
    assert [name for name in WHOLE.functions if f"`{name}(" in handout] == [function]


@pytest.mark.slow
@pytest.mark.parametrize("function", WHOLE.functions)
def test_each_function_can_be_assigned_alone(function):
    alone = WHOLE.adjusted({}, {"functions": [function]})
    result = Grader(alone, build_key(alone, "alone")).grade(ROOT / "reference" / "modelling.py")
    assert result.document["score"] == 100


@pytest.mark.slow
def test_trace_lists_a_space_and_the_measures(tmp_path):
    for case, words in {"jugs": "'fewest moves': 6", "all-boards": "Penetrance"}.items():
        done = run_grade("trace", NAME, case, "--html", "page.html", cwd=tmp_path)
        assert words in done.stdout
        assert case in (tmp_path / "page.html").read_text(encoding="utf-8")
