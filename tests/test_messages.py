"""Text can be translated, and no score, id or sign depends on it."""

import json
import re
from contextlib import contextmanager

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from batch_support import write
from support import ROOT, build_key, grader_for, wrong_solutions

from grader import messages
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED
from grader.grading.pipeline import Grader
from grader.messages import extraction, upkeep
from grader.messages.click_words import CLICK_WORDS

MARKED = """
_("Shown now, {name}.", name=N_("Stored"))
f"{_('In an f-string')}"
ngettext("{count} case", "{count} cases", 2)
Message("a.first", "Same " "words", inner=messages.Message("a.second", "Same words"))
_(titles["a key"]), _(title), Message("", " "), print("Unmarked")
@click.command()
@click.option("--some", help="An option's help.")
def command(some): "A command's help."
"""


def test_all_that_is_marked_is_extracted(tmp_path):
    own = {
        "cases.py": "from grader.authoring import *\nPUBLIC = [Public('a', 'one ' + 'kind', {})]",
        "assignment.toml": "title = 'A title'\nfunctions.f.points.speed = 1",
        "solutions/one.py": "_('Not ours')",
    }
    write(tmp_path, {"grader/some.py": MARKED, "assignments/one": own})
    found = [it for it in extraction.collect(tmp_path) if it.id and it.id not in CLICK_WORDS]
    assert {(it.context, it.id) for it in found} == {
        (None, "In an f-string"),
        ("a.first", "Same words"),
        ("a.second", "Same words"),
        (None, "Shown now, {name}."),
        (None, "Stored"),
        (None, ("{count} case", "{count} cases")),
        (None, "A command's help."),
        (None, "An option's help."),
        (None, "one kind"),
        (None, "A title"),
        ("aspect", "speed"),
    }


@pytest.fixture
def translated(tmp_path, capsys):
    """A tree with a whole French translation, and what the check says of it."""
    code = "_('Hello, {name}.'), ngettext('{count} case', '{count} cases', 2)"
    write(tmp_path, {"grader/some.py": code, "README.md": "Hello", "README.fr.md": "Salut"})
    assert upkeep.main(["fr"], tmp_path) == 1
    file = tmp_path / "grader/messages/fr/LC_MESSAGES/grader.po"
    with file.open("rb") as stream:
        catalogue = read_po(stream)
    for it in filter(lambda it: it.id, catalogue):
        it.string = (f"«{it.id[1]}",) * len(it.string) if it.pluralizable else f"«{it.id}"
    with file.open("wb") as stream:
        write_po(stream, catalogue)
    assert upkeep.main([], tmp_path) == 0

    def complaints():
        capsys.readouterr()
        status, said = upkeep.main(["--check"], tmp_path), capsys.readouterr().out
        assert status == bool(said)
        return said

    assert not complaints()
    return complaints


PO = "grader/messages/fr/LC_MESSAGES/grader.po"


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("grader/some.py", "Hello", "Goodbye", "not translated: 'Goodbye, {name}.'"),
        ("grader/some.py", "{count} cases", "{count} tests", "not translated: ('{count} case'"),
        (PO, "«Hello, {name}", "«Hello, {nom}", "other fields: 'Hello, {name}.'"),
        (PO, "«Hello, {name}", "«Hello", "other fields: 'Hello, {name}.'"),
        (PO, 'msgid "Hello', '#, fuzzy\nmsgid "Hello', "not translated: 'Hello, {name}.'"),
        (PO, "«Hello", "Salut", "grader.mo is out of date"),
        ("README.md", "Hello", "Goodbye", "README.fr.md is older than its English"),
    ],
)
def test_the_check_finds_what_is_missing_or_outdated(
    translated, tmp_path, file, old, new, complaint
):
    write(tmp_path / file, (tmp_path / file).read_text(encoding="utf-8").replace(old, new))
    assert complaint in translated()


def test_only_a_new_translation_makes_a_document_current(translated, tmp_path):
    write(tmp_path, {"README.md": "Goodbye", "assignments/one/handout.md": "New"})
    upkeep.main([], tmp_path)
    assert "README.fr.md is older" in translated() and "handout.fr.md is missing" in translated()
    write(tmp_path, {"README.fr.md": "Adieu", "assignments/one/handout.fr.md": "Neuf"})
    upkeep.main([], tmp_path)
    assert not translated()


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
    def pseudo_locale(is_chosen=True):
        messages.use_language("xx", is_chosen, str(folder))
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
        with pseudo_locale(is_chosen=False):
            other = graded(name, file)
            assert messages.for_programs(other.document) == english.document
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
