"""The staff's key to a set of quizzes. Marking needs nothing else, not even the seed."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from grader.course.assignment import MAX_SCORE
from grader.errors import KitError
from grader.exercises.questions.model import Question
from grader.messages import _
from grader.model.points import share_out

VERSION = 1
FILE = Path("staff", "key.json")
WEIGHTS = {"trace": 4, "mistake": 2, "concepts": 1}


@dataclass(frozen=True)
class Quiz:
    code: str
    student: str  # their key, or empty if the quiz has only a number
    name: str
    questions: list[Question]


@dataclass(frozen=True)
class QuizKey:
    assignment: str
    title: str
    seed: str  # its fingerprint
    language: str
    quizzes: list[Quiz] = field(default_factory=list)
    version: int = VERSION

    def points(self) -> dict[tuple[int, int], float]:
        """By question and by row or blank. It is the same for every quiz."""
        weights: dict[tuple[int, int], float] = {}
        for number, question in enumerate(self.quizzes[0].questions):
            size = len(question.rows.rows if question.rows else question.blanks)
            weights |= {(number, part): WEIGHTS[question.kind] / size for part in range(size)}
        return share_out(MAX_SCORE, weights)

    def to_bytes(self) -> bytes:
        return msgspec.json.encode(self, enc_hook="".join)  # for translated text


class _Versioned(msgspec.Struct):
    version: int


def read_key(folder: Path) -> QuizKey:
    try:
        data = (file := folder / FILE).read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise KitError(_("{file} was written by a newer kit. Update yours.", file=file))
        return msgspec.json.decode(data, type=QuizKey)
    except FileNotFoundError:
        raise KitError(
            _("{folder} is not a folder that `grade quiz` wrote.", folder=folder)
        ) from None
    except msgspec.DecodeError as error:
        raise KitError(_("{file} is damaged: {why}", file=file, why=error)) from None
