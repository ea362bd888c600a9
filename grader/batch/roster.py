"""The roster: who is in the class, as a registrar, a platform or a teacher lists them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.batch import tables
from grader.batch.people import SECTION, STUDENT_NUMBER, Person, plain_id
from grader.batch.tables import EMAIL, NUMBER, Table, fold, heading
from grader.batch.workbooks import Sheet
from grader.errors import KitError
from grader.messages import _, joined

# Headings without case, spaces or punctuation. The first that a roster has is used.
HEADINGS = {
    "id": (
        *("studentid", "studentnumber", "studentno", "sisuserid", "idnumber", "sid"),
        *("orgdefinedid", "学号", "学号工号", "学工号", "学生学号", "学生id", "學號", "学籍番号"),
        *("학번", "matrikelnummer", "id", "identifier", "userid"),
    ),
    "name": ("name", "fullname", "studentname", "姓名", "学生姓名", "學生姓名", "氏名", "이름"),
    "first": ("firstname", "givenname", "vorname", "名", "名字"),
    "last": ("lastname", "surname", "familyname", "nachname", "姓", "姓氏"),
    "student": ("student", "学生", "學生"),
    "username": (
        *("username", "githubusername", "github", "login", "sisloginid", "loginid", "netid"),
        "用户名",
    ),
    "email": ("email", "emailaddress", "邮箱", "电子邮箱", "电子邮件", "电子邮件地址", "電子郵件"),
    "canvas": ("canvasuserid",),
    "group": ("group", "groupname", "team", "小组", "组号", "组别", "分组", "組別", "群組"),
    "section": ("section", "sections", "班级", "班級", "教学班", "行政班", "行政班级", "班别"),
    "submission": ("submission",),
    "role": ("role", "角色"),
}
IDENTIFYING = {
    name
    for column in ("id", "name", "first", "last", "student", "username", "email")
    for name in HEADINGS[column]
}
NOT_STUDENTS = {"pointspossible", "manualposting", "muted", "total", "合计", "总计"}
STAFF_ROLES = {"teacher", "instructor", "ta", "hta", "教师", "老师", "助教"}
CANVAS_TEST_STUDENT = {"studenttest", "teststudent"}
ID = re.compile(rf"[A-Za-z\d-]*{STUDENT_NUMBER.pattern}[A-Za-z\d-]*")
NAME = re.compile(r"[^\W\d_][^\d@:：]+")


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
    # The file, and where in it each of `people` is: a table and a line, or several.
    data: bytes = b""
    places: list[list[tuple[Table, int]]] = field(default_factory=list)
    # What staff should know of how it was read.
    remarks: list[str] = field(default_factory=list)


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    return parse_roster(path.name, tables.read_bytes(path), encoding)


def parse_roster(name: str, data: bytes, encoding: str | None = None) -> Roster:
    roster = Roster([], data=data)
    sheets = tables.read_sheets(name, data, _is_header, encoding)
    if found := tables.find_tables(name, sheets, _is_header):
        # Other sheets may list those who dropped out. One named for a section does not.
        sections = [it for it in found if SECTION.fullmatch(it.sheet.title.strip())]
        read = [(it, _columns(it)) for it in (sections if found[0] in sections else found[:1])]
        roster.assignments = _canvas_columns(*read[0])
    elif guessed := next(filter(None, (_by_contents(name, it) for it in sheets)), None):
        read = [guessed]
        taken = ", ".join(f"{index + 1} = {field}" for field, index in guessed[1].items())
        roster.remarks.append(
            _(
                "{file} has no known headings, so its columns were read by their contents: {taken}",
                file=name,
                taken=taken,
            )
        )
    else:
        raise tables.no_header(name, _("id, name, username or email (学号, 姓名)"))
    positions: dict[object, int] = {}
    for table, columns in read:
        for line, person in _people(table, columns):
            # A student may be listed twice, but two rows with only a name are two students.
            identity = (table.sheet.position, line) if person.key == person.name else person.key
            if (position := positions.setdefault(identity, len(positions))) == len(roster.people):
                roster.people.append(person)
                roster.places.append([])
            roster.places[position].append((table, line))
            if heading((first := roster.people[position]).name) != heading(person.name):
                raise KitError(
                    _(
                        "{file}, lines {one} and {other}: {first} and {second} both have the id "
                        "{id}.",
                        file=name,
                        one=roster.places[position][0][1],
                        other=line,
                        first=first.name,
                        second=person.name,
                        id=person.key,
                    )
                )
    if not roster.people:
        raise KitError(_("{file} lists no students.", file=name))
    return roster


def _is_header(row: Sequence[str]) -> bool:
    return any(heading(cell) in IDENTIFYING for cell in row)


def _people(table: Table, columns: dict[str, int]) -> Iterator[tuple[int, Person]]:
    title = table.sheet.title.strip()
    section = title if SECTION.fullmatch(title) else ""
    for line, row in table.records(columns).items():
        person = _person(row)
        is_staff = fold(row.get("role", "")) in STAFF_ROLES
        labels = {heading(person.name), heading(person.id)}
        if is_staff or labels & NOT_STUDENTS or not heading(person.key) or _is_footer(row):
            continue
        is_for_trying = labels & CANVAS_TEST_STUDENT and not person.id
        if _is_canvas(table) and (is_for_trying or not person.canvas):
            continue
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", person.id, re.IGNORECASE):
            raise KitError(
                _(
                    "{place}: a spreadsheet rounded the id to {id}. "
                    "Export the roster again, or save it as .xlsx.",
                    place=table.place(line),
                    id=person.id,
                )
            )
        yield line, replace(person, section=person.section or section)


def _is_footer(row: dict[str, str]) -> bool:
    """Such as 任课教师：王老师, alone below the list."""
    return len(row) == 1 and bool(re.search("[:：]", "".join(row.values())))


def _is_canvas(table: Table) -> bool:
    """In any language, its export has a name or two, ID, and then SIS columns or the section."""
    found = [heading(cell) for cell in table.header]
    if "id" not in found[1:3] or len(found) <= (after := found.index("id") + 1):
        return False
    begins = found[: after - 1] in (["student"], ["lastname", "firstname"])
    return "sis" in fold(table.header[after]).split() or (
        begins and bool({"section", "sisloginid"} & set(found))
    )


def _columns(table: Table) -> dict[str, int]:
    found, columns = [heading(cell) for cell in table.header], table.columns(HEADINGS)
    if _is_canvas(table):
        at = found.index("id")
        names = {"student": 0} if at == 1 else {"last": 0, "first": 1}
        sis = [i for i in (at + 1, at + 2) if "sis" in "".join(found[i : i + 1])]
        logins = dict(zip(("username", "id"), reversed(sis), strict=False))
        named = table.columns({"id": ["sisuserid"], "username": ["sisloginid"]})
        kept = {it: columns[it] for it in columns.keys() - {"id", "name", "student"}}
        return kept | names | (named or logins) | {"canvas": at}
    if "identifier" in found and "lastmodifiedgrade" in found:
        return table.columns(HEADINGS | {"id": ["idnumber"], "moodle": ["identifier"]})
    if columns.keys().isdisjoint({"id", "name", "first", "last", "student"}):
        # Email and Login are the same in many languages, and the other headings are not.
        guessed = _by_contents(table.name, Sheet(table.rows), columns)
        if guessed and guessed[1].keys() & {"name", "last"}:
            return guessed[1] | columns
    return columns


def _by_contents(
    name: str, sheet: Sheet, known: dict[str, int] | None = None
) -> tuple[Table, dict[str, int]] | None:
    """Students' rows are those with a long number or an email. No two have the same."""
    rows = {
        line: [cell.strip() for cell in row]
        for line, row in sheet.rows.items()
        if any(ID.fullmatch(plain_id(it.strip())) or EMAIL.fullmatch(it.strip()) for it in row)
    }
    width = max(map(len, rows.values()), default=0)
    rows = {line: row + [""] * (width - len(row)) for line, row in rows.items()}

    def holding(form: re.Pattern[str], distinct: float) -> list[int]:
        return [
            index
            for index, cells in enumerate(zip(*rows.values(), strict=True))
            if index not in (known or {}).values()
            and all(form.fullmatch(plain_id(cell)) for cell in cells)
            and len(set(cells)) >= distinct * len(cells)
        ]

    ids, emails, names = holding(ID, 0.9), holding(EMAIL, 0.9), holding(NAME, 0.6)
    if ids[1:] and not known:
        advice = _("Put the heading id above the students' numbers.")
        lack = _("{file} has no known headings, and several columns of numbers.", file=name)
        raise KitError(str(joined([lack, advice])))
    columns = {it: found[0] for it, found in (("id", ids), ("email", emails)) if len(found) == 1}
    if not (columns or known):
        return None
    if names:
        is_half = all(re.fullmatch(r"[^\s\u2e80-\ud7af]+", row[names[0]]) for row in rows.values())
        halves = is_half and names[0] + 1 in names
        columns |= {"first": names[0], "last": names[0] + 1} if halves else {"name": names[0]}
    return Table(name, [""] * width, rows, sheet), columns


def _person(row: dict[str, str]) -> Person:
    first, name = row.get("first", ""), row.get("name", "")
    if first not in name or not name:  # Beside a first name, "Name" may be the last name alone.
        last = row.get("last", name)
        is_east_asian = re.fullmatch(r"[\u2e80-\ud7af]+", first + last)
        name = last + first if is_east_asian else f"{first} {last}".strip()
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


def _canvas_columns(table: Table, columns: dict[str, int]) -> list[CanvasColumn]:
    """Points Possible, in any language, is the row with numbers and no ID."""
    if not _is_canvas(table):
        return []
    rows, at = [[cell.strip() for cell in row] for row in table.rows.values()], columns["canvas"]
    return [
        CanvasColumn(
            title.strip(),
            float(points[index].replace(",", ".")),
            frozenset(plain_id(row[at]) for row in rows if row[index]),
        )
        for points in [row for row in rows if not row[at] and any(map(NUMBER.fullmatch, row))][:1]
        for index, title in enumerate(table.header)
        if NUMBER.fullmatch(points[index])
    ]
