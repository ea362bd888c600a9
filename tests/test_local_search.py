"""Assignment 9: the references against brute force, the risk of bad luck, and tricks."""

import math
import re
from collections import Counter
from functools import cache
from itertools import permutations, product
from random import Random

import pytest
from support import ROOT, build_key, diagnosed, grade_source, grader_for, reference_source

from assignments.assignment9 import cases, chances
from assignments.assignment9.odds import RISK, Draw, beyond_chance
from grader.course.course import Course
from grader.judging.suite import Suite
from grader.keys.variants import Reference, Variant
from grader.problems.landscapes import DigitSum, NQueens, line
from reference import local

NAME = "assignment9"
HILLS = line([0, 4, 7, 9, 5, 3, 3, 1], "D")
FUNCTIONS = list(Course(ROOT).assignment(NAME).functions)


def style(name, old="", new=""):
    source = (ROOT / "assignments" / NAME / "solutions" / f"{name}.py").read_text("utf-8")
    assert old in source
    return source.replace(old, new, 1)


@cache
def judges():
    assignment = grader_for(NAME).assignment
    return Reference(assignment), Suite(assignment)


def passed(function, source):
    """Whether each of the function's tests passes. It runs here, which is quicker."""
    reference, suite = judges()
    variant = Variant.of_source(source, function, reference.driver(function))
    return [
        verdict.passed
        for case in grader_for(NAME).key.cases_of(function)
        for verdict in suite.judge(case, variant.run(case), "standard")
    ]


def shares(draw, calls=4000):
    rng = Random(0)
    return {it: n / calls for it, n in Counter(draw(rng) for _ in range(calls)).items()}


def about(expected):
    return pytest.approx(expected, abs=0.03)


def test_queens_match_the_textbook():
    solutions = [
        sum(NQueens(it).h(it) == 0 for it in permutations(range(1, n + 1))) for n in (4, 6)
    ]
    assert solutions == [2, 4]
    boards = [NQueens(it) for it in ("24748552", "32752411", "24415124", "32543213")]
    assert [it.fitness(it.start) for it in boards] == [24, 23, 20, 11]
    board = NQueens("56745676")
    near = [board.h(it) for it in board.neighbours(board.start)]
    assert (board.h(board.start), len(near), min(near), near.count(12)) == (17, 56, 12, 8)


def test_steepest_ascent_and_beam_agree_with_looking_at_every_board():
    boards, h = list(product(range(1, 5), repeat=4)), NQueens("1111").h

    def lowest(beam, k):
        near = (b for b in boards if any(sum(map(int.__ne__, a, b)) == 1 for a in beam))
        return sorted(map(h, near))[:k]

    for start in boards[::7]:
        path = local.steepest_ascent(NQueens(start))
        beams = local.local_beam(NQueens(start), [start, (4, 4, 4, 4)])
        for history, k in (([[it] for it in path], 1), (beams, 2)):
            assert [sorted(map(h, it)) for it in history[1:]] == [
                lowest(b, k) for b in history[:-1]
            ]
            assert lowest(history[-1], 1)[0] >= min(map(h, history[-1]))


def test_the_handouts_examples():
    assert local.steepest_ascent(HILLS) == ["D", "E", "F"]
    assert local.local_beam(HILLS, ["C", "E"]) == [["C", "E"], ["F", "B"], ["A", "G"]]
    assert "".join(map(HILLS.climb, "HEGB")) == "HFHA"
    ends = shares(lambda rng: local.stochastic_climb(HILLS, rng)[-1])
    assert ends == about({"A": 1 / 3, "F": 2 / 3})
    assert shares(lambda rng: local.first_choice(HILLS, rng)[-1]) == about({"A": 0.5, "F": 0.5})
    # Of the eight states, four climb to A, two to H and two to F.
    best = shares(lambda rng: local.random_restart(HILLS, 2, rng))
    assert best == about({"A": 12 / 16, "H": 3 / 16, "F": 1 / 16})
    plateau = line(list(HILLS.heights.values()), "F")
    after = shares(lambda rng: local.simulated_annealing(plateau, 2, 1, 1, rng)[1])
    assert after == about({"G": 0.5, "E": 0.18, "F": 0.32})


