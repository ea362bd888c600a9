"""Drawing a class's quizzes, so that no two neighbours can help each other."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from markupsafe import Markup

from grader.exercises.questions.model import Question, problem_in
from grader.exercises.questions.topics import Topic, ask
from grader.exercises.quizzes.key import Quiz
from grader.report.drawing import Drawing
from grader.report.pages import svg
from grader.report.pictures import drawing_of

ROOM = 400, 520  # a phone's, in CSS pixels
FEWEST_SHARERS, SHARE = 3, 0.04


def picture(question: Question) -> Markup:
    return svg(drawing) if (drawing := _drawing(question)) else Markup()


def _drawing(question: Question) -> Drawing | None:
    if (which := repr(question.given)) not in _drawn:
        problem, costs = problem_in(question.given), question.given.get("costs", True)
        _drawn[which] = drawing_of({"problem": problem}, ROOM, costs) if problem else None
    return _drawn[which]


_drawn: dict[str, Drawing | None] = {}


def make_quizzes(
    topics: Mapping[str, Topic],
    seed: str,
    owners: Sequence[tuple[str, str, str]],
    made: Sequence[Quiz] = (),
) -> Iterator[Quiz]:
    """An owner is what the quiz is drawn from, and the student's key and name."""
    counts = Counter((it.topic, *it.answers) for quiz in made for it in quiz.questions)
    for place, (owner, student, name) in enumerate(owners, len(made)):
        most = max(FEWEST_SHARERS, int(place * SHARE))

        def is_fit(question: Question, most: int = most) -> bool:
            is_own = question.topic.startswith("own-")
            if not is_own and counts[question.topic, *question.answers] >= most:
                return False
            if (drawing := _drawing(question)) and drawing.flaws:
                del _drawn[repr(question.given)]
                return False
            return True

        questions = [
            ask(topic, Random(f"{seed}/{owner}/{it}"), is_fit) for it, topic in topics.items()
        ]
        counts.update((it.topic, *it.answers) for it in questions)
        yield Quiz(code_of(seed, owner), student, name, questions)


def code_of(seed: str, owner: str) -> str:
    return hashlib.sha256(f"{seed}/{owner}".encode("utf-8", "replace")).hexdigest()[:10]
