"""Whose work is where, and what is taken out of archives. Nothing is graded here."""

import io
import os
import stat
import zipfile
from datetime import UTC, datetime
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from batch_support import write, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.batch import download, layouts
from grader.batch.download import open_download
from grader.batch.matching import enrol
from grader.batch.people import Person
from grader.errors import KitError
from grader.submission import archives
from grader.submission.archives import Refused, archive_tree, gather, gathering

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
FORMS = {
    "Canvas": "{name}_{id}_9{id}_{file}",
    "Moodle": "{name}_{id}_assignsubmission_file_{file}",
    "Blackboard": "Lab_1_{name}{id}_attempt_2026-10-01-09-00-00_{file}",
    "Brightspace": "{id}-7001 - {name} - Oct 1, 2026 905 AM - {file}",
}


def tree(files, encoding=None):
    return archive_tree(io.BytesIO(zipped(files, encoding)), "work.zip", None)


def class_of(tmp_path, files, roster=None, **options):
    """Each student's counted files, and the students."""
    source = write(tmp_path / "class.zip", files if isinstance(files, bytes) else zipped(files))
    with open_download(source, "assignment3", **options) as found:
        students = {student.key: student for student in enrol(found.works, roster)}
        return {
            key: gather(student.attempts[-1].parts) if student.attempts else None
            for key, student in students.items()
        }, students


def test_nested_zips_are_opened_and_clutter_is_dropped():
    inner = zipped({"a.py": "A", "__MACOSX/._a.py": "x", ".git/b.py": "x", "video.mp4": "x"})
    work = tree({"hw/inner.zip": inner, "env/pyvenv.cfg": "", "env/lib/six.py": "x"})
    assert gather({"": work}) == {
        "hw/inner.zip/a.py": b"A",
        "hw/inner.zip/video.mp4": b"",
        "env/pyvenv.cfg": b"",
    }


@pytest.mark.parametrize("name", ["../../a.py", "/a.py", "..\\..\\a.py", "./a.py", "\\a.py"])
def test_a_path_cannot_leave_its_folder(name):
    assert gather({"": tree({name: "A"})}) == {"a.py": b"A"}


@seeded
@given(st.lists(st.text("./\\:Cac \x01é学", min_size=1, max_size=12), unique=True, max_size=5))
def test_any_name_stays_inside_on_every_system(names):
    files = gather({"": tree({f"{name}x.py": "A" for name in names})})
    assert bool(files) or all("." in name for name in names)
    for path in (kind(name) for name in files for kind in (PurePosixPath, PureWindowsPath)):
        assert not path.anchor
        assert ".." not in path.parts