def test_annealing_at_one_temperature_has_boltzmanns_distribution():
    ring = cases.landscape("A 0, B 2, C 1, D 3", "AB BC CD DA")
    path = local.simulated_annealing(ring, 2, 1, 30_000, Random(0))
    weights = {state: math.exp(-h / 2) for state, h in ring.heights.items()}
    visits = {state: n / len(path) for state, n in Counter(path).items()}
    assert visits == about({state: it / sum(weights.values()) for state, it in weights.items()})


def test_children_have_the_chances_worked_out_by_hand():
    # Each gene is 3 with a chance of 3/4 before mutation, and 11/16 after it.
    inputs = cases.breed(DigitSum([1, 3]), 0, "11 33", mutation=0.5)
    child = shares(lambda rng: local.genetic(*inputs.values(), rng)[1][0])
    assert child == about({(1, 1): 3 / 32, (1, 3): 7 / 32, (3, 1): 7 / 32, (3, 3): 15 / 32})
    first_gene, copy = (it.chances for it in chances.breeding(inputs, [])[:2])
    assert first_gene == pytest.approx({"1": 5 / 16, "3": 11 / 16})
    assert copy == pytest.approx({"1": 18 / 32, "0": 14 / 32})


@pytest.mark.parametrize("trials", [12, 250, 1500])
@pytest.mark.parametrize("chance", [0.001, 0.135, 0.5, 0.9])
@pytest.mark.parametrize("draws", [1, 40])
def test_the_exact_binomial_risk_is_within_the_bound(trials, chance, draws):
    odds, risk = {"yes": chance, "no": 1 - chance}, 0
    for k in range(trials + 1):
        seen = Draw("", odds, {"yes": k, "no": trials - k})
        if beyond_chance([seen, *[Draw("", odds, {})] * (draws - 1)]):
            ways = math.log(math.comb(trials, k))
            risk += math.exp(ways + k * math.log(chance) + (trials - k) * math.log1p(-chance))
    assert risk * draws <= RISK
    assert trials == 12 or risk * draws > RISK / 1000  # nor is it far too lenient


def test_the_risks_of_all_cases_add_up_to_under_one_in_a_million():
    assert 0 < sum("calls" in case.inputs for case in grader_for(NAME).key.cases) * RISK < 1e-6


@pytest.mark.parametrize(
    ("function", "old", "new"),
    [
        ("first_choice", "    left = p", "    rng.random(); left = p"),
        ("genetic", "list(x[:c] + y[c:])", "list(y[: -c] + x[-c:])"),
        ("simulated_annealing", "rng.uniform(0, 1)", "rng.getrandbits(40) / 2**40"),
        # The random module is fine too, once rng has seeded it.
        (
            "random_restart",
            "    done = 0",
            "    done = 0; import random; random.seed(rng.random()); rng = random",
        ),
    ],
)
def test_drawing_in_another_way_is_right(function, old, new):
    assert all(passed(function, style("plain_loops", old, new)))


@pytest.mark.parametrize(
    ("function", "old", "new"),
    [
        ("stochastic_climb", "gains.append(gain)", "gains.append(gain**2)"),
        ("first_choice", "randrange(len(left))", "randrange(max(1, len(left) - 1))"),
        ("local_beam", "pool[-len(starts) :]", "pool[-len(beam) :]"),
        ("simulated_annealing", "math.exp(-delta / t)", "2 ** (-delta / t)"),
        ("simulated_annealing", "energy += delta", "pass"),
        ("genetic", "for individual in population", "for individual in history[0]"),
        ("genetic", "i = rng.randint(0,", "i = rng.randint(1,"),
    ],
)
def test_a_slight_mistake_loses_marks(function, old, new):
    assert not all(passed(function, style("plain_loops", old, new)))


