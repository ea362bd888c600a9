"""For suites that see mistakes in a run, and name them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from zlib import crc32

from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Text, joined


def named(mistake: str, message: Text, step: int | None = None) -> Mismatch:
    """The run proves this mistake, whatever else is wrong with it and however it ends."""
    return Mismatch(message, step=step, early=True, mistake=mistake)


def raise_one(case: Case, faults: Iterable[Mismatch]) -> None:
    """A test can name one mistake. The cases take turns, so that none hides another in them all."""
    first: dict[str, Mismatch] = {}
    for fault in faults:
        first.setdefault(fault.mistake, fault)
    if ids := sorted(filter(None, first)) or list(first):
        # Hidden cases are numbered, so those of one family take different turns.
        number = case.name.rpartition("-")[2]
        turn = int(number) if number.isdecimal() else crc32(case.name.encode())
        raise first[ids[turn % len(ids)]]


@contextmanager
def explained_by(case: Case, proofs: Iterator[Mismatch]) -> Iterator[None]:
    """A failure keeps its place and its likeness, and gains a name if the run proves one."""
    try:
        yield
    except Mismatch as failure:
        try:
            raise_one(case, proofs)
        except Mismatch as proof:
            # A message of several lines may end in a drawing.
            separator = "\n" if "\n" in str(failure.message) else " "
            failure.message = joined([failure.message, proof.message], separator)
            failure.mistake, failure.early = proof.mistake, True
        raise
