"""Marks by rubric, regrades and merging: each shows everywhere, and none is lost."""

import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from batch_support import RIGHT, STACK, gradebook, rows, scores, write
from desk_support import ANN, BOB, CY, DI, SETTINGS, Window, entry, regrade, small_course
from support import ROOT

from grader.course.course import Course
from grader.errors import KitError
from grader.term.workbook import left_to_do


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return small_course(tmp_path_factory.mktemp("desk") / "course")


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


@pytest.fixture
def window(course):
    return Window(course)


def text(course, name):
    return (course / "marks" / name).read_text(encoding="utf-8-sig")


def shown_to(course, key):
    page = text(course, f"students/{key}/feedback.html")
    return re.sub("<.*?>", "", re.search('<p id="score">.*?</p>', page)[0])


def everywhere(course, window, key):
    """The student's mark, if every page and export has the same."""
    import openpyxl

    canvas = {it["SIS User ID"]: [*it.values()][-1] for it in rows(course / "marks/canvas.csv")}
    sheet = openpyxl.load_workbook(course / "marks/gradebook.xlsx").active
    cell = next(row[2] for row in sheet.values if row[0] == key)
    at_desk = re.search(r'id="mark">\s*<h2>(?:<b>(.*?)</b>)?', window.student(key))[1]
    own = shown_to(course, key).removesuffix(" / 100").replace("No mark yet", "")
    found = {scores(course / "marks")[key], canvas.get(key, ""), at_desk or "", own}
    (mark,) = found | {"" if cell is None else f"{cell:g}"}
    return mark


def test_an_unmarked_part_is_no_zero_and_a_missing_report_is_flagged(course, window):
    assert [everywhere(course, window, it) for it in (ANN, CY, DI)] == ["", "", "0"]
    book = gradebook(course / "marks")
    assert book[CY]["notes"] == "There is no report. Not marked yet: Report."
    assert window.mark(ANN, "15", **{"comments:report": "No analysis"}) is None
    assert window.mark(BOB, "10") is None
    # 80 + 15, and (80 + 10) less a fifth.
    assert [everywhere(course, window, it) for it in (ANN, BOB)] == ["95", "72"]
    assert "Report: 15 of 20. No analysis" in text(course, f"students/{ANN}/feedback.html")
    assert json.loads(text(course, f"students/{ANN}/score.json"))["score"] == 100


@pytest.mark.parametrize("points", ["21", "-1", "abc", "1.234", "nan"])
def test_points_outside_the_part_are_refused(course, window, points):
    assert "not a number from 0 to 20" in window.mark(ANN, points)
    assert scores(course / "marks")[ANN] == ""


def test_regrades_show_at_once_and_can_be_undone(course, window):
    window.mark(BOB, "10")
    steps = [("due", "2026-10-02", "81"), ("add", "2.5", "83.5"), ("add", "-1", "82.5")]
    for field, value, expected in [*steps, ("score", "0", "0")]:
        assert window.regrade(BOB, field, value, why=f"Because <{field}>") is None
        assert everywhere(course, window, BOB) == expected
    page = text(course, f"students/{BOB}/feedback.html")
    assert "Staff set the mark to 0. Because &lt;score&gt;" in page
    [line] = rows(course / "marks/adjustments.csv")
    assert (line["due"], line["add"], line["score"]) == ("2026-10-02 23:59:59", "1.5", "0")
    assert "set by hand" in window.regrade(BOB, "add", "1")
    assert window.regrade(BOB, "score", "5", why=" ") == "Give a reason."
    assert window.undo(BOB) is None
    assert everywhere(course, window, BOB) == "82.5"
    assert rows(course / "marks/adjustments.csv")[0]["score"] == ""
    assert "Wang" in window.student(BOB).partition('id="history"')[2]


