"""What is known of a student, and the roster that lists them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.batch.tables import NUMBER, Table, fold, heading, read_table
from grader.errors import KitError

# Headings without case, spaces or punctuation. The first that a roster has is used.
HEADINGS = {
    "id": (
        *("studentid", "studentnumber", "studentno", "sisuserid", "idnumber", "sid"),
        *(
            "orgdefinedid",
            "学号",
            "学号工号",
            "學號",
            "学籍番号",
            "학번",
            "matrikelnummer",
            "id",
            "identifier",
        ),
    ),
    "name": ("name", "fullname", "studentname", "姓名", "学生姓名", "氏名", "이름"),
    "first": ("firstname", "givenname", "vorname", "名"),
    "last": ("lastname", "surname", "familyname", "nachname", "姓"),
    "student": ("student", "学生"),
    "username": ("username", "githubusername", "github", "login", "sisloginid", "netid", "用户名"),
    "email": ("email", "emailaddress", "邮箱", "电子邮箱"),
    "group": ("group", "groupname", "team", "小组"),
    "section": ("section", "班级"),
    "submission": ("submission",),
    "role": ("role",),
}
IDENTIFYING = {
    name
    for column in ("id", "name", "first", "last", "student", "username", "email")
    for name in HEADINGS[column]
}
NOT_STUDENTS = {"pointspossible", "manualposting", "muted", "total", "合计", "总计"}
STAFF_ROLES = {"teacher", "instructor", "ta", "hta"}


@dataclass(frozen=True, slots=True)
class Person:
    id: str = ""
    name: str = ""
    username: str = ""
    email: str = ""
    # Each platform's own number for the student.
    canvas: str = ""
    moodle: str = ""
    brightspace: str = ""
    # A file name that a student made up. It may hold an id, a name, or both.
    label: str = ""
    group: str = ""
    section: str = ""
    # The entry of the download that staff say is this student's.
    submission: str = ""

    @property
    def key(self) -> str:
        """The gradebook's `student`."""
        number = self.canvas or self.moodle or self.brightspace
        numbered = "_".join(filter(None, (self.name, number)))
        return self.id or self.username or self.email or self.label or numbered


@dataclass(frozen=True)
class CanvasColumn:
    heading: str
    maximum: float
    # The Canvas ids that have something in it already, such as EX for excused.
    entered: frozenset[str] = frozenset()


@dataclass
class Roster:
    people: list[Person]
    # Only in a gradebook exported from Canvas.
    assignments: list[CanvasColumn] = field(default_factory=list)


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    def is_header(row: Sequence[str]) -> bool:
        return any(heading(cell) in IDENTIFYING for cell in row)

    table = read_table(path, is_header, "id, name, username or email (学号, 姓名)", encoding)
    people: dict[object, Person] = {}
    lines: dict[object, int] = {}
    for line, row in table.records(_columns(table)).items():
        person = _person(row)
        is_staff = fold(row.get("role", "")) in STAFF_ROLES
        labels = {heading(person.name), heading(person.id)}
        if is_staff or labels & NOT_STUDENTS or not heading(person.key):
            continue
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", person.id, re.IGNORECASE):
            raise KitError(
                f"{table.name}, line {line}: a spreadsheet rounded the id to {person.id}. "
                "Export the roster again, or save it as .xlsx."
            )
        # A student may be listed twice, but two rows with only a name are two students.
        identity = line if person.key == person.name else person.key
        if fold(people.setdefault(identity, person).name) != fold(person.name):
            raise KitError(
                f"{table.name}, lines {lines[identity]} and {line}: "
                f"{people[identity].name} and {person.name} both have the id {person.key}."
            )
        lines.setdefault(identity, line)
    if not people:
        raise KitError(f"{table.name} lists no students.")
    return Roster(list(people.values()), _canvas_columns(table))


def _columns(table: Table) -> dict[str, int]:
    headings = {column: list(names) for column, names in HEADINGS.items()}
    found = [heading(cell) for cell in table.header]
    if found[:2] == ["student", "id"] and {"section", "sisloginid"} & set(found):
        headings["id"], headings["canvas"] = ["sisuserid"], ["id"]
    elif "identifier" in found and "lastmodifiedgrade" in found:
        headings["id"], headings["moodle"] = ["idnumber"], ["identifier"]
    return table.columns(headings)


def _person(row: dict[str, str]) -> Person:
    first, name = row.get("first", ""), row.get("name", "")
    if first not in name or not name:  # Beside a first name, "Name" may be the last name alone.
        name = f"{first} {row.get('last', name)}".strip()
    number, student = row.get("id", ""), row.get("student", "")
    if not number and "canvas" not in row and (name or re.search(r"\d", student)):
        number, student = student, ""
    return Person(
        id=plain_id(number),
        name=" ".join((name or student).split()),
        username=row.get("username", "").removeprefix("#"),
        email=row.get("email", ""),
        canvas=plain_id(row.get("canvas", "")),
        moodle=re.sub(r"\D", "", row.get("moodle", "")),
        group=row.get("group", ""),
        section=row.get("section", ""),
        submission=row.get("submission", ""),
    )


def plain_id(text: str) -> str:
    """Without what spreadsheets and exports add to protect it: '0001, ="0001", #0001, 1.0."""
    text = re.sub(r"""^(?:['#]|="(?=.*"$))(.*?)"?$""", r"\1", text)
    if re.fullmatch(r"\d{1,3}([, \xa0\u202f]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^(\d+)[.,]0$", r"\1", text)


def _canvas_columns(table: Table) -> list[CanvasColumn]:
    rows = table.rows.values()
    return [
        CanvasColumn(
            title,
            float(points[index].replace(",", ".")),
            frozenset(row[1].strip() for row in rows if row[index].strip()),
        )
        for points in rows
        if heading(points[0]) == "pointspossible"
        for index, title in enumerate(table.header)
        if NUMBER.fullmatch(points[index])
    ]