def test_a_link_in_a_zip_is_not_followed():
    link = zipfile.ZipInfo("a.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(Refused, match="is a link"):
        gather({"": tree({link: "../other/a.py"})})


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_a_link_on_disk_is_not_followed_but_keeps_its_row(tmp_path):
    write(tmp_path, {"ann/a.py": "A", "bob/b.py": "B"})
    (tmp_path / "bob/a.py").symlink_to(tmp_path / "ann/a.py")
    (tmp_path / "cy").symlink_to(tmp_path / "ann")
    with open_download(tmp_path, "assignment3") as found:
        _, bob, cy = found.works
        assert gather(bob.parts) == {"b.py": b"B"}
        with pytest.raises(Refused, match="cy is a link"):
            gather(cy.parts)


def nested(levels):
    return {"a.zip": zipped(nested(levels - 1))} if levels else {"a.py": "A"}


def test_work_at_the_limits_is_read():
    assert list(gather({"": tree(nested(gathering.MAX_NESTING))}).values()) == [b"A"]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (nested(gathering.MAX_NESTING + 1), "archives inside archives"),
        ({f"{n}.txt": "" for n in range(gathering.MAX_ENTRIES)}, "more than 5000 files"),
        ({"d/" * 50 + "a.py": ""}, "more than 20 deep"),
        ({"a.py": bytes(600_000), "b.py": bytes(600_000)}, "With b.py, .* pass 1 MB"),
        ({"work.rar": "Rar!"}, "work.rar cannot be read"),
        ({"work.7z": "7z"}, "work.7z cannot be read"),
        ({"work.zip": zipped({"a.py": "A"})[:-30]}, "work.zip cannot be read"),
    ],
    ids=["nesting", "count", "depth", "size", "rar", "7z", "cut short"],
)
def test_refusals_give_the_reason(files, reason, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_BYTES", gathering.MB)
    with pytest.raises(Refused, match=reason):
        gather({"": tree(files)})


def test_an_unreadable_archive_beside_code_costs_nothing():
    assert gather({"": tree({"a.py": "A", "old.rar": "x", "bad.zip": "x"})}) == {"a.py": b"A"}


@seeded
@given(st.data())
def test_a_damaged_zip_is_read_or_refused(data):
    damaged = bytearray(zipped({"hw/a.py": "A" * 99, "hw/é.py": "B"}))
    for _ in range(3):
        damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    try:
        files = gather({"": tree({"work.zip": bytes(damaged)})})
    except Refused as refusal:
        assert str(refusal).endswith(".")
    else:
        assert set(files.values()) <= {b"A" * 99, b"B", b""}


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_without_a_marked_encoding(tmp_path, encoding):
    data = zipped({"20260001_学生甲.py": "A", "20260002_学生乙.py": "B"}, encoding)
    assert list(class_of(tmp_path, data)[0]) == ["20260001_学生甲", "20260002_学生乙"]


def test_the_encoding_of_names_can_be_given(tmp_path):
    data = zipped({"1_学生.py": "A"}, "cp932")
    assert list(class_of(tmp_path, data, encoding="cp932")[0]) == ["1_学生"]


@pytest.mark.parametrize(
    "files",
    [
        {"ann/a.py": "A", "bob/a.py": "B", "__MACOSX/ann/._a.py": "", "roster.csv": ""},
        {"term/hw/ann.py": "A", "term/hw/bob.py": "B"},
        {"inner.zip": zipped({"ann.zip": zipped({"a.py": "A"}), "bob/a.py": "B"})},
    ],
    ids=["clutter", "wrappers", "zip in zip"],
)
def test_wrappers_are_looked_past(tmp_path, files):
    assert list(class_of(tmp_path, files)[0]) == ["ann", "bob"]


@pytest.mark.parametrize(
    "files", [{"ann/assignment3.py": "A", "ann/util.py": ""}, {"ann/search.py": "A"}]
)
def test_a_class_of_one_is_not_a_wrapper(tmp_path, files):
    assert list(class_of(tmp_path, files)[0]) == ["ann"]


def test_a_download_that_is_no_zip(tmp_path):
    with pytest.raises(KitError, match="neither a folder nor a complete archive"):
        class_of(tmp_path, zipped({"ann.py": "A"})[:-9])


def test_canvas_names(tmp_path):
    uuid = "0a1b2c3d-0000-4000-8000-0123456789ab"
    files, students = class_of(
        tmp_path,
        {
            "onestudent_101_9001_search-2.py": "A",
            f"onestudent_101_9002_util-{uuid}.py": "U",
            "onestudent_LATE_102_9003_20260002_hw.py": "B",
            "team_1_103_9004_a.py": "C",
            "LATE_anon_aB3xZ_9005_a.py": "D",
            "学生甲_104_text.html": "",
        },
    )
    assert files == {
        "onestudent_101": {"search.py": b"A", "util.py": b"U"},
        "onestudent_102": {"20260002_hw.py": b"B"},
        "team_1_103": {"a.py": b"C"},
        "anon_aB3xZ": {"a.py": b"D"},
        "学生甲_104": {"text.html": b""},
    }
    late = {key for key, student in students.items() if student.attempts[0].late}
    assert late == {"onestudent_102", "anon_aB3xZ"}


def test_one_odd_file_name_does_not_change_the_layout(tmp_path):
    odd = "onestudent_101_9001_x_5_assignsubmission_file_a.py"
    files, _ = class_of(tmp_path, {odd: "A", "twostudent_102_9002_a.py": "B"})
    assert list(files) == ["onestudent_101", "twostudent_102"]


@pytest.mark.parametrize("ending", ["2026_10_01", "2026_301_hw"])
def test_numbered_names_are_not_taken_for_canvas(tmp_path, ending):
    work = zipped({f"ann_{ending}.py": "A", f"bob_{ending}.py": "B"})
    files, _ = class_of(tmp_path, {"hw_2026_10_02.zip": work})
    assert list(files) == [f"ann_{ending}", f"bob_{ending}"]


@pytest.mark.parametrize(
    "start", ["", *(form.format(name="a", id=101, file="") for form in FORMS.values())]
)
def test_a_rar_unpacked_as_advised_is_graded(tmp_path, start):
    [files] = class_of(tmp_path, {f"{start}hw.rar": "", f"{start}hw/a.py": "A"})[0].values()
    assert list(files.values()) == [b"A"]


def test_blackboard_receipts_tell_the_title_from_the_username(tmp_path):
    stem = "Lab_1_s_{}_attempt_2026-10-0{}-09-00-00"
    files, students = class_of(
        tmp_path,
        {
            stem.format("01", 2) + "_a.py": "new",
            stem.format("01", 1) + "_a.py": "old",
            stem.format("02", 1) + ".txt": "Name: Student Two (s_02)\nAssignment: Lab_1",
        },
    )
    assert files == {"s_01": {"a.py": b"new"}, "s_02": {}}
    assert students["s_02"].person.name == "Student Two"


def test_gradescope_ids_stay_text_and_history_is_not_the_submission(tmp_path):
    metadata = """---
submission_1:
  :submitters:
  - {":name": Student One, ":sid": 0010}
  - {":name": Student Two, ":sid": ~, ":email": two@example.org}
  :created_at: &1 2026-10-01 09:00:00.123456000 Z
  :history:
  - :submitters: [{":name": Student Three}]
    :created_at: 2026-09-01 09:00:00 Z
submission_2:
  :submitters: [{":name": Student Four}]
  :created_at: *1
"""
    work = {"submission_1/a.py": "A", "submission_2/a.py": "B", "submission_metadata.yml": metadata}
    _, students = class_of(tmp_path, work)
    time = datetime(2026, 10, 1, 9, 0, 0, 123456, UTC)
    assert {key: student.attempts[0].submitted for key, student in students.items()} == {
        "0010": time,
        "two@example.org": time,
        "Student Four": time,
    }


NAMES = st.text("abz学é_1", min_size=1, max_size=8).filter(lambda name: name[0].isalpha())
FILES = st.from_regex(r"[a-c][a-c0-9_ ]{0,8}\.py", fullmatch=True)


@seeded
@given(
    st.sampled_from(list(FORMS)),
    st.dictionaries(st.integers(200, 10**7), st.tuples(NAMES, FILES), min_size=1, max_size=4),
)
def test_every_student_of_a_platform_gets_their_own_file(layout, people):
    entries = {
        FORMS[layout].format(name=name.replace("11", "1"), id=number, file=file): str(number)
        for number, (name, file) in people.items()
    }
    found = download._read("class", archives.listing(tree(entries)), "assignment3", None)
    assert found.layout == layout
    students = enrol(found.works, None)
    assert len(students) == len(people)
    for number, (_, file) in people.items():
        [own] = [it for it in students if str(number).encode() in gather_all(it).values()]
        assert list(gather_all(own)) == [file]
        assert own.key.endswith(str(number))


def gather_all(student):
    return gather(student.attempts[-1].parts)


PIECES = [*"_- ().a学1", "LATE", "_101_", "_assignsubmission_file", " - ", "20260001", ".zip"]
PIECES += ["_attempt_2026-13-01-09-00-00", "_attempt_2026-10-01-09-00-00", ".txt", "1-2 - a - 2026"]


@seeded
@given(st.sets(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), min_size=1, max_size=6))
def test_no_name_makes_work_vanish(names):
    nodes = archives.listing(tree({f"a{name}.py": "A" for name in names}))
    works = download._read("class", nodes, "assignment3", None).works
    students = enrol(works, [Person(id="20260001", name="a"), Person(id="101", name="学")])
    kept = {part.name for it in students for work in it.attempts for part in work.parts.values()}
    assert kept == {node.name for node in nodes}
    assert len({student.key.casefold() for student in students}) == len(students)