def test_the_adjustments_file_and_the_desk_never_disagree(course, window):
    file = course / "marks/adjustments.csv"
    write(file, "学号;成绩;备注;房间\r\n20260001;40;病假;\r\nnobody;5;;B2\r\n".encode("gbk"))
    assert window.student(ANN) and everywhere(course, window, ANN) == "40"
    assert window.regrade(ANN, "score", "50") is None
    assert window.regrade(BOB, "comment", "=1+1") is None
    assert text(course, "adjustments.csv").splitlines() == [
        "学号,成绩,备注,房间",
        "20260001,50,病假,",
        "nobody,5,,B2",
        "20260002,,'=1+1,",
    ]
    write(file, text(course, "adjustments.csv").replace(",50,", ",60,"))
    assert window.student(ANN) and everywhere(course, window, ANN) == "60"
    assert "Mark set: 50" in window.student(ANN)
    assert "=1+1" in window.student(BOB) and "&#39;=1+1" not in window.student(BOB)
    file.unlink()
    assert window.student(ANN) and everywhere(course, window, ANN) == ""
    assert [it["student"] for it in rows(file)] == [BOB]


def test_a_fault_in_the_adjustments_stops_regrades_only(course, window):
    write(course / "marks/adjustments.csv", f"student,score\n{ANN},many\n")
    assert "line 2" in window.regrade(BOB, "score", "5")
    assert window.mark(ANN, "20") is None
    assert "line 2" in window.student(ANN)
    assert text(course, "adjustments.csv") == f"student,score\n{ANN},many\n"


@pytest.mark.parametrize(("name", "kept"), [("adjustments.csv", ""), ("gradebook.xlsx", "70")])
def test_a_file_that_is_open_in_excel(course, window, monkeypatch, name, kept):
    replace = Path.replace

    def refuse(draft, file):
        if file.name == name:
            raise PermissionError(13, "In use")
        return replace(draft, file)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        assert f"{name} cannot be written" in (
            window.regrade(ANN, "score", "70") or window.student(ANN)
        )
    assert window.student(ANN) and everywhere(course, window, ANN) == kept


def test_unmatched_work_goes_to_its_student_and_back(course, window):
    window.mark("guest", "18")
    assert "not exactly one student" in window.post("owner", "guest", owner="Ed", why="He says")
    assert window.post("owner", "guest", owner="di", why="She showed me") is None
    assert everywhere(course, window, DI) == "98"
    assert "guest" not in scores(course / "marks")
    assert "who am I" in text(course, f"source/{DI}/assignment3.py")
    assert "report.md" in window.student(DI)
    assert window.undo(DI) is None
    assert (everywhere(course, window, DI), scores(course / "marks")["guest"]) == ("0", "98")
    assert not (course / "marks/source" / DI).exists()


def test_two_windows_lose_nothing_and_show_their_conflict(course, window):
    other, seen = Window(course, "Li"), window.seen(ANN)
    other.mark(ANN, "12")
    window.mark(ANN, "", seen=seen)
    assert everywhere(course, window, ANN) == "92"
    window.mark(ANN, "17", seen=seen)
    assert everywhere(course, other, ANN) == ""
    page = other.student(ANN)
    assert "12 / 20" in page and "17 / 20" in page and "these disagree" in page
    assert other.post("restore", ANN, entry=other.entries(ANN)[1]) is None
    assert everywhere(course, window, ANN) == "97"


def test_markers_on_two_computers_merge_their_work(course, tmp_path):
    write(course / "marks/adjustments.csv", f"student,score\n{CY},30\n")
    away = Window(shutil.copytree(course, tmp_path / "away"), "Li")
    home = Window(course)
    home.mark(ANN, "20"), away.mark(BOB, "20"), away.regrade(CY, "score", "35")
    home.mark("guest", "5"), away.mark("guest", "6")
    theirs = away.get("marks").data
    assert home.merge(theirs)["to"].endswith("merged=3")
    assert home.merge(theirs)["to"].endswith("merged=0")
    assert scores(course / "marks") == {ANN: "100", BOB: "80", CY: "35", DI: "0", "guest": ""}
    assert rows(course / "marks/adjustments.csv")[0]["score"] == "35"
    assert "1 in conflict" in home.get("").text
    for data in (
        b"",
        b"student,score\n",
        theirs[:5000],
        theirs.replace(b'"points":"20"', b'"points":"99"'),
    ):
        assert "theirs.sqlite" in home.merge(data)["error"]


