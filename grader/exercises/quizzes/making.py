"""Drawing a class's quizzes, so that no two neighbours can help each other."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from grader.exercises.questions.model import Question
from grader.exercises.questions.showing import is_clear
from grader.exercises.questions.topics import Topic, ask
from grader.exercises.quizzes.key import Quiz

FEWEST_SHARERS, SHARE = 3, 0.04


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
            return (is_own or counts[question.topic, *question.answers] < most) and is_clear(
                question
            )

        questions = [
            ask(topic, Random(f"{seed}/{owner}/{it}"), is_fit) for it, topic in topics.items()
        ]
        counts.update((it.topic, *it.answers) for it in questions)
        yield Quiz(code_of(seed, owner), student, name, questions)


def code_of(seed: str, owner: str) -> str:
    return hashlib.sha256(f"{seed}/{owner}".encode("utf-8", "replace")).hexdigest()[:10]
