"""Blind mutation: a changed right solution may keep full marks only if it is still right.

Whether it is still right is decided on thousands of other graphs, which no suite has seen.
"""

import ast
import copy
import signal
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from support import grader_for

from assignments.common import draw
from grader.errors import KitError
from grader.grading.verify import right_styles
from grader.judging.suite import Suite, choose_reading
from grader.keys.build import benches
from grader.keys.variants import Reference, Variant
from grader.recording.watch import Stop

SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
DROPPABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.If, ast.For, ast.Return, ast.Continue)


def replacements(node):
    for other in SWAPS.get(type(node), []):
        yield other()
    if isinstance(node, DROPPABLE):
        yield ast.Pass()
    if isinstance(node, ast.Continue):
        yield ast.Break()
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))


def mutants(source):
    """Each mutant's source, with its changed line."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    for parent in list(ast.walk(tree)):
        for name, value in list(ast.iter_fields(parent)):
            for index, child in enumerate(value if isinstance(value, list) else [value]):
                for new in replacements(child):
                    changed = copy.copy(value) if isinstance(value, list) else [value]
                    changed[index] = new
                    setattr(parent, name, changed if isinstance(value, list) else new)
                    text = ast.unparse(tree)
                    setattr(parent, name, value)
                    pairs = zip(original, [*text.splitlines(), ""], strict=False)
                    yield text, next(f"{a.strip()} => {b.strip()}" for a, b in pairs if a != b)


@cache
def unseen_cases(name, function):
    """Fair cases from a generator that knows nothing of the suite's families."""
    grader, random = grader_for(name), Random(1)
    model, bench, cases = grader.key.cases_of(function)[0], benches(grader.assignment)[function], []
    while len(cases) < 2000:
        if "boards" in model.inputs:
            puzzle = draw.scrambled(random, random.randrange(60), random.randint(2, 5))
            inputs, facts = {"boards": [(puzzle.start, puzzle.goal)]}, {"distances": [0]}
        else:
            problem = draw.random_graph(
                random,
                nodes=random.randint(4, 10),
                extra=random.uniform(0, 2),
                goals=random.randint(0, 2),
                costs=random.choice([draw.WHOLE, draw.FRACTIONS]),
                two_way=random.random(),
                loops=random.randint(0, 1),
            )
            dead_ends = random.sample(problem.states()[1:], random.randint(0, 2))
            problem = draw.with_h(random, draw.changed(problem, dead_ends=dead_ends), 2)
            priority = random.choice(["g", "h", "g + h", "h - g"])
            drawn = {"problem": problem, "bound": random.randint(1, 5), "priority": priority}
            inputs, facts = {key: drawn[key] for key in model.inputs}, {"best": None}
        case = bench.solve(replace(model, name=str(len(cases)), inputs=inputs, facts=facts))
        if not bench.objection(case):
            cases.append(case)
    return cases


@pytest.fixture
def patience():
    """Mutants run in this process, so one that blocks is interrupted."""

    def stop(*_):
        raise Stop("wall")

    previous = signal.signal(signal.SIGALRM, stop)
    yield lambda: signal.setitimer(signal.ITIMER_REAL, 3)
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, previous)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="needs SIGALRM")
@pytest.mark.parametrize("name", [f"assignment{number}" for number in range(1, 6)])
def test_no_wrong_mutant_survives(name, patience):
    grader = grader_for(name)
    reference, suite = Reference(grader.assignment), Suite(grader.assignment)
    sources = {file.stem: file.read_text("utf-8") for file in right_styles(grader.assignment)}

    def run(variant, case):
        patience()
        outcome = variant.run(case)
        signal.setitimer(signal.ITIMER_REAL, 0)
        return outcome

    def is_right(source, function, cases):
        variant, runs = Variant.of_source(source, function, reference.driver(function)), {}
        for case in cases:
            runs[case.name] = run(variant, case)
            if not runs[case.name].returned:
                return False
        reading = choose_reading(cases, runs)
        return all(v.passed for case in cases for v in suite.judge(case, runs[case.name], reading))

    def passes(source, cases_of):
        try:
            return all(is_right(source, it, cases_of(it)) for it in grader.assignment.functions)
        except (KitError, NameError, KeyError, TypeError):  # it does not even load
            return False

    total, survivors, wrong = 0, 0, []
    for style, source in (sources | {"reference": reference.source}).items():
        assert passes(source, grader.key.cases_of)
        assert passes(source, lambda function: unseen_cases(name, function))
        for mutant, change in mutants(source):
            total += 1
            if passes(mutant, grader.key.cases_of):
                survivors += 1
                if not passes(mutant, lambda function: unseen_cases(name, function)):
                    wrong.append(f"{style}: {change}")
    print(f"\n{name}: {total} mutants, {survivors} kept full marks, {len(wrong)} of them wrongly")
    assert not wrong, "\n".join(wrong)
