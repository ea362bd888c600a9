"""The cache of answer keys. A key is used only if all that it was made from is unchanged."""

import hashlib
import json
import mmap
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from grader.course.assignment import Assignment, Limits
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.errors import KitError
from grader.forks import Fork, can_fork
from grader.messages import _
from grader.model.key import Key
from grader.paths import PACKAGE, ROOT, SHIPPED

_KIT = PACKAGE, ROOT / "reference", SHIPPED / "common"
# The layers above this one, which building a key cannot import.
_LATER = [
    PACKAGE / it
    for it in (
        *("grading", "report", "exercises", "copies", "batch", "release", "platforms"),
        *("term", "desk", "site", "cli"),
    )
]
# Entered only if a key must be built. What it gives is told the share that is done.
Progress = Callable[[], AbstractContextManager[Callable[[float], None]]]


def _unseen() -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda share: None)


def cache_folder() -> Path:
    if chosen := os.environ.get("GRADE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("search-grader")


def key_for(assignment: Assignment, seed: str | None = None, progress: Progress = _unseen) -> Key:
    seed = seed or PRACTICE_SEED
    if not (assignment.folder / "cases.py").exists():
        return _released_key(assignment, seed)
    key = _built_key(
        replace(assignment, limits=Limits(), due="", late={}, rubric=()), seed, progress
    )
    # Dates, rubrics, limits and the later layers change no key. The last two change the results
    # kept under its digest.
    return replace(key, digest=_hashed(key.digest, assignment.limits, _code_in(_LATER)))


def _built_key(assignment: Assignment, seed: str, progress: Progress) -> Key:
    digest = _digest(assignment, seed)
    file = cache_folder() / f"{assignment.name}-{digest}{_place(assignment)}.json"
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(file.read_bytes())
        if all(_state(Path(path)) == state for path, state in stored["read"].items()):
            return Key.from_json(stored)
    with progress() as tell:
        key, paths = _build(assignment, seed, digest, tell)
    stored = key.to_json()
    read = {str(path): _state(path) for path in paths}
    # The digest tells one key from another wherever results are kept, so it covers those too.
    stored["digest"] = _hashed(digest, *read.values())
    text = json.dumps(stored | {"read": read}, separators=(",", ":"))
    with suppress(OSError):  # a cache that cannot be written only costs time
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as draft:
            Path(draft, "key").write_text(text, encoding="utf-8")
            Path(draft, "key").replace(file)
    return Key.from_json(json.loads(text))


def _build(
    assignment: Assignment, seed: str, digest: str, tell: Callable[[float], None]
) -> tuple[Key, list[Path]]:
    """With the files that were read for it. Each function's part is built on any free core,
    and takes the memory that it needed away with it.
    """
    from grader.keys.build import Builder, Part

    with _noting_reads() as paths:
        builder = Builder(assignment, seed, digest)
    names = list(assignment.functions)
    done = mmap.mmap(-1, len(names))  # the forks share it: each part's progress, in per cent

    def show() -> None:
        tell(sum(done[:]) / len(names) / 100)

    def build(number: int, show: Callable[[], None] = lambda: None) -> tuple[Part, list[Path]]:
        def note(share: float) -> None:
            done[number] = int(100 * share)
            show()

        with _noting_reads() as read:
            part = builder.part(names[number], note)
        note(1)
        return part, read

    with ExitStack() as stack:
        forks = {
            number: stack.enter_context(closing(Fork(lambda _receive, n=number: build(n))))  # type: ignore[misc]
            for number in range(len(names) if can_fork() else 0)
        }
        parts = []
        for number in range(len(names)):
            while number in forks and forks[number].is_busy(0.1):
                show()
            part, read = (number in forks and forks[number].result()) or build(number, show)
            parts.append(part)
            paths += read
    return builder.joined(parts), sorted(set(paths))


def _released_key(assignment: Assignment, seed: str) -> Key:
    file = assignment.folder / "key.json"
    try:
        key = Key.from_json(json.loads(file.read_bytes()))
    except FileNotFoundError:
        raise KitError(
            _("{folder} has neither cases.py nor key.json", folder=assignment.folder)
        ) from None
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise KitError(
            _("{file} is damaged ({error}); install the kit again", file=file, error=error)
        ) from None
    if key.seed_fingerprint != fingerprint(seed):
        raise KitError(
            _("this copy of the kit has no answer key for that seed; leave the seed out")
        )
    return key


def _digest(assignment: Assignment, seed: str) -> str:
    settings = replace(assignment, folder=Path(), extra_cases=None, problem=None)
    folders = [
        *_KIT,
        assignment.folder,
        *filter(None, [assignment.problem, assignment.extra_cases]),
    ]
    code = _code_in([it.parent if it.is_file() else it for it in folders], but=_LATER)
    return _hashed(settings, fingerprint(seed), sys.version_info[:2], code)


def _code_in(folders: Sequence[Path], but: Sequence[Path] = ()) -> str:
    left_out, digest = set(map(str, but)), hashlib.sha256()
    for folder, below, names in (it for top in folders for it in os.walk(top)):
        kept = (it for it in below if it != "__pycache__")
        below[:] = sorted(it for it in kept if f"{folder}{os.sep}{it}" not in left_out)
        for name in sorted(it for it in names if it.endswith(".py")):
            with open(f"{folder}{os.sep}{name}", "rb") as file:  # noqa: PTH123 (at every start)
                digest.update(hashlib.sha256(file.read()).digest())
    return digest.hexdigest()


def _place(assignment: Assignment) -> str:
    """A copy of a course has the same code, but data files of its own."""
    own = [it for it in (assignment.home, assignment.extra_cases) if it and it.parent != SHIPPED]
    return "".join(f"-{_hashed(it.resolve())}" for it in own)


def _hashed(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def _state(path: Path) -> str:
    try:
        if path.is_dir():  # the first grading adds bytecode to an assignment's folder
            return _hashed(*sorted({it.name for it in path.iterdir()} - {"__pycache__"}))
        return hashlib.sha256(path.read_bytes()).hexdigest()[:24]
    except OSError:
        return "absent"


@contextmanager
def _noting_reads() -> Iterator[list[Path]]:
    """Staff's cases may read any data file or list any folder. Afterwards the list has them."""
    seen: set[str] = set()
    paths: list[Path] = []
    token = _reads.set(seen)
    _listen()
    try:
        yield paths
    finally:
        _reads.reset(token)
    installed = {Path(it).resolve() for it in (sys.prefix, sys.base_prefix, "/proc", *_KIT)}
    for path in sorted({Path(name).resolve() for name in seen}):
        if "__pycache__" not in path.parts and not installed.intersection(path.parents):
            paths.append(path)


# Each thread that builds a key has its own.
_reads: ContextVar[set[str] | None] = ContextVar("reads", default=None)


@cache  # an audit hook cannot be removed, so there is only ever one
def _listen() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        seen = _reads.get()
        if seen is not None and event in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
            # An import lists folders such as the current one, whose other files do not matter.
            is_import = "importlib" in sys._getframe(1).f_code.co_filename
            if isinstance(arguments[0], str | Path) and (event == "open" or not is_import):
                name = os.fspath(arguments[0])
                is_compiled = "__pycache__" in name and name.endswith(".pyc") and is_import
                seen.add(source_from_cache(name) if is_compiled else name)

    sys.addaudithook(hear)
