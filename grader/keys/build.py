"""Building an answer key. This is the only step that reads the reference."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import chain, compress, count
from pathlib import Path
from random import Random
from typing import NamedTuple

from grader.cases import Family, Options, Public
from grader.course.assignment import Assignment
from grader.course.seeds import fingerprint
from grader.course.staff import STAFF_MODULE, read_module, staff_code
from grader.errors import KitError
from grader.judging.likeness import OBSERVED, name_misconceptions
from grader.judging.suite import Suite
from grader.judging.textbooks import gist
from grader.keys.bench import MAX_DIAGNOSED_BUDGET, Bench
from grader.keys.severity import MIN_HIDDEN_EXPOSURES, with_due_losses
from grader.keys.variants import Reference, Variant
from grader.messages import _
from grader.misconceptions import Model
from grader.model.case import Case, Inputs
from grader.model.key import Hypothesis, Key, Lesson, Version
from grader.model.points import share_out
from grader.model.questions import can_practise, slips
from grader.model.run import Run
from grader.problems.base import Portable

MAX_DRAWS = 20_000
REDRAWS = 25
Slot = tuple[Public | Family, str]  # what a case is made from, and its name
Tell = Callable[[float], None]  # hears what share of the work is done


def benches(assignment: Assignment) -> dict[str, Bench]:
    """A bench for each assigned function."""
    file = assignment.folder / "misconceptions.py"
    models = {}
    if file.exists():
        if "models" not in (names := read_module(file)):
            raise KitError(
                _("{file} should define models(switches), which returns a list of Model", file=file)
            )
        with staff_code(file):
            models = {model.function: model for model in names["models"](assignment.switches)}
    if unknown := set(models) - set(Assignment.read(assignment.folder).functions):
        raise KitError(
            _(
                "{file}: a Model names no function of the assignment: {unknown}",
                file=file,
                unknown=min(unknown),
            )
        )
    reference, suite = Reference(assignment), Suite(assignment)
    return {
        name: Bench(reference, suite, models.get(name, Model(name)))
        for name in assignment.functions
    }


class Part(NamedTuple):
    """One function's share of a key. No part depends on another."""

    key: Key  # its cases have no points yet
    weights: list[float]
    places: list[int]  # among all the assignment's cases


class Builder:
    def __init__(self, assignment: Assignment, seed: str, digest: str = "") -> None:
        self._assignment, self._seed, self._digest = assignment, seed, digest
        # Cases are chosen and proved with every aspect, so a course that waives one gets the same.
        self._whole = assignment.with_every_aspect()
        self._benches = benches(self._whole)
        with staff_code(*_case_files(assignment)):
            self._slots = list(_slots(self._whole))

    def part(self, name: str, tell: Tell) -> Part:
        assignment, bench = self._assignment, self._benches[name]
        slots = {place: it for place, it in enumerate(self._slots) if it[0].function == name}
        with staff_code(*_case_files(assignment)):
            cases = _cases(self._whole, bench, list(slots.values()), self._seed, tell)
        key, model = self._key(cases), bench.model
        key.lessons[name] = {
            it.id: Lesson(it.title, it.hint, it.step, it.severity) for it in model.misconceptions
        }
        weighed = bench.hypotheses(cases)
        _audit(f"{assignment.name}, {name}", weighed, bench)
        marked = [it in assignment.functions[name].points for case in cases for it in case.points]
        rows = {(it.ids, tuple(compress(it.signs, marked))): None for it, _ in weighed}
        key.hypotheses[name] = [Hypothesis(ids, list(signs)) for ids, signs in rows]
        if model.rules:
            key.rules[name] = model.rules
        if model.textbooks:
            key.textbooks[name] = {
                book: Version(
                    [gist(cases, _runs(bench.variant(form), cases)) for form in it.forms],
                    list(it.departures),
                )
                for book, it in model.textbooks.items()
            }
        on_paper = {it.id for it in model.misconceptions if it.on_paper}
        for case in filter(can_practise, cases):
            forms = (it for it in bench.forms() if it[0] in on_paper)
            exact = case.problem is not None
            wrong = ((name, reading, it.run(case, exact=exact)) for name, reading, it in forms)
            key.slips[case.name] = slips(case, wrong)
        return Part(key, [options.weight for options, _name in slots.values()], list(slots))

    def joined(self, parts: Sequence[Part]) -> Key:
        each = (zip(it.places, it.key.cases, it.weights, strict=True) for it in parts)
        weighted = [(case, weight) for _place, case, weight in sorted(chain(*each))]
        key = self._key(_with_points(self._assignment, weighted))
        for name in ("lessons", "hypotheses", "rules", "textbooks", "slips"):
            for part in parts:
                getattr(key, name).update(getattr(part.key, name))
        return key

    def _key(self, cases: list[Case]) -> Key:
        return Key(self._assignment.name, self._digest, fingerprint(self._seed), cases, {}, {})


