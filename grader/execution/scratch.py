"""The one folder that student code may write in. Nothing about its contents can be assumed."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 2000


def create() -> Path:
    return Path(tempfile.mkdtemp(prefix="grade-"))


def is_overfull(scratch: Path) -> bool:
    """A folder that cannot be looked into counts as full."""
    size = count = 0
    folders = [str(scratch)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    else:
                        with suppress(FileNotFoundError):
                            size += entry.stat(follow_symlinks=False).st_size
                    if size > MAX_BYTES or count > MAX_ENTRIES:
                        return True
        except (FileNotFoundError, NotADirectoryError):
            continue  # the student's code is still running, and has just removed it
        except OSError:
            return True
    return False


def remove(scratch: Path) -> None:
    """Lifts each folder to the top before emptying it: `shutil.rmtree` fails on deep nesting."""
    folders = [scratch]
    with suppress(OSError):
        while folders:
            folder = folders.pop()
            for entry in list(folder.iterdir()):
                if entry.is_symlink() or not entry.is_dir():
                    entry.unlink()
                else:
                    entry.chmod(0o700)
                    folders.append(entry.rename(scratch / os.urandom(16).hex()))
            if folder != scratch:
                folder.rmdir()
        scratch.rmdir()
