"""Diagnosis on model-labelled wrong solutions, written from the handouts alone."""

import tomllib

import pytest
from support import ROOT, diagnosed, grade_source

CORE = [f"assignment{number}" for number in range(1, 6)]


def wrong_solutions(name):
    corpus = tomllib.loads((ROOT / "tests" / "corpus" / f"{name}.toml").read_text(encoding="utf-8"))
    for entry in corpus["wrong"]:
        file = ROOT / "assignments" / name / "solutions" / f"{entry['style']}.py"
        source = file.read_text(encoding="utf-8")
        for old, new in entry["edits"]:
            assert source.count(old) == 1
            source = source.replace(old, new)
        yield entry, source


def measure(name, seed, every=1):
    """Each entry with its score and diagnoses."""
    for entry, source in list(wrong_solutions(name))[::every]:
        document = grade_source(name, source, seed).document
        yield entry, document["score"], diagnosed(document)


def check(results):
    assert [entry for entry, score, _ in results if score == 100] == []
    assert [(entry, ids) for entry, _, ids in results if not set(ids) <= set(entry["labels"])] == []
    labelled = [(entry, ids) for entry, _, ids in results if entry["labels"]]
    named = [entry for entry, ids in labelled if ids]
    whole = [entry for entry, ids in labelled if set(ids) == set(entry["labels"])]
    print(f"\nof {len(labelled)} labelled: first diagnosis right {len(named)}, all {len(whole)}")
    assert len(named) >= 0.95 * len(labelled)


def test_a_sample_of_wrong_solutions_is_named():
    check([result for name in CORE for result in measure(name, None, every=4)])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [None, "1", "2"])
def test_wrong_solutions_lose_marks_and_are_named(seed):
    check([result for name in CORE for result in measure(name, seed)])
