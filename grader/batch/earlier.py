"""A batch folder from a kit that kept no record. One is made from its gradebook and its files."""

import csv
import html
import json
import re
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from grader.batch.adjustments import Adjustment
from grader.batch.job import Summary
from grader.batch.ledger import Ledger
from grader.batch.marking import Marking
from grader.batch.marks import digest_of
from grader.batch.people import Person
from grader.batch.policy import LatePolicy
from grader.batch.record import Charged, HandIn, Platforms, Record, Row, StaffFile, Test
from grader.batch.roster import CanvasColumn
from grader.batch.similar import compare
from grader.batch.store import ADJUSTMENTS, BatchFolder, Published
from grader.batch.syncing import note_edits
from grader.batch.tables import as_text
from grader.course.assignment import MAX_SCORE
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _, language_choice
from grader.model.key import Lesson
from grader.submission.archives import portable

EARLIER = "earlier"  # the edition, and the start of each result's digest
# The gradebook's notes are all that says so.
UNMATCHED = ("Matches nobody on the roster.", "Could be ", "Has the id of ", "Has the name of ")


def adopt(folder: BatchFolder, course: Course, ledger: Ledger) -> Record:
    """Writes the record. The gradebook's marks stay what they were."""
    folder.edition = EARLIER
    try:
        record, lines = _Reader(folder, course).read()
    except (OSError, LookupError, ValueError, ArithmeticError, csv.Error) as error:
        raise KitError(
            _(
                "{folder} cannot be opened, since its files are not as `grade batch` left them "
                "({why}). Run that again.",
                folder=folder.path,
                why=f"{type(error).__name__}: {error}",
            )
        ) from None
    if record.name in course.folders():
        record = replace(record, pairs=compare(record.rows, folder, course.assignment(record.name)))
    cells = {
        (line["student"], name): text
        for line in lines
        for name, text in _adjustment(line).texts().items()
    }
    note_edits(
        ledger, record, cells, lambda: Marking(record, ledger.entries()).decisions, ADJUSTMENTS
    )
    pages = {
        row.key: Published(
            row.folder, row.hand_ins[0].digest, "", it["score"], it["raw_score"], record.rules
        )
        for row, it in zip(record.rows, lines, strict=True)
    }
    folder.note_published("", pages)
    folder.write_record(record)
    return record


