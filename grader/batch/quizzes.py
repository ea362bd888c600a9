"""A class's answers to a quiz. Nothing is run, so they are marked in this process."""

import hashlib
import json
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from grader.batch import job
from grader.batch.directory import Directory
from grader.batch.grading import NOTHING, Graded, Grading
from grader.batch.job import Summary
from grader.batch.layouts import Work
from grader.batch.matching import Student
from grader.batch.people import Person
from grader.batch.record import Row, Test
from grader.batch.store import BatchFolder
from grader.batch.subjects import About
from grader.copies.pairs import Pair
from grader.course.assignment import MAX_SCORE
from grader.course.course import QUIZ
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.exercises.questions.marking import mark
from grader.exercises.questions.rules import RULES
from grader.exercises.quizzes.handing import Answers, answers_in, is_question_page, may_hold_answers
from grader.exercises.quizzes.key import WEIGHTS, QuizKey
from grader.exercises.quizzes.pages import quiz_page, refusal_page
from grader.grading.document import SCHEMA_VERSION
from grader.messages import N_, _
from grader.model.key import Lesson
from grader.submission.archives import Refused, gather

HINT = N_("Their answers to the quiz break this rule.")


class Quizzes:
    def __init__(self, key: QuizKey) -> None:
        self.key, self.points = key, key.points()
        self.quizzes = {quiz.code: quiz for quiz in key.quizzes}
        questions = key.quizzes[0].questions
        tests = [
            Test(
                f"{number + 1}.{part + 1}", questions[number].kind, questions[number].title, points
            )
            for (number, part), points in self.points.items()
        ]
        lessons = {kind: {it: Lesson(rule, HINT) for it, rule in RULES.items()} for kind in WEIGHTS}
        people = [Person(it.student, it.name) for it in key.quizzes if it.student]
        digest = hashlib.sha256(key.to_bytes()).hexdigest()[:24]
        name = key.assignment + QUIZ
        self.about = About(
            name,
            _("Quiz: {title}", title=_(key.title)),
            name,
            digest,
            key.seed,
            tests,
            lessons,
            (),
            people,
        )

    def pairs(self, rows: Sequence[Row], folder: BatchFolder) -> list[Pair]:
        return []

    def grade(
        self, grading: Grading, folder: BatchFolder, source: Path
    ) -> tuple[list[list[Graded]], int]:
        directory = Directory([student.person for student in grading.students])
        read = [self._read(it, grading.encoding, directory) for it in grading.students]
        holders = Counter(it.code for _work, it in read if isinstance(it, Answers))
        graded = []
        for student, (work, answers) in zip(grading.students, read, strict=True):
            if isinstance(answers, Answers) and holders[answers.code] > 1:
                student.concerns.append(
                    _("Quiz {code} was handed in by someone else too.", code=answers.code)
                )
            files = (
                self._marked(answers) if isinstance(answers, Answers) else self._refused(*answers)
            )
            packed = job.pack(files, zipfile.ZIP_DEFLATED)
            folder.save(digest := hashlib.sha256(packed).hexdigest()[:32], packed)
            graded.append([Graded(work, digest)])
        return graded, holders.total()

    def _read(
        self, student: Student, encoding: str | None, directory: Directory
    ) -> tuple[Work | None, Answers | tuple[str, str]]:
        """The last answers that are whole and their own, or else a status and the reason."""
        faults = []
        for work in reversed(student.attempts):
            try:
                files = gather(work.parts, encoding, may_hold_answers)
            except Refused as refusal:
                faults.append(str(refusal))
                continue
            found = [it for data in files.values() for it in answers_in(data)]
            if not any(found) and any(map(is_question_page, files.values())):
                faults.append(
                    _(
                        "This is the quiz's own page, which holds no answers. Ask for the file "
                        "that it saves."
                    )
                )
            faults += filter(None, (self._fault(it, student, directory) for it in found))
            if own := [it for it in found if it and not self._fault(it, student, directory)]:
                if any(it != own[-1] for it in own):
                    faults.append(_("It holds several sets of answers, and the last was marked."))
                student.concerns += dict.fromkeys(faults)
                return work, own[-1]
        if not student.attempts:
            return None, ("missing", str(NOTHING))
        lack = _("It holds no answers to a quiz: no text that begins with QUIZ1.")
        return student.attempts[-1], ("load_error", faults[0] if faults else lack)

    def _fault(self, answers: Answers | None, student: Student, directory: Directory) -> str:
        if not answers:
            return _("The answers are damaged: cut short, or changed. Ask for them again.")
        if not (quiz := self.quizzes.get(answers.code)):
            return _("These answers are to another quiz, {code}.", code=answers.code)
        owners = [directory.people[it] for it in directory.find_written(quiz.student)]
        if quiz.student in ("", student.key) or student.unmatched or student.person in owners:
            return ""
        return _(
            "These answers are to the quiz of another student, {student}.", student=quiz.student
        )

    def _marked(self, answers: Answers) -> dict[str, bytes]:
        quiz = self.quizzes[answers.code]
        typed = [*answers.typed, *[list[str]()] * len(quiz.questions)]
        marks = list(map(mark, quiz.questions, typed))
        passed = [marks[number].passed[part] for number, part in self.points]
        earned = [
            sum(it for (n, part), it in self.points.items() if n == number and marked.passed[part])
            for number, marked in enumerate(marks)
        ]
        slips = {
            (q.kind, slip): None
            for q, it in zip(quiz.questions, marks, strict=True)
            for slip in it.slips
        }
        page = quiz_page(
            self.key, [quiz], "marked", marks=marks, typed=typed, earned=earned, score=sum(earned)
        )
        return self._result("graded", "", passed, tuple(slips), page)

    def _refused(self, status: str, message: str) -> dict[str, bytes]:
        page = refusal_page(self.about.title, message)
        return self._result(status, message, [False] * len(self.points), (), page)

    def _result(
        self,
        status: str,
        message: str,
        passed: list[bool],
        slips: tuple[tuple[str, str], ...],
        page: str,
    ) -> dict[str, bytes]:
        failure = "failed" if status == "graded" else "not_run"
        tests = [
            {"name": it.name, "case": it.name, "function": it.function, "aspect": it.function}
            | {"hidden": False, "outcome": "passed" if ok else failure, "message": ""}
            | {"score": it.points * ok, "max_score": it.points}
            for it, ok in zip(self.about.tests, passed, strict=True)
        ]
        score = sum(it.points * ok for it, ok in zip(self.about.tests, passed, strict=True))
        document = {
            "schema_version": SCHEMA_VERSION,
            "assignment": self.about.name,
            "status": status,
            "score": score,
            "max_score": MAX_SCORE,
            "message": message,
            "file": None,
            "seed": {
                "practice": self.key.seed == fingerprint(PRACTICE_SEED),
                "fingerprint": self.key.seed,
            },
            "protections": [],
            "warnings": [],
            "diagnoses": [
                {
                    "id": it,
                    "title": _(RULES[it]),
                    "hint": "",
                    "function": kind,
                    "case": "",
                    "effect": "",
                    "tests": [],
                }
                for kind, it in slips
            ],
            "tests": tests,
            "output": "",
        }
        pattern = "".join("01"[it] for it in passed)
        summary = Summary(status, score, message, (), False, pattern, slips, pattern, "")
        texts = {"score.json": json.dumps(document, indent=1), "feedback.html": page}
        texts[job.SUMMARY] = json.dumps(asdict(summary))
        return {name: text.encode("utf-8", "replace") for name, text in texts.items()}
