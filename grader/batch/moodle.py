"""Moodle's grading worksheet: it says who each participant is, and takes the marks back."""

import html
import re
from collections import Counter
from collections.abc import Sequence

from grader.batch import tables
from grader.batch.directory import Directory
from grader.batch.exports import scaled
from grader.batch.layouts import Work
from grader.batch.marks import Mark
from grader.batch.people import Person, compact, plain_id, spellings
from grader.batch.roster import HEADINGS
from grader.batch.tables import EMAIL, NUMBER, as_text, csv_bytes
from grader.batch.times import platform_time
from grader.errors import KitError
from grader.messages import _

COLUMNS = {
    "identifier": ("identifier",),
    "name": ("fullname", "vollständigername", "全名", "姓名"),
    "id": ("idnumber", "学号", "學號"),
    "email": HEADINGS["email"],
    "group": ("group", "gruppe", "小组", "群組"),
    "grade": ("grade",),
    "maximum": ("maximumgrade",),
    "time": ("lastmodifiedsubmission", "最后修改学生"),
    "comment": ("feedbackcomments", "反馈评语"),
}
FEWEST_COLUMNS = 5
PARTICIPANT = re.compile(r"\D*(\d+)\D*")
# A year and a time of day, in either order.
TIME_OR_NONE = re.compile(r"-|(?=.*\d{4})(?=.*\d[:.]\d\d).{,80}")

Rows = Sequence[Sequence[str]]


