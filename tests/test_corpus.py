"""Diagnosis on model-labelled wrong solutions, written from the handouts alone."""

import pytest
from support import ROOT, diagnosed, edited, grade_source, grader_for, wrong_solutions

from grader.report.findings import findings

CORE = [f"assignment{number}" for number in range(1, 6)]
CORPORA = ["first", "second"]


def measure(corpus, seed, every=1):
    """Each entry with its score and diagnoses."""
    for name in CORE:
        for entry, source in list(wrong_solutions(corpus, name))[::every]:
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


@pytest.mark.parametrize("name", CORE)
def test_the_second_corpus_right_solutions_get_full_marks(name):
    files = (ROOT / "tests" / "corpus" / "second" / name).glob("*.py")
    documents = [grade_source(name, file.read_text("utf-8")).document for file in files]
    assert [(it["score"], it["diagnoses"]) for it in documents] == [(100, [])] * 3


def test_a_sample_of_wrong_solutions_is_named():
    check([result for corpus in CORPORA for result in measure(corpus, None, every=10)])


@pytest.mark.parametrize(
    ("name", "removed", "mistake"),
    [
        ("assignment2", "self.g = via.g + cost", "g-not-updated"),
        ("assignment5", "g = node.g + cost", "step-cost-as-g"),
    ],
)
def test_what_follows_from_a_wrong_g_is_not_named_as_another_mistake(name, removed, mistake):
    [source] = (
        source
        for entry, source in wrong_solutions("second", name)
        if entry["labels"] == [mistake] and entry["edits"][0][0].strip() == removed
    )
    assert diagnosed(grade_source(name, source).document) == [mistake]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [None, "1", "2"])
@pytest.mark.parametrize("corpus", CORPORA)
def test_wrong_solutions_lose_marks_and_are_named(corpus, seed):
    check(list(measure(corpus, seed)))


@pytest.mark.parametrize(
    "corpus",
    [
        pytest.param("third", marks=pytest.mark.slow),
        pytest.param("fourth", marks=pytest.mark.lengthy),
    ],
)
def test_nine_in_ten_mistakes_in_the_later_assignments_are_named(corpus):
    total = named = 0
    for name in (f"assignment{number}" for number in range(6, 11)):
        for right in (ROOT / "tests" / "corpus" / corpus / name).glob("*.py"):
            assert grade_source(name, right.read_text("utf-8")).document["score"] == 100
        for entry, source in wrong_solutions(corpus, name):
            document = grade_source(name, source).document
            assert document["score"] < 100, entry["what"]
            total += bool(entry["labels"])
            named += bool(set(diagnosed(document)) & set(entry["labels"]))
    print(f"\nof {total} labelled: named {named}")
    assert named >= 0.9 * total


@pytest.mark.lengthy
@pytest.mark.parametrize("name", [f"assignment{number}" for number in range(1, 8)])
def test_mending_the_first_finding_again_and_again_reaches_full_marks(name):
    """A finding can be followed if mending one of the faults changes what it says, or its cost."""

    def first_finding(right, faults):
        result = grade_source(name, edited(right, [it for one in faults for it in one["edits"]]))
        found = findings(grader_for(name).key, result)
        assert bool(found) == (result.document["score"] < 100)
        return [(it.title, it.evidence, it.points) for it in found[:1]]

    rounds = named = 0
    for entry, right in wrong_solutions("several", name):
        faults = entry["faults"]
        while said := first_finding(right, faults):
            assert "differs from the handout" not in said[0][0]
            fewer = ([it for it in faults if it is not one] for one in faults)
            faults = next(it for it in fewer if first_finding(right, it) != said)
            rounds, named = rounds + 1, named + (not said[0][0].endswith("."))
    print(f"\n{name}: {rounds} rounds, {named} of them with a name")
    assert rounds >= 10
