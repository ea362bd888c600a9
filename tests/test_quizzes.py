"""A quiz's way from `grade quiz` to the term's workbook, and into Moodle's and Canvas's banks."""

import base64
import html
import io
import json
import re
import shutil
import zipfile
import zlib
from xml.etree import ElementTree

import jsonschema
import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from batch_support import RIGHT, batch, gradebook, write, zipped
from click.testing import CliRunner
from desk_support import Window, word_file
from solvers import solve
from support import ROOT, run_grade

from grader.cli import cli
from grader.errors import KitError
from grader.exercises.quizzes.key import read_key

OWN = """
[[question]]
text = "Which is {1:SA:=x} <b>[blank0]</b>?"
answer = "A* ~ #1 }"
wrong = ["A & B", "=2"]
[[question]]
text = "OPEN 表是什么？"
answer = ["队列", "a queue"]
"""
PEOPLE = ["ann", "bob", "cy", "di", "ed", "flo"]


def grade(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    roster = "id,name\n" + "".join(f"{it},<i>{it}\n" for it in PEOPLE)
    write(folder, {"course.toml": "", "roster.csv": roster, "questions/assignment3.toml": OWN})
    make(folder)
    return folder


def make(folder, seed="s"):
    options = "--roster", folder / "roster.csv", "--seed", seed, "--course", folder
    return grade("quiz", "assignment3", "--out", folder / "quiz", *options)


def right_answers(quiz):
    return [*map(solve, quiz.questions[:-2]), quiz.questions[-2].answers, [" A  Queue。"]]


def handed_in(quiz, typed):
    body = f"{quiz.code}:{base64.b64encode(json.dumps(typed).encode()).decode()}"
    return f"QUIZ1:{body}:{zlib.crc32(body.encode()):08x}:END"


def test_answers_are_marked_in_any_wrapping_and_faults_are_reported(course, tmp_path):
    quizzes = read_key(course / "quiz").quizzes
    ann, bob, cy, di, _, flo = (handed_in(it, right_answers(it)) for it in quizzes)
    slipped = right_answers(quizzes[1])
    slipped[0][4] = "Z"
    wrapped = "<p>" + "<br>\n".join(re.findall(".{1,60}", handed_in(quizzes[1], slipped))) + "</p>"
    files = {
        "ann.txt": ann.encode("utf-16"),
        "bob/onlinetext.html": wrapped,
        "cy.zip": zipped({"a.docx": word_file(cy)}),
    }
    files |= {"di.txt": di.replace("A", "B", 1).replace("W", "X", 1), "ed.txt": flo}
    output = batch(
        write(tmp_path / "in", files), out := tmp_path / "out", "--quiz", course / "quiz"
    )
    book = gradebook(out)
    assert [it["status"] for it in book.values()] == [
        *["graded"] * 3,
        *["load_error"] * 2,
        "missing",
    ]
    assert (book["ann"]["score"], book["cy"]["score"]) == ("100", "100")
    # The table is worth 4 of 10 shares, and has 7 rows.
    assert float(book["bob"]["score"]) == pytest.approx(100 - 40 / 7, abs=0.25)
    assert "di: The answers are damaged" in output
    assert "ed: These answers are to the quiz of another student, flo." in output
    page = (out / "students/bob/feedback.html").read_text(encoding="utf-8")
    assert "From your row above, this should be" in page and "<i>" not in page
    schema = json.loads((ROOT / "grader/schemas/score.json").read_bytes())
    for name in ("bob", "di"):
        jsonschema.validate(
            json.loads((out / "students" / name / "score.json").read_bytes()), schema
        )
    assert bob != ann


def test_a_file_needs_no_ending_and_the_question_page_is_told_from_answers(course, tmp_path):
    ann = read_key(course / "quiz").quizzes[0]
    page = next((course / "quiz/students").glob("bob*.html"))
    files = {"ann/download": handed_in(ann, right_answers(ann)), "bob.html": page.read_bytes()}
    output = batch(write(tmp_path / "in", files), tmp_path / "out", "--quiz", course / "quiz")
    assert gradebook(tmp_path / "out")["ann"]["score"] == "100"
    assert "bob: This is the quiz's own page" in output


def test_a_students_page_is_the_same_whatever_the_answers(course):
    from dataclasses import replace

    from grader.exercises.quizzes.pages import quiz_page

    key = read_key(course / "quiz")
    quiz, blind = key.quizzes[0], []
    for it in quiz.questions:
        blanks = [replace(blank, answer="", slips={}, also=[]) for blank in it.blanks]
        rows = it.rows and replace(it.rows, rows=[[]] * len(it.rows.rows))
        given = {name: value for name, value in it.given.items() if name not in ("slip", "options")}
        blind.append(replace(it, blanks=blanks, rows=rows, given=given))
    page = (course / "quiz/students/ann__i_ann.html").read_text(encoding="utf-8")
    assert page == quiz_page(key, [replace(quiz, questions=blind)], "answer")


def test_a_late_student_is_added_and_a_key_is_never_lost(course, tmp_path):
    folder, before = shutil.copytree(course, tmp_path / "c"), read_key(course / "quiz").quizzes
    write(folder / "roster.csv", "id,name\nzoe,Zoe\nann,Ann\n")
    make(folder)
    *kept, new = read_key(folder / "quiz").quizzes
    assert (kept, new.student) == (before, "zoe")
    with pytest.raises(KitError, match="holds other quizzes"):
        make(folder, seed="other")


def test_moodles_gaps_are_read_as_its_importer_splits_them(course):
    """An option ends at a ~, # or } that has no & or backslash before it."""
    quiz, root = (
        read_key(course / "quiz").quizzes[0],
        ElementTree.parse(course / "quiz/staff/moodle.xml"),
    )
    firsts = [
        it
        for it in root.iterfind("question[@type='cloze']")
        if it.findtext("name/text").endswith(" 1")
    ]
    assert len(firsts) == len(quiz.questions) == len(root.findall("question[@type='category']"))
    for node, question, typed in zip(firsts, quiz.questions, right_answers(quiz), strict=True):
        gaps = re.findall(r"\{1:(\w+):(.*?)(?<![\\&])\}", node.findtext("questiontext/text"))
        typed = (
            typed[2::3]
            if question.rows
            else ["a queue"]
            if question is quiz.questions[-1]
            else typed
        )
        for (kind, inside), answer in zip(gaps, typed, strict=True):
            options = [
                html.unescape(re.split(r"(?<![\\&])#", it)[0])
                for it in re.split(r"(?<![\\&])~", inside)
            ]
            marked = [n for n, it in enumerate(re.split("~", inside)) if it.startswith("=")]
            if kind == "MULTICHOICE":
                assert marked == [ord(answer) - ord("a")]
            else:
                forms = {options[n][1:].removesuffix(":0") for n in marked}
                assert {answer, " ".join(sorted(answer.split()))} & forms


def test_canvas_gets_a_group_of_variants_for_each_question(course):
    with zipfile.ZipFile(course / "quiz/staff/canvas-qti.zip") as archive:
        name = (
            ElementTree.fromstring(archive.read("imsmanifest.xml")).find(".//{*}file").get("href")
        )
        groups = ElementTree.fromstring(archive.read(name)).findall(
            "{*}assessment/{*}section/{*}section"
        )
    assert [len(it.findall("{*}item")) for it in groups] == [6, 6, 6, 6, 1, 1]
    assert sum(float(it.findtext(".//{*}points_per_item")) for it in groups) == 100
    for item in (it for group in groups for it in group.findall("{*}item")):
        gaps = re.findall(r"\[(\w+)\]", item.findtext("{*}presentation/{*}material/{*}mattext"))
        assert [f"response_{it}" for it in gaps] == [
            it.get("ident") for it in item.iterfind(".//{*}response_lid")
        ]
    counts = solve(read_key(course / "quiz").quizzes[0].questions[2])
    assert [
        it.text for it in groups[2].find("{*}item").iterfind(".//{*}response_label//{*}mattext")
    ] == counts


@pytest.mark.lengthy
def test_from_a_phone_to_the_terms_workbook(browser, course, tmp_path):
    quizzes = read_key(course / "quiz").quizzes
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    page.goto((course / "quiz/students/ann__i_ann.html").as_uri())
    for section, typed in zip(
        page.locator(".question").all(), right_answers(quizzes[0]), strict=True
    ):
        for field, text in zip(
            section.locator("fieldset, input:not([type])").all(), typed, strict=False
        ):
            choices = field.locator(f"[value='{text}']")
            choices.tap() if choices.count() else field.fill(text)
        page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.inner_text("#left") == ""
    assert [it["id"] for it in Axe().run(page).response["violations"]] == []
    with page.expect_download() as download:
        page.tap("#download")
    download.value.save_as(tmp_path / "answers" / download.value.suggested_filename)
    page.close()
    write(tmp_path / "answers/bob.txt", handed_in(quizzes[1], [[], *right_answers(quizzes[1])[1:]]))
    write(
        tmp_path,
        {
            "course.toml": "[term.weights]\nassignment3 = 3\nassignment3-quiz = 1",
            "code": {"ann.py": RIGHT, "bob.py": RIGHT},
        },
    )
    batch(tmp_path / "answers", tmp_path / "marks/quiz", "--quiz", course / "quiz")
    batch(tmp_path / "code", tmp_path / "marks/code", "--roster", course / "roster.csv")
    assert run_grade("term", "marks", "--out", "t.xlsx", cwd=tmp_path).returncode == 0
    header, ann, bob, *_ = openpyxl.load_workbook(io.BytesIO((tmp_path / "t.xlsx").read_bytes()))[
        "Term"
    ].values
    assert (header[3:6], ann[3:6], bob[3]) == (
        ("assignment3", "assignment3-quiz", "total"),
        (100, 100, 100),
        100,
    )
    assert bob[4:6] == pytest.approx((60, 90), abs=0.5)
    window = Window(tmp_path)
    listed = window.get("").text.partition('id="gaps"')[2].partition("</section>")[0]
    assert "key=bob" in listed and "key=ann" not in listed
    assert "Find the mistake" in window.get("a/assignment3-quiz/replay", key="bob").text
    assert window.get("a/assignment3-quiz/") and window.get("a/assignment3-quiz/student", key="bob")


def test_practice_is_fresh_and_returns_to_what_went_wrong(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADE_CACHE", str(tmp_path))

    def practise(*options, typed="?\n" * 200):
        return grade("practice", "assignment9", *options, input=typed)

    def titles(output):
        return re.findall(r"(?m)^\d\. (.*)", output)

    once = "--topic", "weak-methods", "--count", 1, "--seed", 1
    shown = re.findall(r"The answer: (.*)", (output := practise(*once).output))
    typed = [
        *(
            re.search(rf"\((.)\) {it}", part)[1]
            for it, part in zip(shown[:2], output.split("The answer"), strict=False)
        ),
        *shown[2:],
    ]
    again = titles(practise("--count", 3).output)
    assert again[0] == again[2] == "The weak methods" != again[1]
    assert practise(*once, typed="\n".join(typed) + "\n").exit_code == 0
    assert practise("--count", 2).output != practise("--count", 2).output