class _Reader:
    def __init__(self, folder: BatchFolder, course: Course) -> None:
        self.folder, self.course = folder, course
        self.tests: list[Test] = []
        self.lessons: dict[str, dict[str, Lesson]] = {}
        self.seed = ""
        self.canvas = (
            _lines(folder.path / "canvas.csv") if (folder.path / "canvas.csv").exists() else []
        )

    def read(self) -> tuple[Record, list[dict[str, str]]]:
        lines, name = _lines(self.folder.path / "gradebook.csv"), self.folder.assignment
        known = self.course.assignments()
        title = known[name].written_title if name in known else name
        # Canvas's rows are in the gradebook's order, with some left out.
        waiting, rows, maximum = list(self.canvas), [], float(MAX_SCORE)
        for line in lines:
            is_next = waiting and waiting[0]["Student"] == (line["name"] or line["student"])
            rows.append(self._row(line, canvas := waiting.pop(0) if is_next else {}))
            if canvas and float(line["score"] or 0) >= MAX_SCORE / 2:
                maximum = round(float([*canvas.values()][-1]) * MAX_SCORE / float(line["score"]), 1)
        column = CanvasColumn([*self.canvas[0]][-1] if self.canvas else title, maximum)
        said = [self._said(row) for row in rows]
        sheets = (self.folder.path / it for it in self.folder.exports if it.startswith("chaoxing"))
        record = Record(
            name,
            title,
            rows,
            self.tests,
            self.lessons,
            Platforms(
                column,
                next((StaffFile(it.name, it.read_bytes()) for it in sheets if it.exists()), None),
                self._worksheet(said),
            ),
            LatePolicy.read(self.course.settings, name),
            seed=self.seed,
            edition=EARLIER,
            language=language_choice(),
            titles={name: [it.written_title, it.title] for name, it in known.items()},
        )
        return record, lines

    def _said(self, row: Row) -> str:
        file = self.folder.path / "students" / row.folder / "mark.txt"
        return file.read_text(encoding="utf-8").split("\n", 1)[1].strip() if file.exists() else ""

    def _worksheet(self, said: list[str]) -> StaffFile | None:
        """The filled one, less what the kit added to its comments."""
        if not (file := self.folder.path / "moodle.csv").exists():
            return None
        text = file.read_text(encoding="utf-8-sig")
        for added in sorted(set(said) - {""}, key=len, reverse=True):
            text = text.replace(html.escape(added, quote=False).replace('"', '""'), "")
        return StaffFile(file.name, text.encode("utf-8-sig"))

    def _row(self, line: dict[str, str], canvas: dict[str, str]) -> Row:
        key, place = line["student"], line["folder"].removeprefix("students/")
        if place != portable(place, 200):
            raise ValueError(place)
        summary, digest = self._summary(place), f"{EARLIER}-{digest_of([place])}"
        self.folder.recover(digest, summary, place)
        raw, days = Decimal(line["raw_score"] or 0), line["days_late"]
        # A penalty is rounded down, so the share is rounded up.
        percent = (
            (100 * Decimal(line["late_penalty"] or 0) + Decimal("0.001")) / raw
            if raw and line["late_penalty"]
            else Decimal(0)
        )
        charged = Charged(
            _adjustment(line).due, int(days) if days.isdigit() else None, percent, days == "unknown"
        )
        submitted = datetime.fromisoformat(line["submitted"]) if line["submitted"] else None
        entry = line["submission"]
        hand_in = HandIn(digest, summary, entry, submitted, None, entry, charged)
        notes = line["notes"].replace(summary.message, "").strip()
        attempts = re.search(r"Graded one of (\d+) attempts\.$", notes)
        notes = notes.removesuffix(attempts[0]).strip() if attempts else notes
        login = canvas.get("SIS Login ID", "")
        moodle = re.search(r"_(\d+)_assignsubmission_", entry)
        person = Person(
            id=canvas.get("SIS User ID", ""),
            name=line["name"],
            username="" if login == line["email"] else login,
            email=line["email"],
            canvas=canvas.get("ID", ""),
            moodle=moodle[1] if moodle else "",
            section=line.get("section") or canvas.get("Section", ""),
        )
        return Row(
            key,
            person if person.key == key else replace(person, label=key),
            place,
            (hand_in,),
            int(attempts[1]) if attempts else int(bool(entry)),
            unmatched=notes.startswith(UNMATCHED),
            concerns=(notes,) if notes else (),
            # Its 0 was kept out of the exports, for a reason that is no longer known.
            may_have_work=not entry and bool(self.canvas) and not canvas,
        )

    def _summary(self, place: str) -> Summary:
        document = json.loads((self.folder.path / "students" / place / "score.json").read_bytes())
        tests = document["tests"]
        self.tests = [
            Test(it["name"], it["function"], it["aspect"], it["max_score"]) for it in tests
        ]
        self.seed = document["seed"]["fingerprint"]
        for found in document["diagnoses"]:
            lessons = self.lessons.setdefault(found["function"], {})
            lessons[found["id"]] = Lesson(found["title"], found["hint"])
        failed = [it for it in tests if it["outcome"] != "passed"]
        return Summary(
            document["status"],
            document["score"],
            document["message"][:600],
            tuple(document["protections"]),
            (self.folder.path / "source" / place).is_dir(),
            "".join("01"[it["outcome"] == "passed"] for it in tests),
            tuple((it["function"], it["id"]) for it in document["diagnoses"]),
            digest_of(it["name"] + it["message"] for it in failed),
            f"{failed[0]['name']}. {failed[0]['message'][:300]}" if failed else "",
        )


def _adjustment(line: dict[str, str]) -> Adjustment:
    cells = {"due": line["extension"], "score": line["override"], "comment": line["comment"]}
    return Adjustment.of({name: text for name, text in cells.items() if text})


def _lines(file: Path) -> list[dict[str, str]]:
    """Without the apostrophes that kept cells from being formulas."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return [
            {
                name: it[1:] if it[:1] == "'" and as_text(it[1:]) == it else it
                for name, it in line.items()
            }
            for line in csv.DictReader(stream, restval="")
        ]
