"""The cache of answer keys. A key's file name covers all it was made from, so none goes stale."""

import hashlib
import json
import os
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.errors import KitError
from grader.model.key import Key
from grader.paths import PACKAGE, ROOT, SHIPPED


def cache_folder() -> Path:
    if chosen := os.environ.get("GRADE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("search-grader")


def key_for(assignment: Assignment, seed: str | None = None) -> Key:
    seed = seed or PRACTICE_SEED
    if not (assignment.folder / "cases.py").exists():
        return _released_key(assignment, seed)
    digest = _digest(assignment, seed)
    file = cache_folder() / f"{assignment.name}-{digest}.json"
    with suppress(OSError, ValueError, LookupError, TypeError):
        return Key.from_json(json.loads(file.read_bytes()))
    from grader.keys.build import build_key

    text = json.dumps(build_key(assignment, seed, digest).to_json(), separators=(",", ":"))
    with suppress(OSError):  # a cache that cannot be written only costs time
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as draft:
            Path(draft, "key").write_text(text, encoding="utf-8")
            Path(draft, "key").replace(file)
    return Key.from_json(json.loads(text))


def _released_key(assignment: Assignment, seed: str) -> Key:
    file = assignment.folder / "key.json"
    try:
        key = Key.from_json(json.loads(file.read_bytes()))
    except FileNotFoundError:
        raise KitError(f"{assignment.folder} has neither cases.py nor key.json") from None
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise KitError(f"{file} is damaged ({error}); install the kit again") from None
    if key.seed_fingerprint != fingerprint(seed):
        raise KitError("this copy of the kit has no answer key for that seed; leave the seed out")
    return key


def _digest(assignment: Assignment, seed: str) -> str:
    settings = replace(assignment, folder=Path(), extra_cases=None)
    digest = hashlib.sha256(f"{settings!r} {fingerprint(seed)} {sys.version_info[:2]}".encode())
    folders = [PACKAGE, ROOT / "reference", SHIPPED / "common", assignment.folder]
    files = [file for folder in folders for file in sorted(folder.rglob("*.py"))]
    # An instructor's cases may read data files kept beside them.
    files += sorted(f for f in assignment.folder.iterdir() if f.is_file() and f.suffix != ".py")
    for file in filter(None, [*files, assignment.extra_cases]):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:24]
