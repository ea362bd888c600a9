"""The course's secret seed, from which the hidden cases of the marks of record are generated."""

import hashlib
import os
import secrets
from pathlib import Path

from grader.errors import KitError
from grader.messages import _
from grader.text import decode

PRACTICE_SEED = "practice"
SEED_FILE = Path(".secret", "seed")


def secret_seed(course_folder: Path) -> str | None:
    """The course's secret seed, or None if it has none yet."""
    file = course_folder / SEED_FILE
    try:
        seed = decode(file.read_bytes(), errors="strict").strip()
    except FileNotFoundError:
        return None
    except (OSError, UnicodeError) as error:
        raise KitError(
            _("The secret seed in {file} cannot be read: {error}", file=file, error=error)
        ) from error
    if not seed:
        raise KitError(
            _("{file} is empty. Put the course's secret seed back, or delete the file.", file=file)
        )
    return seed


def ensure_secret_seed(course_folder: Path) -> str:
    """The course's secret seed, which is created if there is none. It is never replaced."""
    if seed := secret_seed(course_folder):
        return seed
    file = course_folder / SEED_FILE
    seed = secrets.token_hex(16)
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        # The folder ignores itself, so it stays out of git whatever the course's .gitignore says.
        (file.parent / ".gitignore").write_text("*\n", encoding="utf-8")
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(seed + "\n")
    except OSError as error:
        raise KitError(
            _("The secret seed cannot be written to {file}: {error}", file=file, error=error)
        ) from error
    return seed


def fingerprint(seed: str) -> str:
    """Tells seeds apart without giving them away."""
    return hashlib.sha256(b"seed:" + seed.encode("utf-8", "replace")).hexdigest()[:12]