def test_shares_divide_the_class(window):
    from grader.desk.queue import Queue

    book = window.desk.books["assignment3"]
    shares = [mark.student.key for n in (1, 2, 3) for mark in Queue("", n, 3).marks(book)]
    assert sorted(shares) == [ANN, BOB, CY, "guest"]
    assert [mark.student.key for mark in Queue("B").marks(book)] == [CY]


def test_a_new_weight_keeps_a_parts_share_and_is_listed(course, window):
    window.mark(ANN, "10")
    write(course / "course.toml", SETTINGS.replace("weight = 20", "weight = 40"))
    assert window.student(ANN) and everywhere(course, window, ANN) == "80"
    [move] = rows(course / "marks/moved.csv")
    assert [*move.values()][:4] == [ANN, "90", "80", "rules"]


@pytest.mark.lengthy
def test_marks_survive_a_new_download_and_the_folder_remembers_its_roster(course, window):
    window.mark(ANN, "20"), window.mark(BOB, "20"), window.regrade(CY, "score", "10")
    window.post("owner", "guest", owner=DI, why="Hers"), window.mark(DI, "1")
    write(
        course / "in",
        {entry(ANN, "report.md"): "Rewritten", entry(BOB, "assignment3.py", 3): STACK},
    )
    shutil.rmtree(course / "marks/.results")
    output = regrade(course)
    book = gradebook(course / "marks")
    assert [(it["name"], it["score"]) for it in book.values() if it["name"] != "Bob"] == [
        ("Ann", "100"),
        ("Cy", "10"),
        ("Di", "81"),
    ]
    assert f"{BOB}: 80 -> {book[BOB]['score']} (other work counts now)" in output
    assert f"{ANN}: The report has changed since it was marked." in output
    assert everywhere(course, window, BOB) == book[BOB]["score"]
    regrade(course, "--forget")
    assert "Ann" not in text(course, "gradebook.csv")


@pytest.mark.lengthy
def test_marks_follow_a_student_whose_key_changes(tmp_path):
    files = {f"{ANN}_Ann.py": RIGHT, "team one.py": STACK}
    write(tmp_path, {"course.toml": "[assignments.assignment3.rubric]\nreport = 20", "in": files})
    regrade(tmp_path)
    window = Window(tmp_path)
    window.mark(f"{ANN}_Ann", "10"), window.regrade(f"{ANN}_Ann", "add", "3")
    roster = write(
        tmp_path / "r.csv", f"id,name,group\n{ANN},Ann,\n{BOB},Bob,team one\n{CY},Cy,team one\n"
    )
    regrade(tmp_path, "--roster", roster)
    assert window.regrade(BOB, "score", "60", group="on") is None
    assert scores(tmp_path / "marks") == {ANN: "93", BOB: "60", CY: "60"}
    assert {it["student_a"] for it in rows(tmp_path / "marks/similar.csv")} == {ANN}
    roster.unlink()
    assert "the folder's copy of it was used" in regrade(tmp_path)
    assert scores(tmp_path / "marks") == {ANN: "93", BOB: "60", CY: "60"}


@pytest.mark.lengthy
def test_staffs_own_adjustments_file_is_never_written_or_contradicted(course):
    own = write(course / "own.csv", f"student,score\n{ANN},40\n")
    regrade(course, "--adjustments", own)
    window = Window(course)
    assert "Change it there" in window.regrade(ANN, "score", "50")
    assert window.regrade(BOB, "score", "50") is None
    regrade(course)
    assert [scores(course / "marks")[it] for it in (ANN, BOB)] == ["40", "50"]
    assert own.read_text(encoding="utf-8") == f"student,score\n{ANN},40\n"


def test_only_this_computers_own_pages_are_answered(course, window):
    client, form = window.client, {"key": ANN, "field": "score", "value": "1", "why": "x"}
    for path in ("/", "/tokem/", "/a/assignment3/", "/é/"):
        assert client.get(path).status_code == 403
    strangers = [{"Origin": "http://localhost:81"}, {"Origin": "null"}, {"Host": "example.org"}]
    for headers in [*strangers, {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}]:
        assert client.get("/token/", headers=headers).status_code in (400, 403)
        sent = client.post("/token/a/assignment3/regrade", data=form, headers=headers)
        assert sent.status_code in (400, 403)
    assert client.get("/token/a/assignment3/export/marks.sqlite").status_code == 404
    assert scores(course / "marks")[ANN] == ""


