"""A submission as plain data: all that the student's process needs, and nothing else."""

from dataclasses import dataclass, field, replace
from pathlib import Path


@dataclass(frozen=True)
class Chunk:
    """Python source that keeps its line numbers: a whole script, or one notebook cell."""

    source: str
    cell: int | None = None


@dataclass(frozen=True)
class Concern:
    """Why a low mark may not be the student's fault. Programs go by `id`, never by the words."""

    id: str
    subject: str
    message: str


@dataclass(frozen=True)
class Submission:
    path: Path
    chunks: tuple[Chunk, ...]
    # The student's own modules, by relative POSIX path. They are copied beside the running code.
    helpers: dict[str, bytes] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    concerns: tuple[Concern, ...] = ()  # each is a warning too

    def given(self, *concerns: Concern) -> "Submission":
        warnings = (*self.warnings, *(it.message for it in concerns))
        return replace(self, warnings=warnings, concerns=self.concerns + concerns)


class SubmissionError(Exception):
    """There is no code to run. `status` is the score document's: "missing" or "load_error"."""

    def __init__(self, status: str, message: str, *concerns: Concern) -> None:
        super().__init__(message)
        self.status, self.concerns = status, concerns
