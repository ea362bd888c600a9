"""The answer key: cases, expected runs, and how each misconception would be judged."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from grader.errors import KitError
from grader.messages import _
from grader.model.case import Case, name_of_test
from grader.model.rules import Rules
from grader.model.run import Run
from grader.model.values import decode, encode

VERSION = 2  # version 1 lacks the fields that have a default here, but for `slips`


@dataclass(frozen=True)
class Hypothesis:
    """A solution with these misconceptions gets these signs on its function's tests, in order."""

    ids: tuple[str, ...]
    signs: list[str]


@dataclass(frozen=True)
class Lesson:
    """What a student with a misconception is told."""

    title: str
    hint: str
    step: str = ""  # of the handout
    severity: str = "ordinary"

    def worded(self) -> tuple[str, str]:
        """The title and the hint, for showing."""
        return _(self.title), _(self.hint, step=self.step) if self.step else _(self.hint)


@dataclass(frozen=True)
class Version:
    """Another textbook's version of an algorithm."""

    gists: list[str]  # what each form of it does, as `judging.textbooks.gist` gives it
    departures: list[str]  # the misconceptions that it amounts to in this course


class Slip(NamedTuple):
    """A misconception's first wrong answer to the questions of `grade practice`."""

    id: str
    reading: str
    question: int
    answer: list[str]


@dataclass(frozen=True)
class Key:
    assignment: str
    digest: str
    seed_fingerprint: str
    cases: list[Case]
    lessons: dict[str, dict[str, Lesson]]  # by function, then by id
    hypotheses: dict[str, list[Hypothesis]]  # by function
    slips: dict[str, list[Slip]] = field(default_factory=dict)  # by public case
    rules: dict[str, Rules] = field(default_factory=dict)  # by function
    # By function, then by textbook.
    textbooks: dict[str, dict[str, Version]] = field(default_factory=dict)

    def cases_of(self, function: str) -> list[Case]:
        return [case for case in self.cases if case.function == function]

    def tests_of(self, function: str) -> list[tuple[str, Case]]:
        cases = self.cases_of(function)
        return [(name_of_test(case, aspect), case) for case in cases for aspect in case.points]

    def public_case(self, name: str) -> Case:
        public = {case.name: case for case in self.cases if not case.hidden}
        if name not in public:
            known = ", ".join(public)
            raise KitError(
                _(
                    "{assignment} has no public case {name}; it has {known}",
                    assignment=self.assignment,
                    name=repr(name),
                    known=known,
                )
            )
        return public[name]

    def to_json(self) -> dict[str, Any]:
        numbers: dict[str, int] = {}  # signs repeat a great deal, so each is stored once
        hypotheses = {
            function: [
                [list(it.ids), [numbers.setdefault(sign, len(numbers)) for sign in it.signs]]
                for it in each
            ]
            for function, each in self.hypotheses.items()
        }
        return {
            "version": VERSION,
            "assignment": self.assignment,
            "digest": self.digest,
            "seed_fingerprint": self.seed_fingerprint,
            "cases": [_write_case(case) for case in self.cases],
            "lessons": {
                function: {name: asdict(lesson) for name, lesson in each.items()}
                for function, each in self.lessons.items()
            },
            "signs": list(numbers),
            "hypotheses": hypotheses,
            "slips": {case: list(map(list, each)) for case, each in self.slips.items()},
            "rules": {function: asdict(it) for function, it in self.rules.items()},
            "textbooks": {
                function: {book: asdict(it) for book, it in each.items()}
                for function, each in self.textbooks.items()
            },
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Key":
        if data["version"] not in (1, VERSION):
            raise KitError(
                _("this answer key has version {version}; update the kit", version=data["version"])
            )
        signs = data["signs"]
        return cls(
            data["assignment"],
            data["digest"],
            data["seed_fingerprint"],
            [_read_case(case) for case in data["cases"]],
            {
                function: {name: Lesson(**lesson) for name, lesson in each.items()}
                for function, each in data["lessons"].items()
            },
            {
                function: [Hypothesis(tuple(ids), [signs[n] for n in row]) for ids, row in each]
                for function, each in data["hypotheses"].items()
            },
            {case: [Slip(*it) for it in each] for case, each in data["slips"].items()},
            {function: Rules(**it) for function, it in data.get("rules", {}).items()},
            {
                function: {book: Version(**it) for book, it in each.items()}
                for function, each in data.get("textbooks", {}).items()
            },
        )


_PLAIN = ("name", "kind", "function", "hidden", "time_factor", "budget", "points")
_ENCODED = ("inputs", "before", "facts")


def _write_case(case: Case) -> dict[str, Any]:
    return {
        **{name: getattr(case, name) for name in _PLAIN},
        **{name: encode(getattr(case, name), trusted=True) for name in _ENCODED},
        "expected": {reading: run.data for reading, run in case.expected.items()},
        "exact": {reading: run.data for reading, run in case.exact.items()},
        "free": case.free,
    }


def _read_case(data: dict[str, Any]) -> Case:
    return Case(
        **{name: data[name] for name in _PLAIN},
        **{name: decode(data[name], trusted=True) for name in _ENCODED},
        expected={reading: Run.from_json(run) for reading, run in data["expected"].items()},
        exact={reading: Run.from_json(run) for reading, run in data.get("exact", {}).items()},
        free=data.get("free", []),
    )
