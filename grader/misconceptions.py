"""How an assignment declares other readings of its algorithm, right and wrong.

Each is a *form*: a class that does some named steps of `Model.steps` differently, or text edits
of the reference.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.model.rules import Rules

# A mistake in the central idea must cost more than a slip in a corner; `grade verify` checks it.
Severity = Literal["central", "ordinary", "corner"]


@dataclass(frozen=True)
class Edit:
    """Replaces text that occurs exactly once in the reference, or in its function `within`."""

    old: str
    new: str
    within: str = ""


Change = Edit | type
Form = Sequence[Change]


class Misconception:
    """Each form is one way in which students write it: a change, or a list of them.

    The hint names the step of the handout and why it matters, and never gives code. `{step}` in
    it stands for `step`. A mistake that only code can make is not `on_paper`.
    """

    def __init__(
        self,
        id: str,
        title: str,
        hint: str,
        *forms: Change | Form,
        step: int | str = "",
        severity: Severity = "ordinary",
        on_paper: bool = True,
    ) -> None:
        self.id, self.title, self.hint = id, title, hint
        self.step, self.severity, self.on_paper = str(step), severity, on_paper
        self.forms = [[form] if isinstance(form, Edit | type) else list(form) for form in forms]


@dataclass(frozen=True)
class Mistake:
    """The one definition of a mistake. Call it with its forms in a function that can have it."""

    id: str
    title: str
    hint: str
    severity: Severity = "ordinary"
    on_paper: bool = True

    def __call__(
        self, *forms: Change | Form, step: int | str = "", severity: Severity | None = None
    ) -> Misconception:
        if "{step}" in self.hint and not step:
            raise ValueError(f"{self.id} needs the handout's step")
        return Misconception(
            self.id,
            self.title,
            self.hint,
            *forms,
            step=step,
            severity=severity or self.severity,
            on_paper=self.on_paper,
        )


@dataclass(frozen=True)
class Textbook:
    forms: Sequence[Form]
    departures: Sequence[str]  # the ids of what is a mistake here, and right in that book


@dataclass(frozen=True)
class Model:
    """Everything that students are known to make of one function."""

    function: str
    misconceptions: Sequence[Misconception] = ()
    # Accepted although their runs differ. A submission must follow one of them throughout.
    readings: Mapping[str, Form] = field(default_factory=lambda: {"standard": []})
    # Right too, and must run alike: a case on which one of these fails a test is thrown out.
    equivalents: Mapping[str, Form] = field(default_factory=dict)
    # The function again, as a class with a method for each step: `steps(*arguments).run()`.
    steps: type | None = None
    # For a search: what each of its steps is judged by. Others are known by likeness alone.
    rules: Rules | None = None
    # Other books' versions that this course does not accept. Code that runs alike is told so.
    textbooks: Mapping[str, Textbook] = field(default_factory=dict)
