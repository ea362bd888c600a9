"""Copies are told from honest transcriptions of one pseudocode."""

from random import Random

from support import ROOT

from benchmarks.disguises import disguised
from grader.copies.pairs import Source, similar_pairs

# Model-written, each in a style of its own.
FILES = sorted([*ROOT.glob("assignments/*/solutions/**/*.py"), *ROOT.glob("reference/[a-z]*.py")])
CODES = [file.read_text(encoding="utf-8") for file in FILES]
ONE, OTHER = (
    (ROOT / "assignments/assignment5/solutions" / name).read_text(encoding="utf-8")
    for name in ("min_of_list.py", "score_dicts.py")
)


def pairs(*sources, given=""):
    rest = [Source(str(n), code) for n, code in enumerate(CODES) if code not in (ONE, OTHER)]
    return [it for it in similar_pairs([*sources, *rest], given) if not it.a.isdigit()]


def test_a_disguised_copy_is_paired_with_its_original_and_the_lines_are_shown():
    copy = disguised(ONE, {"astar"}, Random(0))
    assert "open_list" not in copy
    first = pairs(Source("ann", ONE), Source("bob", copy), Source("cy", OTHER))[0]
    assert (first.a, first.b, first.score > 0.3) == ("ann", "bob", True)
    line = ONE.split("\n").index("            elif m in closed and new_g < g[m]:") + 1
    assert line in first.lines["structure"][0]


def test_identical_code_is_flagged_unless_it_is_a_groups_or_the_skeleton():
    ann, bob = Source("ann", ONE, frozenset("g")), Source("bob", ONE.replace("\n", "\r\n"))
    found = pairs(ann, bob, Source("cy", ONE, frozenset("g")))
    assert [(it.a, it.b, it.identical) for it in found if it.score == 1] == [
        ("ann", "bob", 3),
        ("bob", "cy", 3),
    ]
    assert pairs(ann, bob, given=ONE) == []


def test_what_much_of_the_class_has_is_no_evidence():
    transcribed = [Source(f"s{n}", disguised(ONE, {"astar"}, Random(n))) for n in range(30)]
    assert all(it.score < 0.3 for it in pairs(*transcribed))


def test_the_same_rare_mistake_counts():
    copy = disguised(ONE, {"astar"}, Random(0))
    right, wrong = (
        pairs(Source("a", ONE, behaviour=it), Source("b", copy, behaviour=it))[0]
        for it in ("", "x")
    )
    assert (wrong.same_mistake, right.same_mistake, wrong.score > right.score) == (2, 0, True)


def test_code_that_does_not_parse_is_compared_too():
    broken = "print 'hello\n\t(((\n)))" + ONE
    first = pairs(Source("ann", ONE), Source("bob", broken))[0]
    assert (first.b, first.score > 0.3) == ("bob", True)
