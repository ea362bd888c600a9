"""Runs a command of the project, first setting up .venv if need be: `python dev.py pytest`."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Installs once for each version of pyproject.toml."""
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    if any((VENV / f"installed-{version}{it}").exists() for it in (extras, "[dev]")):
        return
    print(f"Setting up {VENV} ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above.")
    # Student code's process may not write bytecode, so it would compile the kit at every start.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", "grader"], cwd=ROOT)
    (VENV / f"installed-{version}{extras}").touch()


def main(command: str = "", *arguments: str) -> int:
    if not command:
        commands = "grade | pytest | ruff | mypy | lint-imports | messages | benchmarks"
        sys.exit(f"Usage: python dev.py ({commands}) [ARGUMENT]...")
    set_up("" if command == "grade" else "[dev]")
    if command == "lint-imports":  # it has no module to run
        return subprocess.call([str(PYTHON.parent / command), *arguments], cwd=ROOT)
    module = {"grade": "grader", "messages": "grader.messages.upkeep"}.get(command, command)
    return subprocess.call([str(PYTHON), "-m", module, *arguments])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
