"""Rosters, adjustments and the late policy."""

from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pytest
from batch_support import write

from grader.batch.adjustments import Adjustment, AdjustmentsFile
from grader.batch.layouts import Work
from grader.batch.people import Person
from grader.batch.policy import LatePolicy
from grader.batch.roster import read_roster
from grader.batch.tables import as_text
from grader.errors import KitError

CLEAN = "id,name\n0001,学生甲\n0002,Student Two\n"
PEOPLE = [Person(id="0001", name="学生甲"), Person(id="0002", name="Student Two")]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("id,name", "学号,姓名").encode("gbk"),
        CLEAN.replace("\n", "\r"),
        "Search, autumn term\n\n" + CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        'No.,NAME , Student ID,\n\n1,学生甲,="0001",\n,,,\n2," Student  Two",\'0002,\n,Total,\n',
        CLEAN + CLEAN,
        CLEAN + "---\n",
    ],
)
def test_a_roster_as_spreadsheets_save_it(tmp_path, content):
    assert read_roster(write(tmp_path / "roster.csv", content)).people == PEOPLE


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Class list"], [], ["ID", "Name"], [1, "学生甲"], ["0002", "Student Two"]):
        sheet.append(row)
    sheet["A4"].number_format = "0000"
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx").people == PEOPLE


def test_the_encoding_can_be_given(tmp_path):
    file = write(tmp_path / "roster.csv", CLEAN.encode("cp932"))
    assert read_roster(file, "cp932").people == PEOPLE
    marked = write(tmp_path / "marked.csv", CLEAN.encode("utf-8-sig"))
    assert read_roster(marked, "cp932").people == PEOPLE
    with pytest.raises(KitError, match="not utf-8 text"):
        read_roster(file, "utf-8")


def test_padding_with_null_bytes_is_dropped(tmp_path):
    assert read_roster(write(tmp_path / "roster.csv", CLEAN + "\0\0"), "utf-8").people == PEOPLE


def test_the_whole_file_decides_its_encoding(tmp_path):
    text = "id,name\n" + "".join(f"{n},{'Student ' * 30}\n" for n in range(1000)) + "x,学生甲\n"
    assert read_roster(write(tmp_path / "roster.csv", text)).people[-1].name == "学生甲"


def test_two_rows_with_only_one_name_are_two_students(tmp_path):
    file = write(tmp_path / "roster.csv", "name\nStudent One\nStudent One\n")
    assert read_roster(file).people == [Person(name="Student One")] * 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0001,Student One\n", "no header row with id, name"),
        ("", "no header row"),
        ("id,name\n", "lists no students"),
        ("id,name\n1,Student One\n1,Student Two\n", "lines 2 and 3"),
        ("id\n2.02601E+11\n", "line 2: a spreadsheet rounded the id"),
        ('id,name\n1,"Student One\n2,Student Two\n', "line 3: .*quot"),
        (b"PK\x03\x04 cut short", "not a readable Excel file"),
        (b"\xd0\xcf\x11\xe0", "Save it again as .xlsx"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, content, message):
    with pytest.raises(KitError, match=message):
        read_roster(write(tmp_path / "roster.csv", content))


def test_formulas_stay_text():
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "＝1", "-2.5", "-", "a=b"]
    assert [as_text(cell) for cell in cells] == [f"'{cell}" for cell in cells[:6]] + cells[6:]
    assert as_text("a;=1+1; b") == "a;'=1+1; b"


TITLES = {"assignment3": ["Breadth-first search"], "assignment4": [], "assignment13": []}


def adjust(text):
    people = {person.id: person for person in PEOPLE}
    file = AdjustmentsFile("changes.csv", text.encode(), people, "assignment3", TITLES)
    return file.by_student, file.notices


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-10-03", datetime(2026, 10, 3, 23, 59, 59)),
        ("2026/10/3 9:30", datetime(2026, 10, 3, 9, 30)),
        ("3.10.2026 09:30", datetime(2026, 10, 3, 9, 30)),
        ("2026年10月3日", datetime(2026, 10, 3, 23, 59, 59)),
        ("2026-10-03 09:00 UTC+8", datetime(2026, 10, 3, 1, tzinfo=UTC)),
        ("3 Oct 2026 5 pm", datetime(2026, 10, 3, 17)),
        ("10/13/2026 23:00", datetime(2026, 10, 13, 23)),
    ],
)
def test_dates(text, expected):
    assert adjust(f"student,due\n1,{text}\n") == ({"0001": Adjustment(expected)}, [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,03/10/2026,", "line 2: due '03/10/2026' could be read with the day or the month first"),
        ("1,3,", "not a whole date"),
        ("1,46298,", "due '46298' is not a"),
        ("1,2026-10-03 09:00 XYZ,", "not a date"),
        ("1,,101", "not a number from 0 to 100"),
        ("1,,+5", "not a number"),
        ("1,,82,5", "more cells than the header"),
        ("1,,50\n0001,,60", "line 3: an earlier line gives this student another score, 50"),
    ],
)
def test_doubtful_adjustments_are_refused(row, message):
    with pytest.raises(KitError, match=message):
        adjust(f"student,due,score\n{row}\n")


def test_adjustments_that_do_not_apply_are_reported():
    adjusted, notices = adjust(
        "student;score;extention;assignment\nstudent two;82,5;x\n0009;1\n0001;5;;assignment4\n",
    )
    assert adjusted == {"0002": Adjustment(score=Decimal("82.5"))}
    assert "'extention' was not used" in notices[0]
    assert notices[1:] == [
        "changes.csv, line 3 was not applied: '0009' is not exactly one student."
    ]


SETTINGS = {
    "timezone": "Asia/Shanghai",
    "late": {"percent_per_day": 10, "grace_minutes": 5, "max_days": 3},
    "assignments": {"assignment3": {"due": date(2026, 10, 1)}},
}


def terms(settings, submitted):
    work = Work("a", (), submitted=submitted and datetime.fromisoformat(submitted))
    return LatePolicy.read(settings, "assignment3").terms(work, Adjustment())


@pytest.mark.parametrize(
    ("submitted", "days", "penalty"),
    [
        ("2026-10-02 00:04:59", 0, "0"),
        ("2026-10-02 00:05:00", 1, "8.27"),
        ("2026-10-01 15:59:59Z", 0, "0"),
        ("2026-10-01 17:00:00Z", 1, "8.27"),
        ("2026-10-04 23:59:59", 3, "24.82"),
        ("2026-10-05 00:00:00", 4, "82.75"),
        (None, None, "0"),
    ],
)
def test_late_penalties(submitted, days, penalty):
    found = terms(SETTINGS, submitted)
    assert (found.days_late, found.penalty(Decimal("82.75"))) == (days, Decimal(penalty))
    assert found.time_unknown == (submitted is None)


def test_a_time_zone_is_never_guessed():
    with pytest.raises(KitError, match="Add a line such as timezone"):
        terms({"assignments": SETTINGS["assignments"]}, "2026-10-01 17:00:00Z")
    with pytest.raises(KitError, match="unknown timezone 'Mars'"):
        terms(SETTINGS | {"timezone": "Mars"}, None)
