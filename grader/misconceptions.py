"""How an assignment declares other readings of its algorithm, right and wrong: as small edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Edit:
    """Replaces text that occurs exactly once in the reference, or in its function `within`."""

    old: str
    new: str
    within: str = ""


Form = Sequence[Edit]


class Misconception:
    """Each form is one way in which students write it: an edit, or a list of them.

    The hint names the step of the handout and why it matters, and never gives code.
    """

    def __init__(self, id: str, title: str, hint: str, *forms: Edit | Form) -> None:
        self.id, self.title, self.hint = id, title, hint
        self.forms = [[form] if isinstance(form, Edit) else list(form) for form in forms]


@dataclass(frozen=True)
class Model:
    """Everything that students are known to make of one function."""

    function: str
    misconceptions: Sequence[Misconception] = ()
    # Accepted although their runs differ. A submission must follow one of them throughout.
    readings: Mapping[str, Form] = field(default_factory=lambda: {"standard": []})
    # Right too, and must run alike: a case on which one of these fails a test is thrown out.
    equivalents: Mapping[str, Form] = field(default_factory=dict)