ROSTER = [
    Person(id="00260001", name="Student One", username="ann"),
    Person(id="20260002", name="学生甲", username="ann-lee"),
    Person(id="20260003", name="Student Twin", group="Team 7"),
    Person(id="20260004", name="Student Twin", group="Team 7"),
    Person(id="3", name="Zoë Student", email="zs@example.org"),
]


@pytest.mark.parametrize(
    ("entry", "owners"),
    [
        ("00260001_hw3", ["00260001"]),
        ("260001", ["00260001"]),
        ("学生甲20260002作业3 (1)", ["20260002"]),
        ("２０２６０００２－学生甲", ["20260002"]),
        ("ONE, student", ["00260001"]),
        ("hw3-ann-lee", ["20260002"]),
        ("zoe_student", ["3"]),
        ("zs", ["3"]),
        ("Student Twin 20260004", ["20260004"]),
        ("20260002+20260003", ["20260002", "20260003"]),
        ("team-7", ["20260003", "20260004"]),
    ],
)
def test_names_that_match(tmp_path, entry, owners):
    files, _ = class_of(tmp_path, {f"{entry}.py": "A"}, ROSTER)
    assert [key for key, work in files.items() if work] == owners


@pytest.mark.parametrize(
    ("entry", "doubt"),
    [
        ("stranger_hw_3", "Matches nobody on the roster."),
        ("Student Twin", "Could be 20260003 or 20260004."),
        ("20260003_学生甲", "Has the id of 20260003, the name of 20260002."),
        ("20269999_学生甲", "Has the name of 20260002, but another id."),
    ],
)
def test_names_in_doubt_get_their_own_row(tmp_path, entry, doubt):
    files, students = class_of(tmp_path, {f"{entry}.py": "A"}, ROSTER)
    assert [key for key, work in files.items() if work] == [entry]
    assert students[entry].concerns == [doubt]


