"""Pyodide, the editor and the Python libraries: pinned, checked by hash, and cached."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from grader.errors import KitError
from grader.keys.cache import cache_folder
from grader.messages import _

PINS = tomllib.loads(Path(__file__).with_name("assets.toml").read_text(encoding="utf-8"))
CDN = "https://cdn.jsdelivr.net/npm"
SECONDS = 600


def assets(folder: Path | None, say: Callable[[str], None]) -> dict[str, bytes]:
    """By file name. `folder` stands in for the cache: what it lacks is fetched into it."""
    folder = folder or cache_folder() / "site"
    found: dict[str, bytes] = {}
    for source, pins in (*PINS["npm"].items(), ("", PINS["wheels"])):
        if lacking := {path: it for path, it in pins.items() if not _is_sound(folder, path, it)}:
            say(_("Fetching {what} ...", what=source or "pytest"))
            _fetch(source, lacking, folder)
        found |= {
            PurePosixPath(it).name: (folder / PurePosixPath(it).name).read_bytes() for it in pins
        }
    return found


def _is_sound(folder: Path, path: str, digest: str) -> bool:
    with suppress(OSError):
        return (
            hashlib.sha256((folder / PurePosixPath(path).name).read_bytes()).hexdigest() == digest
        )
    return False


def _fetch(source: str, pins: dict[str, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            each = _package(source, list(pins), scratch) if source else _wheels(list(pins), scratch)
            for path, data in each:
                if hashlib.sha256(data).hexdigest() != pins[path]:
                    raise OSError(_("{file} is not the file that was pinned", file=path))
                (folder / PurePosixPath(path).name).write_bytes(data)
    except (
        OSError,
        HTTPException,
        subprocess.SubprocessError,
        tarfile.TarError,
        KeyError,
    ) as error:
        said = str(getattr(error, "stderr", None) or error).strip().split("\n")[-1]
        raise KitError(
            _(
                "{what} could not be fetched: {why}\nTry again, or set a mirror for pip and npm. "
                "Or run this once with --assets FOLDER on a computer that is online, and bring "
                "that folder here.",
                what=source or "pytest",
                why=said,
            )
        ) from None


def _package(source: str, paths: list[str], scratch: str) -> Iterator[tuple[str, bytes]]:
    """Where npm is installed, it knows the nearest mirror."""
    if not (npm := shutil.which("npm")):
        for path in paths:
            with urlopen(f"{CDN}/{source}/{path}", timeout=60) as response:
                yield path, response.read()
        return
    _run([npm, "pack", "--ignore-scripts", source], scratch)
    with tarfile.open(Path(scratch, f"{source.replace('@', '-')}.tgz")) as archive:
        for path in paths:
            member = archive.extractfile(f"package/{path}")
            yield path, member.read() if member else b""


def _wheels(names: list[str], scratch: str) -> Iterator[tuple[str, bytes]]:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    platforms: dict[str, list[str]] = {}
    for parts in (name.removesuffix(".whl").split("-") for name in names):
        platforms.setdefault(parts[-1], []).append("==".join(parts[:2]))
    for platform, wanted in platforms.items():
        _run([*pip, "--python-version=3.14", f"--platform={platform}", *wanted], scratch)
    yield from ((name, Path(scratch, name).read_bytes()) for name in names)


def _run(command: list[str], folder: str) -> None:
    subprocess.run(
        command, cwd=folder, check=True, capture_output=True, errors="replace", timeout=SECONDS
    )