class Worksheet:
    def __init__(self, name: str, data: bytes, encoding: str | None = None) -> None:
        def is_header(row: Sequence[str]) -> bool:
            words = [cell.strip() for cell in row if cell.strip()]
            return len(words) >= FEWEST_COLUMNS and not any(map(NUMBER.fullmatch, words))

        found = tables.parse_tables(name, data, is_header, encoding)
        if not found:
            raise tables.no_header(name, _("Identifier, Grade and Maximum grade"))
        self.table = found[0]
        self.columns = {"identifier": 0} | self.table.columns(COLUMNS)
        self.rows = {
            line: [cell.strip() for cell in row]
            for line, row in self.table.rows.items()
            if PARTICIPANT.fullmatch(row[self.columns["identifier"]])
            and any(map(str.strip, row[1:]))
        }
        self.learn(_by_contents(list(self.rows.values()), len(self.table.header)))
        if not self.rows or not self.columns.keys() >= {"grade", "maximum"}:
            raise KitError(
                _(
                    "{file} is not a grading worksheet with participants and a maximum grade. "
                    "In Moodle, choose Download grading worksheet. Scales are not supported.",
                    file=name,
                )
            )
        for line, row in self.records.items():
            if not NUMBER.fullmatch(maximum := row.get("maximum", "")):
                place, text = self.table.place(line), repr(maximum)
                raise KitError(
                    _("{place}: the maximum {text} is no number.", place=place, text=text)
                )

    def learn(self, guessed: dict[str, int]) -> None:
        """Takes in the columns whose headings were not understood."""
        taken = self.columns.values()
        self.columns = {it: at for it, at in guessed.items() if at not in taken} | self.columns
        records = self.table.records(self.columns)
        self.records = {line: records[line] for line in self.rows}
        self.people = [
            Person(
                id=plain_id(row.get("id", "")),
                name=row.get("name", ""),
                email=row.get("email", ""),
                moodle=re.sub(r"\D", "", row["identifier"]),
                group=row.get("group", ""),
            )
            for row in self.records.values()
        ]

    def identify(self, works: Sequence[Work]) -> None:
        """A download has only names and numbers. The worksheet adds emails, teams and times."""
        works = [work for work in works if work.people[0].moodle]
        self.learn(self._named_in({compact(work.people[0].name) for work in works}))
        directory, records = Directory(self.people), list(self.records.values())
        for work in works:
            if found := self._owners(named := work.people[0], directory, records):
                times = (platform_time(records[position].get("time", "")) for position in found)
                work.people = tuple(self.people[position] for position in found)
                work.submitted = next(filter(None, times), None)
            else:  # Its number may be a team's, and so somebody else's here.
                work.people = (Person(name=named.name, section=named.section),)

    def _owners(
        self, named: Person, directory: Directory, records: Sequence[dict[str, str]]
    ) -> Sequence[int]:
        """A team's folder has the team's number, so a number counts only with the right name."""
        name = compact(named.name)
        for position in directory.get("moodle", named.moodle):
            # With blind marking, folders and rows have only the word for a participant.
            word = re.sub(r"\d", "", records[position]["identifier"])
            if name in spellings(self.people[position].name) | {compact(word)}:
                return [position]
        namesakes = directory.get("name", name)
        return directory.members(named.name) or (namesakes if len(namesakes) == 1 else [])

    def _named_in(self, folders: set[str]) -> dict[str, int]:
        """The column that has the folders' names is that of the students, or else of the teams."""
        counts = Counter(
            index
            for row in self.rows.values()
            for index in range(1, self.columns["grade"])
            if folders & spellings(row[index])
        )
        return {"name" if index == 1 else "group": index for index, _n in counts.most_common(1)}

    def filled(self, marks: Sequence[Mark]) -> tuple[bytes, list[str]]:
        """The teacher's own file with the marks in it, and a notice for each row left as it was."""
        directory = Directory([mark.student.person for mark in marks])
        rows, notices = [[as_text(cell) for cell in self.table.header]], []
        comment = self.columns.get("comment")
        for (line, record), person in zip(self.records.items(), self.people, strict=True):
            # Moodle stores the comment as it comes back, so the teacher's own is not touched.
            original = self.table.rows[line]
            row = [cell if i == comment else as_text(cell) for i, cell in enumerate(original)]
            rows.append(row)
            found = directory.find(person, groups=False).found
            if len(found) != 1:
                notices.append(
                    _(
                        "moodle.csv has no mark for {student}, who is not in the gradebook.",
                        student=person.key,
                    )
                )
                continue
            mark = marks[found[0]]
            if (score := mark.for_export("grade" in record)) is not None:
                maximum = record["maximum"]
                grade = scaled(score, float(maximum.replace(",", ".")))
                row[self.columns["grade"]] = grade.replace(".", ",") if "," in maximum else grade
                added = html.escape(mark.explanation, quote=False)
                if comment is not None and added not in row[comment]:
                    row[comment] = as_text(f"{row[comment].rstrip()} {added}".strip())
        return csv_bytes(rows), notices


def _by_contents(rows: Rows, width: int) -> dict[str, int]:
    """Headings are in the teacher's language, but the columns always come in the same order."""
    found: dict[str, int] = {}
    times = []
    for index in range(1, width):
        cells = [row[index] for row in rows]
        before = {row[index - 1] for row in rows} - {""}
        if len(set(cells)) == 1 and all(map(NUMBER.fullmatch, {*cells, *before})):
            found |= {"grade": index - 1, "maximum": index}
        elif all(map(EMAIL.fullmatch, cells)):
            found["email"] = index
        elif "maximum" in found and all(map(TIME_OR_NONE.fullmatch, cells)):
            times.append(index)
    if len(times) == 2:  # When the work was last changed, and when its grade was.
        found["time"] = times[0]
        if times[1] + 1 < width:
            found["comment"] = times[1] + 1
    # What says who a student is comes first, and the status, which many share, after it.
    for index in range(1, found.get("grade", 0) - 1):
        cells = [row[index] for row in rows]
        if len(set(cells)) < len(cells) * 0.9:
            break
        if index == 1 and index != found.get("email"):
            found["name"] = index
        elif all(re.fullmatch(r"[A-Za-z]{,3}\d{4}[\dA-Za-z]*", cell) for cell in cells):
            found.setdefault("id", index)
    return found