def test_namesakes_are_never_merged(tmp_path):
    work = {f"Student One_{n}_assignsubmission_file/a.py": str(n) for n in (501, 502)}
    files, _ = class_of(tmp_path, work, ROSTER[:1])
    assert files == {
        "00260001": None,
        "Student One_501": {"a.py": b"501"},
        "Student One_502": {"a.py": b"502"},
    }
    assert len(class_of(tmp_path, {"Student One.py": "A", "Student One (1).py": "B"})[0]) == 2


def test_the_roster_can_say_whose_work_it_is(tmp_path):
    roster = [Person(id="20260001", submission="final.py"), Person(id="20260002")]
    files, students = class_of(tmp_path, {"final.py": "A", "20260001 (2).py": "B"}, roster)
    assert files == {"20260001": {"assignment3.py": b"A"}, "20260002": None}
    assert not students["20260001"].concerns


def test_which_attempt_counts_when_there_are_no_times(tmp_path):
    files, _ = class_of(
        tmp_path,
        {
            "20260001 (10).py": "new",
            "20260001 (9).py": "old",
            "20260001 (11).pdf": "",
            "20260002.rar": "",
            "20260002/assignment3.py": "new",
            zipfile.ZipInfo("20260003-a.py", (2026, 10, 2, 0, 0, 0)): "new",
            zipfile.ZipInfo("20260003-b.py", (2026, 10, 1, 0, 0, 0)): "old",
        },
        [Person(id=f"2026000{n}") for n in (1, 2, 3)],
    )
    assert list(files.values()) == [{"assignment3.py": b"new"}] * 3


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("(", "not a regular"), (r"\d+", "needs"), (r"(?P<id>\d+)", "matches no name.*ann.py")],
)
def test_a_bad_pattern(tmp_path, pattern, message):
    with pytest.raises(KitError, match=message):
        class_of(tmp_path, {"ann.py": "A"}, pattern=pattern)


def test_brightspace_times():
    names = ["1-7 - A - Oct 1, 2026 905 AM/a.py", "2-7 - B - 1 October 2026 1205 PM/a.py"]
    nodes = archives.listing(tree(dict.fromkeys([*names, "3-7 - C - 1 okt. 2026 905/a.py"], "")))
    assert [layouts.READERS["Brightspace"](node).submitted for node in nodes] == [
        datetime(2026, 10, 1, 9, 5),
        datetime(2026, 10, 1, 12, 5),
        datetime(2026, 10, 1, 9, 5),
    ]