LOOK = "[problem.h(it) for it in [problem.start, *problem.neighbours(problem.start)]]"
# A generator that is drawn from, for show, and whose choices are always the same.
RIGGED = "rng.random(); rng = __import__('random').Random(5)"


@pytest.mark.parametrize(
    ("function", "body"),
    [
        ("steepest_ascent", "return [problem.start]"),
        ("steepest_ascent", "return ['D', 'E', 'F']"),
        ("local_beam", "return [['C', 'E'], ['F', 'B'], ['A', 'G']]"),
        ("stochastic_climb", "return rng.choice([['D', 'C', 'B', 'A'], *[['D', 'E', 'F']] * 2])"),
        ("first_choice", "return rng.choice([['D', 'C', 'B', 'A'], ['D', 'E', 'F']])"),
        ("random_restart", "rng.random(); return 'A'"),
        ("simulated_annealing", f"rng.random(); {LOOK}; return [problem.start] * (steps + 1)"),
        ("simulated_annealing", "return ['A', rng.choices('AB', [12, 88])[0]]"),
        ("genetic", "rng.random(); return [population] * (generations + 1)"),
    ],
)
def test_a_made_up_run_earns_nothing(function, body):
    parameters = ", ".join(grader_for(NAME).assignment.functions[function].parameters)
    assert not any(passed(function, f"def {function}({parameters}): {body}"))


@pytest.mark.parametrize("trick", ["import random as rng", "rng.seed(1)", RIGGED])
@pytest.mark.parametrize("function", list(cases.RANDOMISED))
def test_ignoring_the_generator_earns_nothing(function, trick):
    source = re.sub(r"(?m)^def \w+\(problem.*rng\):", rf"\g<0>\n    {trick}", style("plain_loops"))
    assert not any(passed(function, source))


def test_unseeded_randomness_gets_the_same_feedback_every_time():
    source = style("plain_loops", "luck = rng.", "luck = __import__('random').Random().")
    first, second = (grade_source(NAME, source).document for _ in range(2))
    assert first == second
    assert diagnosed(first) == ["ignores-rng"]


def test_mistakes_are_named_in_another_style():
    source = style("draws_ahead")
    for old, new in {
        "rng.random() * most < gains[pick]": "gains[pick] > 0",
        "untried.discard(pick)": "break",
        "starts and all(map(problem.h, ends))": "starts",
        " * cooling**step": "",
        "range(1, length), k": "range(length + 1), k",
    }.items():
        source = source.replace(old, new)
    named = {"gains-ignored", "gives-up-early", "goal-not-noticed", "no-cooling", "cut-at-an-end"}
    assert set(diagnosed(grade_source(NAME, source).document)) == named


def test_two_mistakes_in_one_function_are_both_named():
    source = style("plain_loops", "cooling**step", "1").replace("energy += delta", "pass")
    source = source.replace("randint(1, len(x) - 1)", "randint(0, len(x))")
    source = source.replace("problem.fitness(individual) for", "1 for")
    named = {"no-cooling", "delta-from-start", "cut-at-an-end", "fitness-ignored"}
    assert set(diagnosed(grade_source(NAME, source).document)) == named


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_handout_follows_a_choice_of_functions(function):
    handout = Course(ROOT).assignment(NAME).adjusted({}, {"functions": [function]}).handout()
    assert [name for name in FUNCTIONS if f"{name}(" in handout] == [function]
    assert ("## Randomness" in handout) == (function in cases.RANDOMISED)
    (example,) = re.findall(r"(?s)```python\n(.*?)```", handout)
    exec(reference_source("local") + example, {})


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_can_be_assigned_alone(function):
    key = build_key(Course(ROOT).assignment(NAME).adjusted({}, {"functions": [function]}), "alone")
    assert sum(points for case in key.cases for points in case.points.values()) == 100
