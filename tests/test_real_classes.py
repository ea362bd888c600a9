"""Classes as they really come: in sections and groups, with several attempts, in any language."""

import io
from datetime import datetime

import pytest
import xlrd
import xlwt
from batch_support import NOTHING, RIGHT, STACK, batch, gradebook, rows, scores, write, zipped

from grader.batch.times import BadTime, parse_time
from grader.errors import KitError
from grader.text import use_encodings

LATE = "[late]\npercent_per_day = 10\n[assignments.assignment3]\ndue = 2026-10-01T23:59:00\n"


@pytest.fixture
def run(tmp_path):
    """Other files become options: roster.csv is given as --roster."""

    def run(work, course="", **files):
        write(tmp_path / "course/course.toml", course)
        options = ["--course", tmp_path / "course", "--seed", "practice", "--jobs", 1]
        for option, (name, content) in files.items():
            options += [f"--{option}", write(tmp_path / name, content)]
        said = batch(write(tmp_path / "in", work), tmp_path / "out", *options)
        return said.partition("Needs a person")[2]

    yield run
    use_encodings(())


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def column(out, name):
    return {student: row[name] for student, row in gradebook(out).items()}


def test_a_folder_or_archive_per_section(run, out):
    second = zipped({"2班/20260003王五.py": RIGHT, "2班/20260004赵六.py": NOTHING}, "gbk")
    run(
        {
            "1班": {"20260001/assignment3.py": RIGHT, "20260002/assignment3.py": RIGHT},
            "2班.zip": second,
        }
    )
    assert list(column(out, "section").values()) == ["1班", "1班", "2班", "2班"]
    assert list(scores(out).values()) == ["100", "100", "100", "0"]


def test_a_monitors_folder(run, out):
    roster = (
        "学号,姓名\n20260001,李四\n20260002,王五\n20260003,刘洋\n20260004,张伟\n20260005,张伟明\n"
    )
    names = ["李四.py", "李四(1).py", "王五_20261001.py", "刘洋.py", "张伟明作业三.py"]
    work = dict.fromkeys(names, RIGHT) | {"刘洋实验报告.docx": "", "未交名单.txt": "张伟"}
    run(work, roster=("roster.csv", roster.encode("gbk")))
    assert list(scores(out).values()) == ["100", "100", "100", "0", "100"]


def attempts(*files):
    return {f"Lab_ann_尝试_2026-10-{when}-00-00_{name}": it for when, name, it in files}


def test_a_later_report_hides_no_code(run, out):
    run(attempts(("01-10", "assignment3.py", RIGHT), ("05-10", "report.pdf", "%PDF")), LATE)
    assert scores(out) == {"ann": "100"}


@pytest.mark.parametrize(
    ("rule", "counted"), [("latest", "04-10"), ("best", "02-10"), ("last_on_time", "01-11")]
)
def test_which_attempt_counts(run, out, rule, counted):
    texts = {"01-10": NOTHING, "01-11": STACK, "02-10": RIGHT, "04-10": f"{RIGHT}\n# again"}
    run(
        attempts(*((when, "assignment3.py", it) for when, it in texts.items())),
        f"attempt = '{rule}'\n{LATE}",
    )
    assert counted in column(out, "submission")["ann"]


def test_staff_are_told_when_only_dates_order_the_attempts(run):
    work = {"20260001-a.py": RIGHT, "20260001-b.py": STACK, "20260002.py": STACK}
    said = run(work | {"20260002 (2).py": RIGHT}, roster=("r.csv", "id\n20260001\n20260002\n"))
    assert "20260001: Nothing but the files' dates" in said and "20260002" not in said


def test_a_change_of_the_clocks_costs_no_day(run, out):
    course = "timezone = 'America/New_York'\n" + LATE.replace("10-01", "10-31")
    run({"Lab_ann_attempt_2026-11-01-23-30-00_assignment3.py": RIGHT}, course)
    assert column(out, "days_late") == {"ann": "1"}


@pytest.mark.parametrize(
    "text",
    [
        "2026年10月3日 星期六 21:05",
        "2026年10月3日 下午9:05",
        "Samstag, 3. Oktober 2026, 21:05",
        "samedi 3 octobre 2026, 21:05",
        "sábado, 3 de octubre de 2026, 21:05",
    ],
)
def test_dates_in_other_languages(text):
    assert parse_time(text) == (datetime(2026, 10, 3, 21, 5), True)


