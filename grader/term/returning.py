"""An assignment's feedback in one zip, a page for each student."""

import io
import re
import zipfile

from grader.batch.book import Book
from grader.batch.layouts import MOODLE
from grader.batch.marks import Mark
from grader.batch.matching import unique
from grader.submission.archives import portable


def feedback_zip(book: Book) -> tuple[bytes, list[str]]:
    """Also the students who are left out, since their mark waits for a person."""
    book.check_published()
    has_teams = has_moodle_teams(book)
    file, left_out, taken = io.BytesIO(), [], set[str]()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for mark in book.marks:
            if mark.for_export() is None or mark.student.unmatched:
                left_out.append(mark.student.key)
            else:
                page = book.path / "students" / mark.student.folder / "feedback.html"
                archive.writestr(f"{unique(_name(mark, has_teams), taken)}.html", page.read_bytes())
    return file.getvalue(), left_out


def has_moodle_teams(book: Book) -> bool:
    """Some versions of Moodle take the number for a team's, and would give a page to strangers."""
    numbers = ((MOODLE.match(it.hand_in.entry), it.student.person.moodle) for it in book.marks)
    return any(found and found["id"] != own for found, own in numbers)


def _name(mark: Mark, has_teams: bool) -> str:
    """Moodle splits a name at its underscores, and reads the second part as the participant."""
    row = mark.student
    name = portable(re.sub(r"[_~]", " ", row.person.name or row.key), 60)
    if row.person.moodle and not has_teams:
        return f"{name}_{row.person.moodle}_assignsubmission_file_feedback"
    key = portable(row.key.replace("_", " "), 60)
    return key if name in key else f"{key} {name}"