def _runs(variant: Variant, cases: list[Case]) -> dict[str, Run]:
    return {case.name: variant.run(case) for case in cases}


def _case_files(assignment: Assignment) -> list[Path]:
    return list(
        filter(None, [assignment.folder / "cases.py", assignment.problem, assignment.extra_cases])
    )


def _slots(assignment: Assignment) -> Iterator[Slot]:
    """Of the assigned functions, in the order in which they were declared."""
    modules = [read_module(file) for file in _case_files(assignment) if file != assignment.problem]
    if assignment.problem:
        own = import_module("assignments.common.own_problem")
        modules.insert(1, own.cases(assignment, modules[0]))
    declared = [it for part in ("PUBLIC", "HIDDEN") for m in modules for it in m.get(part, [])]
    every_function = list(Assignment.read(assignment.folder).functions)
    numbers, names = count(1), set[str]()
    for options in declared:
        if not isinstance(options, Public | Family):
            raise KitError(
                _(
                    "{assignment}: the case {options} is no Public and no Family",
                    assignment=assignment.name,
                    options=repr(options),
                )
            )
        options = replace(options, function=options.function or every_function[0])
        if options.function not in every_function:
            raise KitError(
                _(
                    "{assignment}: a case names no function of it: {function}",
                    assignment=assignment.name,
                    function=options.function,
                )
            )
        if options.function not in assignment.functions:
            continue
        for _draw in range(options.count if isinstance(options, Family) else 1):
            name = options.name if isinstance(options, Public) else f"hidden-{next(numbers)}"
            if name in names:
                raise KitError(
                    _(
                        "{assignment}: two cases are named {case}",
                        assignment=assignment.name,
                        case=repr(name),
                    )
                )
            names.add(name)
            yield options, name


def _cases(
    assignment: Assignment, bench: Bench, slots: list[Slot], seed: str, tell: Tell
) -> list[Case]:
    """One function's."""
    cases: list[tuple[Case, float]] = []
    seen: set[str] = set()
    sources: dict[str, tuple[Family, Random]] = {}
    randoms: dict[int, Random] = {}
    for done, (options, name) in enumerate(slots):
        tell(done / len(slots) / 2)  # trying the misconceptions on them takes about as long
        if isinstance(options, Public):
            case = bench.solve(_draft(assignment, options, name, options.inputs))
            if objection := bench.objection(case):
                raise KitError(f"{assignment.name}, case {case.name}: {objection}")
            cases.append((bench.with_exact_runs(case), options.weight))
            continue
        fresh = Random(f"{seed}/{assignment.name}/{options.function}/{options.kind}")
        sources[name] = options, randoms.setdefault(id(options), fresh)
        found = _search(assignment, bench, options, name, sources[name][1], seen)
        if isinstance(found, str):
            raise KitError(
                _(
                    "{assignment}: found no case of {kind}; {found}",
                    assignment=assignment.name,
                    kind=repr(options.kind),
                    found=found,
                )
            )
        cases.append((found, options.weight))
    tell(0.5)

    def redraw(old: Case, wanted: Callable[[Case], bool]) -> Case | None:
        family, random = sources[old.name]
        if "seed" in old.inputs:  # choosing among seeds would bias the odds that it is judged by
            return None
        found = _search(assignment, bench, family, old.name, random, seen, wanted, REDRAWS)
        return found if isinstance(found, Case) else None

    # By the points as they were written, so that a course's own weights change no case.
    written = Assignment.read(assignment.folder)
    functions = {name: written.functions[name] for name in assignment.functions}
    priced = _with_points(replace(written, functions=functions), cases, bench.model.function)
    return with_due_losses(bench, priced, redraw)