@pytest.mark.parametrize("text", ["26/10/13 23:59", "03/10/2026", "10月3日"])
def test_a_date_is_never_guessed(text):
    with pytest.raises(BadTime):
        parse_time(text)


def test_a_worksheet_with_unknown_headings_is_read_by_its_contents(run, out):
    sheet = (
        "Tunniste,Koko nimi,Posti,Tila,Arvosana,Enintään,Muutos,Palautettu,Arvioitu,Palaute\n"
        'Osallistuja 7,Ann One,a@x.example,Valmis,,"10,00",Kyllä,2026-10-01 09:00,-,\n'
        'Osallistuja 8,Bob Two,b@x.example,Valmis,,"10,00",Kyllä,2026-10-03 09:00,-,\n'
    )
    work = {
        f"{it}_assignsubmission_file/assignment3.py": RIGHT for it in ("Ann One_7", "Bob Two_8")
    }
    run(work, LATE, moodle=("ws.csv", sheet))
    assert [row["Arvosana"] for row in rows(out / "moodle.csv")] == ["10", "8"]


def test_a_teams_number_is_not_a_students(run, out):
    people = [(11, "張三", "甲組"), (12, "李四", "甲組"), (13, "王五", "乙組")]
    sheet = "識別碼,全名,電子郵件,狀態,群組,成績,最高成績\n" + "".join(
        f"參與者{n},{name},{n}@x.example,已繳交,{team},,100.00\n" for n, name, team in people
    )
    work = {
        "甲組_13_assignsubmission_file/a.py": RIGHT,
        "乙組_11_assignsubmission_file/a.py": NOTHING,
    }
    run(work, moodle=("ws.csv", sheet))
    assert list(scores(out).values()) == ["100", "100", "0"]


@pytest.mark.parametrize("groups", [False, True])
def test_canvas_groups_cost_no_teammate_a_mark(run, out, groups):
    roster = (
        f"LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,{'Group' if groups else 'Other'}\n"
    )
    roster += "One,Ann,101,20260001,ann,A,Team 1\nTwo,Bob,102,20260002,bob,A,Team 1\n"
    said = run({"team1_101_9001_assignment3.py": RIGHT}, roster=("roster.csv", roster))
    marks = [list(row.values())[-1] for row in rows(out / "canvas.csv")]
    assert marks == ["100"] * (1 + groups)
    assert ("look like groups" in said) != groups


def test_chaoxings_grade_sheet_is_filled_in(run, out):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("作业")
    table = [
        ["第三次作业"],
        ["学号/工号", "学生姓名", "班级", "提交时间", "分数", "作业批语"],
        [20260001, "张三", "1班", "2026-10-02 08:00:00"],
        [20260002, "李四", "1班", "2026-10-01 08:00:00", "", "已阅"],
        [20260003, "王五", "1班", "", 60],
    ]
    for line, cells in enumerate(table):
        for place, cell in enumerate(cells):
            sheet.write(line, place, cell)
    book.save(file)
    work = {
        "20260001-张三.zip": zipped({"a.py": RIGHT}),
        "20260002-李四.zip": zipped({"a.py": STACK}),
    }
    run(work, LATE, roster=("sheet.xls", file.getvalue()))
    filled = xlrd.open_workbook(out / "chaoxing.xls").sheet_by_index(0)
    assert filled.col_values(4)[2:] == [90, float(scores(out)["20260002"]), 60]
    assert "1 day late" in filled.cell_value(2, 5)
    assert filled.cell_value(3, 5) == "已阅 What to mend: OPEN is used as a stack."


def test_every_adjustment_is_applied_or_reported(run, out):
    table = "student,score,comment,assignment\nann,40,病假,Assignment 3\nbob,41,,3\n"
    table += "cat,42,,assignment4\ncat,43,,midterm\neve,44,,3\n"
    work = dict.fromkeys(["ann.py", "bob.py", "cat.py"], RIGHT)
    said = run(work, "encodings = ['gbk']", adjustments=("a.csv", table.encode("gbk")))
    assert scores(out) == {"ann": "40", "bob": "41", "cat": "100"}
    assert column(out, "comment")["ann"] == "病假"
    assert [f"line {n} was not applied" in said for n in (4, 5, 6)] == [False, True, True]
    with pytest.raises(KitError, match="ambiguous"):
        run(work, adjustments=("a.csv", "student,due\nann,26/10/13 23:59\n"))
