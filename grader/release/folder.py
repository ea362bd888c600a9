"""Writing into a folder that people also edit. A record tells our files from theirs."""

import hashlib
import json
import shutil
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from grader.errors import KitError
from grader.messages import _
from grader.release.kit import Files

RECORD = ".release.json"


@dataclass(frozen=True)
class Record:
    audience: str
    assignments: list[str] = field(default_factory=list)
    every_assignment: bool = False
    notebook: bool = False
    files: dict[str, str] = field(default_factory=dict)  # the digest of each, as we last wrote it
    version: int = 1

    @classmethod
    def read(cls, folder: Path) -> "Record | None":
        try:
            record = cls(**json.loads((folder / RECORD).read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, TypeError) as error:
            said = _(
                "{file} is damaged ({error}); restore it from git",
                file=folder / RECORD,
                error=error,
            )
            raise KitError(said) from None
        if record.version != cls.version:
            raise KitError(_("{folder} was written by a newer kit; update yours", folder=folder))
        return record


def write(folder: Path, record: Record, files: Files, kit: Files) -> list[Path]:
    """Replaces kit/ as a whole, and other files unless edited since. Returns the edited ones."""
    earlier = Record.read(folder)
    if kit and not earlier and (folder / "kit").exists():
        raise KitError(
            _(
                "{folder} was not written by `grade release`; move it away first",
                folder=folder / "kit",
            )
        )
    digests, kept = dict(earlier.files if earlier else {}), []
    for name, data in files.items():
        file = folder / name
        if file.exists() and _digest(file.read_bytes()) not in (digests.get(name), _digest(data)):
            kept.append(file)
        else:
            _put(file, data)
            digests[name] = _digest(data)
    _put(
        folder / RECORD, (json.dumps(asdict(record) | {"files": digests}, indent=2) + "\n").encode()
    )
    if kit:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".kit-") as draft:
            for name, data in kit.items():
                _put(Path(draft, "kit", name), data)
            if (folder / "kit").exists():
                shutil.move(folder / "kit", Path(draft, "old"))
            Path(draft, "kit").rename(folder / "kit")
    return kept


def _put(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def _digest(data: bytes) -> str:
    """Git on Windows changes line ends, which is not an edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
