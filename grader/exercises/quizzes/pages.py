"""A quiz as pages: to answer, to print, and marked."""

from collections.abc import Sequence
from typing import Any

from grader.exercises.questions.showing import section
from grader.exercises.quizzes.key import Quiz, QuizKey
from grader.report.pages import render


def quiz_page(key: QuizKey, quizzes: Sequence[Quiz], mode: str, **values: Any) -> str:
    """`mode` is as for `section`."""
    points = key.points()
    totals = [
        sum(it for (n, _part), it in points.items() if n == number)
        for number in range(len(quizzes[0].questions))
    ]
    return render(
        "quiz.html", key=key, quizzes=quizzes, mode=mode, totals=totals, section=section, **values
    )


def refusal_page(title: str, message: str) -> str:
    return render("unmarked.html", title=title, message=message, replays=[])
