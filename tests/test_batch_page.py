"""The staff page, in a real browser."""

from dataclasses import replace

import pytest
from batch_support import RIGHT, STACK, batch, write

from grader.batch.overview import overview
from grader.batch.pages import render
from grader.batch.people import Person
from grader.batch.pipeline import Request, grade_class
from grader.batch.subjects import Code
from grader.course.course import Course
from grader.keys.cache import key_for

ODD = RIGHT.replace("[*path, child]", "[*path, child, child]")  # a mistake without a name
MARKUP = "<img src=x onerror=alert(1)></td><script>alert(2)</script>"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    kinds = [RIGHT, STACK, STACK, STACK, ODD, ODD + "# the same", RIGHT, RIGHT]
    roster = "".join(f"#{n} 学%,{MARKUP if n == 8 else f'Student {n}'}\n" for n in range(9))
    files = {f"{n} 学%.py": code for n, code in enumerate(kinds)}
    write(folder, {"in": files, "roster.csv": f"id,name\n{roster}"})
    course = Course.read(folder)
    assignment = course.assignment("assignment3")
    key, request = (
        key_for(assignment),
        Request(folder / "in", folder / "out", folder / "roster.csv"),
    )
    book = grade_class(course, Code(course, assignment, key), request).book
    return book.record, key, book.marks, request.out


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert not faults


def column(page, number):
    return page.locator(f"tbody td:nth-child({number})").all_inner_texts()


def test_what_the_class_got_wrong(page, graded):
    page.goto((graded[-1] / "index.html").as_uri())
    assert page.locator("dd").all_inner_texts()[:3] == ["9", "8", "1"]
    bars = page.locator("#histogram b").all_inner_texts()
    assert (bars[-1], sum(int(bar or 0) for bar in bars)) == ("3", 8)
    assert page.locator("#misconceptions .percent").all_inner_texts() == ["38%"]
    page.click("#misconceptions summary")
    assert page.locator("#misconceptions a").all_inner_texts() == [
        f"{n} 学% Student {n}" for n in (1, 2, 3)
    ]
    assert page.locator("#unexplained .percent").all_inner_texts() == ["25%"]
    rates = page.locator("#tests .percent").all_inner_texts()
    assert (rates[0], rates[-1]) == ("38%", "100%")
    assert column(page, 2)[-1] == MARKUP


def test_the_table_sorts_searches_and_leads_to_the_replay(page, graded):
    out = graded[-1]
    page.goto((out / "index.html").as_uri())
    for _ in range(2):
        page.get_by_role("button", name="Mark").click()
    marks = list(map(float, column(page, 3)))
    assert marks == sorted(marks, reverse=True)
    title = graded[1].lessons["bfs"]["stack-for-queue"].title
    for words in ("STACK-for-queue", title):
        page.fill("input", f"{words} 学% student")
        assert column(page, 2) == ["Student 1", "Student 2", "Student 3"]
    assert title in page.inner_text("#rows tbody")
    page.locator("tbody a").first.click()
    page.wait_for_url("**/replay.html")
    assert title in page.inner_text("body")


def test_only_staff_see_hidden_inputs(graded):
    _, key, marks, out = graded
    replay = (out / "staff" / marks[1].student.folder / "replay.html").read_text(encoding="utf-8")
    returned = "".join(file.read_text(encoding="utf-8") for file in out.glob("students/*/*"))
    scenes = {case.hidden: set() for case in key.cases}
    for case in key.cases:
        scenes[case.hidden].update(line for line in case.describe() if ";" in line)
    secrets = scenes[True] - scenes[False]
    assert any(line in replay for line in secrets)
    assert not any(line in returned for line in secrets)


@pytest.mark.lengthy
def test_two_thousand_students(page, graded, tmp_path):
    record, _, marks, _ = graded
    many = [
        replace(
            marks[n % 8],
            student=replace(marks[0].student, person=Person(name=f"Student {n}"), key=f"s{n}"),
        )
        for n in range(2000)
    ]
    html = render("index.html", **overview(record, many), notices=[], files=[])
    page.goto(write(tmp_path / "index.html", html).as_uri())
    assert page.inner_text("output") == "2000 of 2000, the first 100 shown"
    page.fill("input", "s1999")
    assert column(page, 2) == ["Student 1999"]
    page.fill("input", "")
    page.click("#more")
    for _ in range(2):
        page.locator("th button").first.click()
    assert column(page, 1) == [f"s{n}" for n in reversed(range(2000))]


def test_back_finds_the_table_as_it_was_left(page, graded):
    _, key, _, out = graded
    page.goto((out / "index.html").as_uri())
    for _ in range(2):
        page.get_by_role("button", name="Name").click()
    page.fill("input", key.lessons["bfs"]["stack-for-queue"].title)
    page.locator("tbody a").first.click()
    assert "3 学% Student 3" in page.inner_text("#student")
    link = page.locator("#student a").first.evaluate("link => decodeURIComponent(link.pathname)")
    assert link == str(out / "source/3 学%/assignment3.py")
    page.go_back()
    assert column(page, 2) == ["Student 3", "Student 2", "Student 1"]
    assert page.input_value("input") == key.lessons["bfs"]["stack-for-queue"].title


def test_no_column_is_cut_off_on_paper(page, graded):
    page.goto((graded[-1] / "index.html").as_uri())
    page.set_viewport_size({"width": 700, "height": 1000})  # A4 within its margins
    page.emulate_media(media="print")
    assert page.locator("#rows").evaluate("it => it.getBoundingClientRect().right") <= 700


def test_the_figures_count_what_the_rows_show(page, tmp_path):
    files = {"ann.py": RIGHT, "bob.docx": "a report alone"}
    write(
        tmp_path,
        {"in": files, "r.csv": "id\nann\nbob\ncy\ndi\n", "a.csv": "student,score\ncy,50\n"},
    )
    options = "--roster", tmp_path / "r.csv", "--adjustments", tmp_path / "a.csv"
    batch(tmp_path / "in", tmp_path / "out", *options)
    page.goto((tmp_path / "out/index.html").as_uri())
    figures = dict(zip(*(page.locator(it).all_inner_texts() for it in ("dt", "dd")), strict=True))
    assert [figures[it] for it in ("handed in nothing", "handed in no code", "mean")] == [
        "2",
        "1",
        "50",
    ]
    assert column(page, 6) == ["graded", "no code", "missing", "missing"]
