"""What is known of a student, and how people write it."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from grader.batch.tables import fold

STUDENT_NUMBER = re.compile(r"\d{6,}")
# A run of digits, one character of a script that has no spaces, or a run of other letters.
TOKEN = re.compile(r"\d+|[\u2e80-\ud7af]|[^\W\d_\u2e80-\ud7af]+")
SECTION = re.compile(
    r".*\S班([级級]|的?第?\w{0,3}(作业|作業|实验).*)?|班[级級].+"
    r"|(.*[\s_-])?(section|sec|class|tutorial|recitation)[\s_-]*(\d{1,3}[a-z]?|(?<=[\s_-])[a-z])",
    re.IGNORECASE,
)
GROUP_WORD = re.compile(r"group|gruppe|grupo|groupe|team|小?[组組队隊]", re.IGNORECASE)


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


def plain_id(text: str) -> str:
    """Without what spreadsheets and exports add to protect it: '0001, ="0001", #0001, 1.0."""
    text = re.sub(r"""^(?:['#]|="(?=.*"$))(.*?)"?$""", r"\1", text)
    if re.fullmatch(r"\d{1,3}([, \xa0\u202f]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^(\d+)[.,]0$", r"\1", text)


def tokens(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", fold(text))
    unaccented = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", letters))
    return TOKEN.findall(unaccented)


def compact(text: str) -> str:
    """Spreadsheets drop leading zeros, and platforms drop punctuation."""
    return "".join(tokens(text)).lstrip("0")


def spellings(name: str) -> set[str]:
    """With the family name first, or last."""
    words = tokens(name)
    return {"".join(words[i:] + words[:i]) for i in range(len(words))}


def student_numbers(text: str) -> list[str]:
    """The long numbers in a name, other than dates such as 20261001."""
    return [number for number in STUDENT_NUMBER.findall(text) if not _is_date(number)]


def _is_date(number: str) -> bool:
    if len(number) in (8, 12, 14) and number.startswith("20"):
        with suppress(ValueError):
            return bool(date(int(number[:4]), int(number[4:6]), int(number[6:8])))
    return False


def group_key(name: str) -> str:
    """The same for 3, Team 03 and 第三组."""
    bare = GROUP_WORD.sub(" ", name).strip().removeprefix("第")
    return compact(with_digits(bare)) or compact(name)


def with_digits(text: str) -> str:
    """Chinese numerals up to 99, as digits."""

    def number(found: re.Match[str]) -> str:
        tens, ten, ones = found[0].rpartition("十")
        values = [int(unicodedata.numeric(it)) if it else 0 for it in (tens, ones)]
        return str((values[0] or 1) * 10 * bool(ten) + values[1])

    digit = "[一二三四五六七八九]"
    return re.sub(f"{digit}?十{digit}?|{digit}", number, text)
