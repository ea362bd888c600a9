"""A quiz as pages: to answer, to print, and marked."""

from collections.abc import Sequence
from typing import Any

from grader.exercises.questions.marking import SPARE_ROWS
from grader.exercises.questions.model import Question
from grader.exercises.questions.rules import RULES
from grader.exercises.questions.searches import STEPS
from grader.exercises.questions.stepping import Column
from grader.exercises.quizzes.key import Quiz, QuizKey
from grader.exercises.quizzes.making import picture
from grader.report.pages import environment


def quiz_page(key: QuizKey, quizzes: Sequence[Quiz], mode: str, **values: Any) -> str:
    """`mode` is "answer", "paper", "key" or "marked". Only the last two hold any answer."""
    points = key.points()
    totals = [
        sum(it for (n, _part), it in points.items() if n == number)
        for number in range(len(quizzes[0].questions))
    ]
    template = environment("report", "exercises/quizzes").get_template("quiz.html")
    helpers = {"picture": picture, "columns": _columns, "spare": SPARE_ROWS, "rules": RULES}
    return template.render(key=key, quizzes=quizzes, mode=mode, totals=totals, **helpers, **values)


def _columns(question: Question) -> list[Column]:
    return STEPS[question.search](question.given).columns()


def refusal_page(title: str, message: str) -> str:
    template = environment("report", "exercises/quizzes").get_template("unmarked.html")
    return template.render(title=title, message=message, replays=[])
