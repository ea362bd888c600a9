"""Text can be translated, and no score, id or sign depends on it."""

import json
import re
from contextlib import contextmanager

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from batch_support import write
from support import ROOT, grader_for, wrong_solutions

from grader import messages
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED
from grader.grading.pipeline import Grader
from grader.keys.build import build_key
from grader.messages import extraction, upkeep

MARKED = """
_("Shown now, {name}.", name=N_("Stored"))
f"{_('In an f-string')}"
ngettext("{count} case", "{count} cases", 2)
Message("a.first", "Same " "words", inner=messages.Message("a.second", "Same words"))
_(titles["a key"]), _(title), Message("", " "), print("Unmarked")
"""


def test_the_template_has_what_is_marked_and_is_checked(tmp_path, capsys):
    own = {"cases.py": "N_('50% of them')", "solutions/one.py": "_('Not ours')"}
    write(tmp_path, {"grader/messages/some.py": MARKED, "assignments/one": own})
    assert template.main(["--check"], tmp_path) == 1
    template.main([], tmp_path)
    with (tmp_path / template.TEMPLATE).open("rb") as file:
        assert [(it.context, it.id) for it in read_po(file) if it.id] == [
            (None, "50% of them"),
            (None, "In an f-string"),
            ("a.first", "Same words"),
            ("a.second", "Same words"),
            (None, "Shown now, {name}."),
            (None, "Stored"),
            (None, ("{count} case", "{count} cases")),
        ]
    before = (tmp_path / template.TEMPLATE).read_bytes()
    write(tmp_path / "grader/messages/some.py", "\n\n" + MARKED)
    template.main([], tmp_path)
    assert (tmp_path / template.TEMPLATE).read_bytes() == before
    assert template.main(["--check"], tmp_path) == 0

    capsys.readouterr()
    write(tmp_path / "grader/messages/some.py", MARKED.replace("a.second", "a.third"))
    assert template.main(["--check"], tmp_path) == 1
    assert "a.third" in capsys.readouterr().out


def garbled(text):
    """No letter of the English is left, but the fields are."""
    return "«" + re.sub(r"(\{\w+\})|[A-Za-z]", lambda it: it[1] or "字", text) + "»"


@pytest.fixture(scope="module")
def pseudo_locale(tmp_path_factory):
    folder, catalogue = tmp_path_factory.mktemp("catalogues"), extraction.collect()
    for it in filter(lambda it: it.id, catalogue):
        it.string = tuple(map(garbled, it.id)) if it.pluralizable else garbled(it.id)
    with write(folder / "xx/LC_MESSAGES/grader.mo", b"").open("wb") as file:
        write_mo(file, catalogue)

    @contextmanager
    def pseudo_locale():
        messages.use_language("xx", folder=str(folder))
        try:
            yield
        finally:
            messages.use_language("en")

    return pseudo_locale


def graded(name, file):
    usual = grader_for(name)
    return Grader(usual.assignment, usual.key).grade(file)  # one that remembers no verdict


def substance(result):
    document = result.document
    return {
        "score": (document["status"], document["score"]),
        "tests": [(it["name"], it["outcome"], it["score"]) for it in document["tests"]],
        "diagnoses": [(it["id"], it["case"], it["tests"]) for it in document["diagnoses"]],
        "signs": {name: verdict.sign for name, verdict in result.verdicts.items()},
    }


@pytest.mark.parametrize("every", [100, pytest.param(10, marks=pytest.mark.lengthy)])
@pytest.mark.parametrize("name", [f"assignment{number}" for number in range(1, 6)])
def test_scores_ids_and_signs_are_the_same_in_any_language(pseudo_locale, tmp_path, name, every):
    named = [source for entry, source in wrong_solutions("first", name) if entry["labels"]]
    titles = []
    for source in named[::every]:
        file = write(tmp_path / f"{name}.py", source)
        english = graded(name, file)
        with pseudo_locale():
            other = graded(name, file)
        assert substance(other) == substance(english)
        assert "«" not in json.dumps(english.document, ensure_ascii=False)
        failed = [it for it in other.document["tests"] if it["outcome"] != "passed"]
        assert failed and all("«" in it["message"] for it in failed)
        titles += [it["title"] for it in other.document["diagnoses"]]
    assert titles and not re.search("[a-z]", "".join(titles))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == "assignment1" else pytest.mark.lengthy)
        for name in Course(ROOT).folders()
    ],
)
def test_a_key_is_the_same_in_any_language(pseudo_locale, name):
    usual = grader_for(name)
    with pseudo_locale():
        key = build_key(usual.assignment, PRACTICE_SEED, usual.key.digest)
    assert json.loads(json.dumps(key.to_json())) == json.loads(json.dumps(usual.key.to_json()))
