"""An installable copy of the kit. What goes in from an assignment's folder is a whitelist."""

import ast
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from grader.course.assignment import Assignment, in_language
from grader.course.course import Course
from grader.course.settings import RELEASED
from grader.errors import KitError
from grader.keys.cache import key_for
from grader.messages import _, language_choice, languages, speaking
from grader.paths import ROOT, SHIPPED
from grader.release import dependencies

Files = dict[str, bytes]  # by relative POSIX path

_STAFF_ONLY = {"reference", "cases", "misconceptions", "steps", "solutions"}


def released_kit(course: Course, assignments: Sequence[Assignment], seed: str) -> Files:
    """It grades with the answer keys for this seed, and has nothing to make others from."""
    files = _tree("grader") | {"assignments/__init__.py": (SHIPPED / "__init__.py").read_bytes()}
    language, is_chosen = language_choice()
    kept = {"language": is_chosen and language, "encodings": course.setting("encodings")}
    kept["due"] = {it.name: it.due for it in assignments if it.due}
    if settings := {name: value for name, value in kept.items() if value}:
        files[RELEASED.relative_to(ROOT).as_posix()] = tomli_w.dumps(settings).encode()
    for assignment in assignments:
        public = [assignment.folder / "driver.py", *assignment.suite_files()]
        own = {file.name: file.read_bytes() for file in public if file.exists()}
        # pytest will read the suite as Python does, and the kit the driver as it reads any code.
        for name, source in (own | {"driver.py": assignment.driver()}).items():
            _add_imports(f"{assignment.name}/{name}", source, files)
        key = key_for(assignment, seed).to_json()
        own |= _texts(assignment) | {
            "assignment.toml": tomli_w.dumps(_settings(assignment)).encode(),
            "key.json": json.dumps(key, separators=(",", ":")).encode(),
        }
        files |= {f"assignments/{assignment.name}/{name}": data for name, data in own.items()}
    packages = course.setting("packages") or []
    return files | _project(["grader", "assignments"], packages, for_staff=False)


def _texts(assignment: Assignment) -> Files:
    """The handout and the skeleton in every language, since a student may choose another."""
    files: Files = {}
    for language in languages():
        with speaking(language):
            names = [
                in_language(assignment.folder / it).name for it in ("handout.md", "skeleton.py")
            ]
            # Handouts are templates. This one is already filled in.
            texts = ["{% raw %}" + assignment.handout() + "{% endraw %}", assignment.skeleton()]
            files = dict(zip(names, map(str.encode, texts), strict=True)) | files
    return files


def whole_kit() -> Files:
    """For the staff alone: it has the reference."""
    names = ["grader", "assignments", "reference"]
    files = {path: data for name in names for path, data in _tree(name).items()}
    return files | _project(names, [], for_staff=True)


def _tree(package: str) -> Files:
    paths = (
        file.relative_to(ROOT) for file in sorted((ROOT / package).rglob("*")) if file.is_file()
    )
    return {
        path.as_posix(): (ROOT / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
        and path.suffix != ".po"
    }


def _settings(assignment: Assignment) -> dict[str, Any]:
    """An assignment.toml with the course's choices as its only ones."""
    return {
        "version": 1,
        "title": assignment.written_title,
        "file": assignment.file,
        "public_percent": assignment.public_percent,
        "switches": {switch: [value] for switch, value in assignment.switches.items()},
        "limits": asdict(assignment.limits),
        "functions": {
            name: {key: value for key, value in asdict(function).items() if key != "name"}
            for name, function in assignment.functions.items()
        },
    }


def _add_imports(importer: str, source: str | bytes, files: Files) -> None:
    """Adds the modules of `assignments` that a public file needs, and those that they need."""
    for module in _imports(source):
        if module[0] not in ("assignments", "reference"):
            continue
        for path in (Path(*module, "__init__.py"), Path(*module[:-1], f"{module[-1]}.py")):
            if path.as_posix() in files or not (ROOT / path).is_file():
                continue
            if _STAFF_ONLY & set(module) or module[-1].endswith("_cases"):
                raise KitError(
                    _(
                        "{file} is given to students, but imports {module}, which is for staff "
                        "only. Take what it needs from `expected` or `case.facts`.",
                        file=importer,
                        module=".".join(module),
                    )
                )
            files[path.as_posix()] = (ROOT / path).read_bytes()
            _add_imports(path.as_posix(), files[path.as_posix()], files)


def _imports(source: str | bytes) -> Iterator[list[str]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            parent = getattr(node, "module", None)
            for alias in node.names:
                parts = (f"{parent}.{alias.name}" if parent else alias.name).split(".")
                yield from (parts[:length] for length in range(1, len(parts) + 1))


def _project(names: list[str], packages: Sequence[str], *, for_staff: bool) -> Files:
    version, everything = dependencies.declared()
    needed, extra = (everything, []) if for_staff else dependencies.split(everything)
    hook = {"path": "grader/release/build_hook.py", "packages": names}
    wheel = {"bypass-selection": True, "hooks": {"custom": hook}}
    project = {
        "build-system": {"requires": ["hatchling>=1.21"], "build-backend": "hatchling.build"},
        "project": {
            "name": dependencies.DISTRIBUTION,
            "version": version,
            "requires-python": ">=3.11",
            "dependencies": [*needed, *packages],
            "optional-dependencies": {dependencies.STAFF: extra},
            "scripts": {"grade": "grader.cli:main"},
        },
        # A student's .gitignore has no say in what is installed.
        "tool": {"hatch": {"build": {"ignore-vcs": True, "targets": {"wheel": wheel}}}},
    }
    return {"pyproject.toml": tomli_w.dumps(project).encode()}
