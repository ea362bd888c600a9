"""`grade batch` from a download to its exports, in every layout."""

import json
from decimal import Decimal

import openpyxl
import pytest
from batch_support import (
    EXAMPLE,
    NOTHING,
    RIGHT,
    STACK,
    batch,
    gradebook,
    rows,
    scores,
    write,
    zipped,
)
from support import SECRET

from grader.errors import KitError

ROSTER = """id,name,username,email
0001,Student One,s-one,one@example.org
0002,Student Two,s-two,two@example.org
0003,学生丙,s-three,three@example.org
"""
COURSE = """timezone = "UTC"
[late]
percent_per_day = 10
[assignments.assignment3]
due = 2026-10-01T12:00:00
"""
GRADESCOPE = """
submission_1:
  :submitters:
  - :name: Student One
    :sid: '0001'
  :created_at: 2026-10-02 09:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: S. Two
    :email: two@example.org
  :created_at: 2026-10-01 09:00:00
"""
CLONES = "ai-bfs_submissions_2026_10_03_T_09_00_00"
CLONE_SCORES = """username,score,datetime,review_url
s-one,1,2026-10-02T09:00:00Z,https://example.org/org/ai-bfs-s-one/compare/a...b
s-one,1,2026-09-30T09:00:00Z,https://example.org/org/ai-bfs-s-one/compare/a...c
"""
# Student One is right, and a day late where the layout tells the time. Student Two does nothing.
LAYOUTS = {
    "folders": ({"s-one/hw/Assignment3 (1).py": RIGHT, "s-two/assignment3.py": NOTHING}, "100"),
    "files": ({"0001.py": RIGHT, "Student Two.py": NOTHING}, "100"),
    "zips": (
        {
            "作业/0001_学生甲.zip": zipped({"附件.zip": zipped({"作业/a.py": RIGHT}, "gbk")}),
            "作业/0002-学生乙.zip": zipped({"assignment3.py": NOTHING, "__MACOSX/._a.py": "?"}),
        },
        "100",
    ),
    "Classroom": (
        {
            "bfs-submissions/bfs-s-one/assignment3.py": RIGHT,
            "bfs-submissions/bfs-s-one/.git/HEAD": "",
            "bfs-submissions/bfs-s-two/assignment3.py": NOTHING,
        },
        "100",
    ),
    "Classroom 50": (
        {
            f"{CLONES}/ai-bfs-s-one/assignment3.py": RIGHT,
            f"{CLONES}/ai-bfs-s-two/assignment3.py": NOTHING,
            f"{CLONES}/scores.csv": CLONE_SCORES,
        },
        "90",
    ),
    "Canvas": (
        {
            "onestudent_101_9001_assignment3-2.py": "from search import bfs\n",
            "onestudent_101_9002_search-1.py": RIGHT,
            "twostudent_LATE_102_9003_assignment3.py": NOTHING,
        },
        "100",
    ),
    "Moodle": (
        {
            "Student One_501_assignsubmission_file/assignment3.py": RIGHT,
            "Student One_501_assignsubmission_onlinetext/onlinetext.html": "",
            "Student Two_502_assignsubmission_file_/assignment3.py": NOTHING,
        },
        "100",
    ),
    "Moodle, flat": (
        {
            "Student One_501_assignsubmission_file_assignment3.py": RIGHT,
            "Student Two_502_assignsubmission_file_assignment3.py": NOTHING,
        },
        "100",
    ),
    "Blackboard": (
        {
            "Lab_3_s-one_attempt_2026-10-02-09-00-00_assignment3.py": RIGHT,
            "Lab_3_s-one_attempt_2026-10-02-09-00-00.txt": "Name: Student One (s-one)",
            "Lab_3_s-one_attempt_2026-09-30-09-00-00_assignment3.py": NOTHING,
            "Lab_3_s-two_attempt_2026-10-01-09-00-00_assignment3.py": NOTHING,
        },
        "90",
    ),
    "Brightspace": (
        {
            "Lab/101-7001 - Student One - Oct 1, 2026 105 PM/assignment3.py": RIGHT,
            "Lab/101-7001 - Student One - Oct 1, 2026 905 AM/assignment3.py": NOTHING,
            "Lab/102-7001 - Student Two - Oct 1, 2026 905 AM - assignment3.py": NOTHING,
            "Lab/index.html": "",
        },
        "90",
    ),
    "Gradescope": (
        {
            "assignment_7_export/submission_1/assignment3.py": RIGHT,
            "assignment_7_export/submission_2/assignment3.py": NOTHING,
            "assignment_7_export/submission_metadata.yml": GRADESCOPE,
        },
        "90",
    ),
    "pattern": (
        {"hw~0001~2026-10-02_09-00-00~a.py": RIGHT, "hw~0002~~assignment3.py": NOTHING},
        "90",
    ),
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One batch folder for many tests, so that the same code is graded once."""
    folder = tmp_path_factory.mktemp("course")
    return write(folder, {"course.toml": COURSE, "roster.csv": ROSTER})


@pytest.mark.parametrize(
    ("layout", "packed"),
    [*((layout, True) for layout in LAYOUTS), ("zips", False), ("Classroom 50", False)],
)
def test_layouts(shared, tmp_path, layout, packed):
    files, first = LAYOUTS[layout]
    source = write(tmp_path / "download", zipped(files) if packed else files)
    options = ["--roster", shared / "roster.csv", "--course", shared, "--jobs", 1]
    if layout == "pattern":
        options += ["--pattern", "~(?P<id>.*)~(?P<time>.*)~(?P<file>.*)"]
    output = batch(source, out := shared / "out", "--forget", *options)
    assert scores(out) == {"0001": first, "0002": "0", "0003": "0"}
    assert [row["status"] for row in gradebook(out).values()] == ["graded", "graded", "missing"]
    assert ("no usable time" in output) == (
        layout not in ("Blackboard", "Brightspace", "Gradescope")
    )
    assert json.loads((out / "students/0001/score.json").read_bytes())["score"] == 100
    assert (out / "source/0002/assignment3.py").read_text(encoding="utf-8") == NOTHING


def test_the_example_class(tmp_path):
    output = batch(EXAMPLE / "submissions", tmp_path, "--roster", EXAMPLE / "roster.csv")
    book = gradebook(tmp_path)
    assert {key: (row["status"], row["diagnoses"]) for key, row in book.items()} == {
        "20260001": ("graded", ""),
        "20260002": ("graded", "goal-test-late"),
        "20260003": ("graded", ""),
        "20260004": ("graded", "goal-test-late"),
        "20260005": ("graded", "stack-for-queue"),
        "20260006": ("load_error", ""),
        "20260007": ("missing", ""),
        "20260008": ("graded", "path-reversed"),
        "20269999_Student Guest": ("graded", "cost-counts-steps"),
    }
    assert [key for key, row in book.items() if row["score"] == "100"] == ["20260001", "20260003"]
    assert "practice seed" in output
    assert output.index("Guest: Matches nobody on the roster.") < output.index("20260006: bfs")
    assert "def bfs" in (tmp_path / "source/20260003/assignment3.py").read_text(encoding="utf-8")
    assert "Guest" not in (tmp_path / "canvas.csv").read_text(encoding="utf-8")


def test_a_rerun_grades_only_what_changed(tmp_path):
    source = write(tmp_path / "in", {"ann.py": RIGHT, "bob.py": STACK, "cy.py": RIGHT})
    out = tmp_path / "out"
    assert "in this run: 2." in batch(source, out)
    before = (out / "gradebook.csv").read_bytes()
    (out / "students/ann/feedback.html").unlink()
    assert "in this run: 0." in batch(source, out)
    assert (out / "gradebook.csv").read_bytes() == before
    assert (out / "students/ann/feedback.html").exists()
    assert (out / "staff/bob/replay.html").exists()

    write(out / "students/cy/my notes.txt", "mine")
    (source / "cy.py").unlink()
    write(source / "bob.py", RIGHT + "# mended\n")
    assert "in this run: 1." in batch(source, out)
    assert scores(out) == {"ann": "100", "bob": "100"}
    assert not (out / "staff/bob").exists()
    assert [file.name for file in (out / "students/cy").iterdir()] == ["my notes.txt"]

    for result in out.glob(".results/*/*.zip"):
        result.write_bytes(result.read_bytes()[:-40])
    assert "in this run: 2." in batch(source, out)


def test_the_secret_seed_is_the_default_and_is_never_written(tmp_path):
    write(tmp_path, {"course.toml": "", "in": {"ann.py": RIGHT}})
    arguments = tmp_path / "in", (out := tmp_path / "out"), "--course", tmp_path
    assert "practice seed" in batch(*arguments)
    write(tmp_path / ".secret/seed", f"{SECRET}\n")
    output = batch(*arguments)
    assert "in this run: 1." in output
    assert "practice seed" not in output
    document = json.loads((out / "students/ann/score.json").read_bytes())
    assert (document["score"], document["seed"]["practice"]) == (100, False)
    assert not any(
        SECRET.encode() in file.read_bytes() for file in out.rglob("*.*") if file.is_file()
    )


def test_adjustments_are_applied_afresh_and_remembered(shared, tmp_path):
    name = "Lab_{}_attempt_2026-10-03-09-00-00_assignment3.py"
    source = write(tmp_path / "in", {name.format(user): RIGHT for user in ("a", "b", "c")})
    out, options = tmp_path / "out", ["--course", shared]
    batch(source, out, *options)
    assert scores(out) == {"a": "80", "b": "80", "c": "80"}
    with (out / "adjustments.csv").open("a", encoding="utf-8") as file:
        file.write("a,2026-10-02,,,\nb,,,55.5,Copied\n")
    batch(source, out, *options)
    book = gradebook(out)
    assert [(row["score"], row["raw_score"], row["late_penalty"]) for row in book.values()] == [
        ("90", "100", "10"),
        ("55.5", "100", ""),
        ("80", "100", "20"),
    ]
    assert (out / "students/c/mark.txt").read_text(encoding="utf-8") == (
        "Mark: 80 of 100\nScored 100, less 20 for 2 days late.\n"
    )
    own = write(tmp_path / "own.csv", "student,submitted\nc,2026-10-01 11:00\n")
    assert "adjustments.csv is not read" in batch(source, out, *options, "--adjustments", own)
    batch(source, out, *options)
    assert scores(out) == {"a": "80", "b": "80", "c": "100"}
    assert not (out / "students/c/mark.txt").exists()


def test_a_damaged_archive_gets_a_row_that_says_what_to_do(shared, tmp_path):
    source = write(tmp_path / "in", {"ann.rar": "Rar!", "bob.docx": "", "cy.py": RIGHT})
    output = batch(source, out := shared / "out", "--forget")
    book = gradebook(out)
    assert [row["status"] for row in book.values()] == ["load_error", "missing", "graded"]
    assert "It may be damaged, so it must be sent again" in book["ann"]["notes"]
    assert "bob: There is no .py or .ipynb file, only bob.docx." in output


def test_names_stay_text_in_spreadsheets(shared, tmp_path):
    roster = write(tmp_path / "roster.csv", "id,name\n0001,=1+1\n..,@A1\ncon,-x\n")
    batch(
        write(tmp_path / "in", {"0001.py": RIGHT}),
        out := shared / "out",
        "--forget",
        "--roster",
        roster,
    )
    assert (out / "gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert gradebook(out)["0001"]["name"] == "'=1+1"
    assert gradebook(out)["con"]["folder"] == "students/_con"
    assert rows(out / "canvas.csv")[0]["Student"] == "'=1+1"
    cells = openpyxl.load_workbook(out / "gradebook.xlsx").active[2][:3]
    assert [(it.value, it.data_type) for it in cells] == [("0001", "s"), ("=1+1", "s"), (100, "n")]


def test_canvas_gets_its_own_ids_column_and_scale(shared, tmp_path):
    export = """Student,ID,SIS User ID,SIS Login ID,Section,Maze (3001),Current Score
    Points Possible,,,,,7.50,(read only)
"One, Student",101,0001,s1,A,,
"One, Student",102,0002,s2,B,1,
"Excused, Student",103,0003,s3,B,EX,
"""
    source = write(tmp_path / "in", {"onestudent_102_9001_assignment3.py": RIGHT})
    options = ["--roster", write(tmp_path / "export.csv", export), "--canvas"]
    batch(source, out := shared / "out", "--forget", *options, "Maze")
    assert (out / "canvas.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Maze (3001)",
        '"One, Student",101,0001,s1,A,0',
        '"One, Student",102,0002,s2,B,7.5',
    ]
    with pytest.raises(KitError, match=r"columns: Maze \(3001\)"):
        batch(source, out, *options, "Mace")


WORKSHEET = """\
Identifier,Full name,Email address,Group,Grade,Maximum grade,Last modified (submission),\
Last modified (grade),Feedback comments
Participant 501,Student One,one@example.org,Red,,10.00,"Friday, 2 October 2026, 9:00 AM",-,
Participant 502,Student Two,two@example.org,Red,,10.00,"Friday, 2 October 2026, 9:00 AM",-,- Good
Participant 7,Student Two,three@example.org,Blue,,10.00,-,-,
Participant 8,Student Four,four@example.org,Blue,6.00,10.00,-,-,Handed in on paper
"""


@pytest.mark.parametrize("with_roster", [False, True])
def test_moodles_worksheet_is_filled_in_for_a_team(shared, tmp_path, with_roster):
    source = write(tmp_path / "in", {"Red_7_assignsubmission_file/assignment3.py": RIGHT})
    worksheet = write(tmp_path / "grades.csv", WORKSHEET)
    options = ["--roster", shared / "roster.csv"] * with_roster
    batch(
        source,
        out := shared / "out",
        "--forget",
        "--moodle",
        worksheet,
        "--course",
        shared,
        *options,
    )
    late, expected = "Scored 100, less 10 for 1 day late.", rows(worksheet)
    expected[0] |= {"Grade": "9", "Feedback comments": late}
    expected[1] |= {"Grade": "9", "Feedback comments": f"'- Good {late}"}
    expected[2] |= {"Grade": "0"}
    assert rows(out / "moodle.csv") == expected


def test_a_worksheet_in_another_language(shared, tmp_path):
    text = "识别码;名字;状态;成绩;最高成绩;最后修改(成绩)\n参与者501;学生甲;已提交;;7,50;-\n"
    source = write(tmp_path / "in", {"学生甲_501_assignsubmission_file/assignment3.py": RIGHT})
    batch(
        source,
        shared / "out",
        "--forget",
        "--moodle",
        write(tmp_path / "grades.csv", text.encode("gbk")),
    )
    [row] = rows(shared / "out/moodle.csv")
    assert list(row.values()) == ["参与者501", "学生甲", "已提交", "7,5", "7,50", "-"]


def test_every_export_shows_the_same_total(shared, tmp_path):
    batch(write(tmp_path / "in", {"ann.py": STACK}), out := shared / "out", "--forget")
    document = json.loads((out / "students/ann/score.json").read_bytes())
    total = Decimal(str(sum(test["score"] for test in document["tests"])))
    assert 0 < total < 100
    assert Decimal(scores(out)["ann"]) == total
    assert Decimal(list(rows(out / "canvas.csv")[0].values())[-1]) == total
    assert openpyxl.load_workbook(out / "gradebook.xlsx").active["C2"].value == total


@pytest.mark.parametrize(
    ("existing", "message"),
    [
        ({"gradebook.csv": "mine"}, "is in the way"),
        ({"batch.json": '{"version": 2}'}, "another version"),
        ({"batch.json": '{"version": 1, "assignment": "assignment4"}'}, "holds assignment4"),
    ],
)
def test_another_folder_is_never_written_over(tmp_path, existing, message):
    write(tmp_path, {"in/ann.py": RIGHT, "out": existing})
    with pytest.raises(KitError, match=message):
        batch(tmp_path / "in", tmp_path / "out")
    assert {f.name: f.read_text(encoding="utf-8") for f in tmp_path.glob("out/*")} == existing


def test_results_inside_the_download_are_not_a_student(tmp_path):
    write(tmp_path, {"ann.rar": ""})
    for _ in range(2):
        batch(tmp_path, tmp_path / "out")
    assert list(scores(tmp_path / "out")) == ["ann"]
    with pytest.raises(KitError, match="would mix results"):
        batch(tmp_path, tmp_path)


def test_an_empty_download_is_not_a_class_of_zeros(shared, tmp_path):
    with pytest.raises(KitError, match="no submissions"):
        batch(tmp_path, shared / "out", "--forget", "--roster", shared / "roster.csv")


def test_marks_of_record_are_not_replaced_by_practice_marks(tmp_path):
    source, out = write(tmp_path / "in", {"a.py": STACK}), tmp_path / "out"
    batch(source, out, "--seed", SECRET)
    before = (out / "students/a/score.json").read_bytes()
    with pytest.raises(KitError, match="holds marks from a secret seed"):
        batch(source, out)
    assert (out / "students/a/score.json").read_bytes() == before


@pytest.mark.lengthy
def test_earlier_marks_among_the_submissions_are_no_student(tmp_path):
    source = write(tmp_path / "in", {"a.py": RIGHT, "b.py": STACK})
    batch(source, source / "marks")
    assert "Not taken for a student's work: marks" in batch(source, tmp_path / "out")
    assert list(scores(tmp_path / "out")) == ["a", "b"]


def test_the_download_of_another_assignment_is_pointed_out(tmp_path):
    other = {"assignment4.py": "def dfs(problem, bound, trace): pass"}
    write(tmp_path, {"in": {"1": other, "2": {"notes.txt": ""}}, "roster.csv": "id\n1\n2\n3\n"})
    said = batch(tmp_path / "in", tmp_path / "out", "--roster", tmp_path / "roster.csv")
    assert "No submission could be graded as assignment3" in said
    assert "graded in this run: 2." in said
