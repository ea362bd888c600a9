"""Seeded fuzzing of what crosses from the student's process, and the report's false passes."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, grader_for

from grader.course.course import Course
from grader.judging.judge import read_report
from grader.judging.suite import Suite
from grader.model.passes import steps_of
from grader.model.run import Run
from grader.model.values import decode, encode
from grader.model.verdict import BLIND, Verdict
from grader.recording.tables import Entries, Unreadable

TAGS = st.sampled_from(["tuple", "set", "dict", "float", "opaque", "portable", "OPEN", "parent"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from("SAG") | TAGS
any_json = st.recursive(
    scalars,
    lambda it: st.lists(it, max_size=3) | st.dictionaries(TAGS, it, max_size=2),
    max_leaves=8,
)
hashable = st.recursive(st.integers(-9, 9) | st.text(max_size=3), lambda it: st.tuples(it, it))
plain = st.recursive(
    hashable | st.none() | st.floats(allow_nan=False) | st.frozensets(hashable),
    lambda it: st.lists(it) | st.tuples(it) | st.dictionaries(hashable, it),
    max_leaves=8,
)


@given(plain)
def test_values_survive_strict_json(value):
    assert decode(json.loads(json.dumps(encode(value), allow_nan=False))) == value


@pytest.mark.parametrize("odd", [2, 0.5, 1e300, float("inf"), float("nan"), 10**100, True, (1,)])
def test_a_long_list_of_numbers_is_encoded_as_a_short_one_is(odd):
    sent = json.dumps(encode([odd, 1] * 100), allow_nan=False)
    assert sent == json.dumps(encode([odd, 1]) * 100)
    assert repr(decode(json.loads(sent))) == repr(decode(encode([odd, 1])) * 100)


@pytest.mark.parametrize("count", [1, 200])
def test_a_huge_number_is_refused_in_a_list_of_any_length(count):
    with pytest.raises(ValueError, match="not an encoded value"):
        decode([1] * count + [10**100])


def test_a_student_cannot_have_the_grader_build_an_object():
    with pytest.raises(ValueError, match="not an encoded value"):
        decode({"portable": ["os", "getcwd", {"dict": []}]})


@pytest.mark.parametrize("name", Course(ROOT).folders())
def test_a_forged_run_is_refused_or_judged(name):
    grader = grader_for(name)
    suite = Suite(grader.assignment)
    cases = [case for case in grader.key.cases if not case.hidden and case.time_factor == 1]

    @given(
        st.integers(0, len(cases) - 1), st.sampled_from(list(Run.__dataclass_fields__)), any_json
    )
    def check(number, part, value):
        case = cases[number]
        reading, expected = next(iter(case.expected.items()))
        try:
            run = Run.from_json(expected.data | {part: value})
        except ValueError:
            return
        for verdict in suite.judge(case, run, reading):
            assert verdict.passed != bool(verdict.message.encode("utf-8"))
        steps = steps_of(run, case.problem, grader.assignment.functions[case.function].pointers)
        assert len(steps) >= len(run.tables)

    check()


@given(plain | any_json)
def test_any_table_is_read_as_known_states_or_explained(container):
    entries = Entries()
    entries.labels, entries.start = {"S": "S", "A": "A", (1, 1): "(1 1)"}, "S"
    with suppress(Unreadable):
        assert set(entries.table("OPEN", container)) <= {"S", "A", "(1 1)"}


def test_a_pass_in_the_report_needs_positive_evidence():
    def entry(name, sign, outcome, **stages):
        metadata = {"test": name, "verdict": Verdict(sign).to_json()}
        return {"outcome": outcome, "metadata": metadata, **stages}

    tests = [
        entry("passed", "", "passed", call={"outcome": "passed"}),
        entry("interrupted", "", "passed"),
        entry("broken afterwards", "", "error", call={"outcome": "passed"}),
        entry("failed", BLIND, "failed", call={"outcome": "failed"}),
        {"outcome": "passed", "call": {"outcome": "passed"}},
    ]
    verdicts = read_report({"tests": tests})
    assert {name: it.passed for name, it in verdicts.items()} == {"passed": True, "failed": False}