def _draft(assignment: Assignment, options: Options, name: str, inputs: Inputs) -> Case:
    assert isinstance(options, Public | Family)
    known = assignment.functions[options.function].points
    if unknown := [aspect for aspect in options.aspects if aspect not in known]:
        raise KitError(
            _(
                "{assignment}, case {name}: no points for the aspect {unknown}",
                assignment=assignment.name,
                name=name,
                unknown=repr(unknown[0]),
            )
        )
    if not isinstance(inputs, dict):
        raise KitError(
            _(
                "{assignment}, case {name}: the inputs should be a dict, by parameter",
                assignment=assignment.name,
                name=name,
            )
        )
    for kind in map(type, inputs.values()):
        if issubclass(kind, Portable) and kind.__module__.startswith(STAFF_MODULE):
            raise KitError(
                _(
                    "{assignment}, case {name}: the student's process cannot import {kind}; give "
                    "plain data, and build the problem from it in driver.py",
                    assignment=assignment.name,
                    name=name,
                    kind=kind.__name__,
                )
            )
    switches = {"switches": assignment.switches} if assignment.switches else {}
    return Case(
        name,
        options.kind,
        options.function,
        hidden=isinstance(options, Family),
        inputs=inputs,
        before=options.earlier(inputs) if options.earlier else None,
        facts=(options.study(inputs) if options.study else {}) | switches,
        time_factor=options.time_factor,
        points=dict.fromkeys(options.aspects or known, 0),
    )


def _search(
    assignment: Assignment,
    bench: Bench,
    family: Family,
    name: str,
    random: Random,
    seen: set[str],
    wanted: Callable[[Case], bool] = lambda case: True,
    draws: int = 0,
) -> Case | str:
    """The first fit case that the family draws, or why there is none."""
    reason = _("no draw met its conditions")
    for _draw in range(draws or MAX_DRAWS):
        inputs = family.draw(random)
        if inputs is None:
            continue
        case = bench.solve(_draft(assignment, family, name, inputs))
        if family.where and not all(map(family.where, case.expected.values())):
            continue
        if family.exposes and case.budget > MAX_DIAGNOSED_BUDGET:
            continue
        if not wanted(case) or not bench.exposes(case, family.exposes, family.costs):
            continue
        if objection := bench.objection(case):
            reason = objection
        elif (text := f"{family.function} {inputs!r}") not in seen:
            seen.add(text)
            return case
    return reason


def _with_points(
    assignment: Assignment, weighted: list[tuple[Case, float]], only: str = ""
) -> list[Case]:
    shares: dict[tuple[str, str], float] = {}
    for (function, aspect, hidden), total in assignment.pools().items():
        if only not in ("", function):
            continue
        pool = {
            (case.name, aspect): weight
            for case, weight in weighted
            if (case.function, case.hidden) == (function, hidden) and aspect in case.points
        }
        if total and not pool:
            side = "hidden" if hidden else "public"
            raise KitError(
                _(
                    "{assignment}: no {side} case tests the {aspect} of {function}",
                    assignment=assignment.name,
                    side=side,
                    aspect=aspect,
                    function=function,
                )
            )
        shares |= share_out(total, pool) if pool else {}
    return [
        replace(
            case,
            points={it: shares[case.name, it] for it in case.points if (case.name, it) in shares},
        )
        for case, _ in weighted
    ]


def _audit(where: str, weighed: list[tuple[Hypothesis, list[Case]]], bench: Bench) -> None:
    """Fails loudly rather than give a weak suite. What step rules name, `grade verify` proves."""
    hypotheses = [hypothesis for hypothesis, _ in weighed]
    for hypothesis, failed in weighed:
        if len(hypothesis.ids) > 1:
            continue
        (name,), hidden = hypothesis.ids, sum(case.hidden for case in failed)
        if hidden < MIN_HIDDEN_EXPOSURES:
            raise KitError(
                _(
                    "{where}: {hidden} hidden cases expose {name}; add a family that does",
                    where=where,
                    hidden=hidden,
                    name=name,
                )
            )
        if hidden == len(failed):
            raise KitError(
                _("{where}: no public case shows {name}; add one that does", where=where, name=name)
            )
        if name in OBSERVED or bench.model.rules or name in bench.named_by_suite:
            continue
        if name_misconceptions(hypothesis.signs, hypotheses) != [name]:
            raise KitError(
                _(
                    "{where}: no case tells {name} apart from another misconception",
                    where=where,
                    name=name,
                )
            )