def test_a_store_from_a_newer_kit_is_left_alone(course):
    with closing(sqlite3.connect(course / "marks/marks.sqlite")) as store:
        store.execute("PRAGMA user_version = 2")
    with pytest.raises(KitError, match="newer kit"):
        Window(course)


def test_a_folder_from_the_first_release_opens_whole(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/stored/844c515/course.zip") as archive:
        archive.extractall(tmp_path)
    shutil.rmtree(tmp_path / "download")
    write(tmp_path / "marks/similar.csv", "from another tool")
    before, canvas = gradebook(tmp_path / "marks"), text(tmp_path, "canvas.csv")
    window = Window(tmp_path)
    after = gradebook(tmp_path / "marks")
    assert all(before[key].items() <= after[key].items() for key in ("ann", "bob", "cy"))
    assert text(tmp_path, "canvas.csv") == canvas
    assert text(tmp_path, "similar-yours-1.csv") == "from another tool"
    assert shown_to(tmp_path, "cy") == "35 / 100"
    assert "already waits in OPEN" in window.get("a/assignment3/").text
    assert "def</span>" in window.student("bob")
    assert "hidden-1" in window.get("a/assignment3/replay", key="bob").text
    assert window.regrade("bob", "add", "5") is None
    assert scores(tmp_path / "marks") == {"ann": "100", "bob": "75.25", "cy": "35"}


def test_a_corrected_time_reaches_the_student_with_its_reason(course, window):
    assert not window.regrade(ANN, "submitted", "2026-10-02 10:00", why="By the upload log")
    said = "Taken as handed in at 2026-10-02 10:00. By the upload log"
    assert said in text(course, f"students/{ANN}/feedback.html")


def test_a_batch_folder_that_is_made_while_it_runs_shows(course, window):
    assert "assignment4" not in window.get("").text
    more = shutil.copytree(
        course / "marks", course / "more", ignore=shutil.ignore_patterns("*.sqlite")
    )
    for file in (more / "batch.json", more / "class.json"):  # which spares the tests a key
        write(file, file.read_bytes().replace(b'"assignment3"', b'"assignment4"', 1))
    assert "assignment4" in window.get("").text


def test_a_readme_alone_is_pointed_out_where_a_report_is_due(course):
    write(course / "in", {entry(CY, "README.md"): "# Search exercises"})
    regrade(course)
    notes = {key: row["notes"] for key, row in gradebook(course / "marks").items()}
    assert "no report but README.md" in notes[CY] and "no report" not in notes[ANN]


def test_the_handout_gives_the_late_policy_and_asks_for_the_report(course):
    write(course, {"course.toml": SETTINGS.replace("[late]", "[late]\nmax_days = 3")})
    handout = Course.read(course).assignment("assignment3").handout()
    assert "loses 10% of its mark for each day begun. Work that is over 3 days late" in handout
    assert "Hand in your report" in handout
    plain = Course(course).assignment("assignment3").handout()
    assert "Late work" not in plain and "your report" not in plain


def test_work_with_a_slip_in_both_id_and_name_holds_back_that_students_zero(tmp_path):
    roster = "学号,姓名\n02026005,王芳\n02026006,杨磊\n02026007,赵敏\n"
    write(tmp_path, {"course.toml": "", "roster.csv": roster, "in/02026060-杨雷.py": RIGHT})
    regrade(tmp_path, "--roster", tmp_path / "roster.csv")
    totals = {it.key: it.total for it in Window(tmp_path).desk.term().students}
    assert totals == {"02026005": 0, "02026006": None, "02026007": 0}


def test_the_term_recalls_a_copy_until_a_mark_is_changed(course, window):
    def recalled():
        return [it[1] for it in left_to_do(window.desk.term()) if "Judged a copy" in it[2]]

    write(course / "in", {entry(CY, "assignment3.py"): RIGHT})
    regrade(course)
    assert not window.post("verdict", ANN, a=ANN, b=CY, verdict="copied")
    assert recalled() == [f"{ANN}, {CY}"]
    window.regrade(CY, "score", "0")
    assert recalled() == []
