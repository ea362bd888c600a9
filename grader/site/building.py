"""The site's files. Those that never change have their digest in their name."""

import gzip
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED
from grader.errors import KitError
from grader.exercises.questions.topics import topics_of
from grader.keys.cache import key_for
from grader.messages import _, language, languages, speaking
from grader.release.kit import Files, released_kit
from grader.report.pages import render
from grader.site.examples import examples

APP = Path(__file__).parent / "app"
RECORD = ".site.json"
# No student's browser has a use for these.
STAFFS = ("batch", "cli", "copies", "desk", "platforms", "release", "scaffold", "term")
EDITOR = ("codemirror.js", "python.js", "matchbrackets.js", "comment.js")


def site_files(
    course: Course, assignments: Sequence[Assignment], assets: Mapping[str, bytes]
) -> Files:
    kit, files = released_kit(course, assignments, PRACTICE_SEED), Files()

    def add(name: str, data: bytes) -> str:
        stem, ending = name.split(".", 1)
        files[path := f"files/{stem}-{_digest(data)}.{ending}"] = data
        return path

    own = {
        it.name: {p: kit.pop(p) for p in list(kit) if p.startswith(f"assignments/{it.name}/")}
        for it in assignments
    }
    kit = {path: it for path, it in kit.items() if "/" in path and path.split("/")[1] not in STAFFS}
    # A host may compress nothing, and may know no type for .wasm and .mjs.
    python = {
        "wasm": add("python.bin", gzip.compress(assets["pyodide.asm.wasm"], mtime=0)),
        "stdlib": add("stdlib.zip", assets["python_stdlib.zip"]),
        "lock": add("lock.json", assets["pyodide-lock.json"]),
        "libraries": add("libraries.zip", _zipped(dict(_libraries(assets)))),
        "kit": add("kit.zip", _zipped(kit)),
    }
    scripts = {
        "loader": add("pyodide.js", assets["pyodide.mjs"]),
        "module": add("runtime.js", assets["pyodide.asm.mjs"]),
    }
    app = {file.name: file.read_bytes() for file in sorted(APP.glob("*.js"))}
    folder = f"files/app-{_digest(b''.join(app.values()))}"
    files |= {f"{folder}/{name}": data for name, data in app.items()}
    style = render("site.css").encode()
    editor = b";\n".join([b"/*\n" + assets["LICENSE"] + b"*/", *(assets[it] for it in EDITOR)])
    common = {
        "app": folder,
        "style": add("site.css", assets["codemirror.css"] + style),
        "editor": add("editor.js", editor),
    }
    configs = {}
    for name, its in own.items():
        downloads = python | {"assignment": add(f"{name}.zip", _zipped(its))}
        configs[name] = {
            "downloads": downloads,
            "size": sum(len(files[it]) for it in downloads.values()),
        } | scripts
    files |= dict(_pages(course, assignments, configs, common))
    version = _digest(b"".join(files.values()))
    files["offline.js"] = render("offline.js", files=sorted(files), version=version).encode()
    return files | {".nojekyll": b""}


def _pages(
    course: Course,
    assignments: Sequence[Assignment],
    configs: Mapping[str, Any],
    common: Mapping[str, str],
) -> Iterator[tuple[str, bytes]]:
    first, markdown = language(), MarkdownIt("commonmark").enable("table")

    def page(name: str, spoken: str | None = None) -> str:
        return (
            f"{name}.html" if (spoken := spoken or language()) == first else f"{name}.{spoken}.html"
        )

    def filled(template: str, name: str, **values: Any) -> tuple[str, bytes]:
        return page(name), render(template, page=page, name=name, **common, **values).encode()

    for spoken in languages():
        with speaking(spoken):
            yield filled("home.html", "index", assignments=assignments)
            for it in assignments:
                about = {
                    "name": it.name,
                    "file": f"{it.stem}.py",
                    "skeleton": it.skeleton(),
                    "language": spoken,
                }
                yield filled(
                    "workspace.html",
                    it.name,
                    assignment=it,
                    handout=Markup(markdown.render(it.handout())),
                    config=configs[it.name] | about,
                    examples=examples(key_for(it)),
                    has_practice=bool(topics_of(Course(course.folder), it, every=True)),
                )


def _libraries(assets: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for wheel in (it for name, it in assets.items() if name.endswith(".whl")):
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            yield from (
                (it, archive.read(it))
                for it in archive.namelist()
                if not it.endswith(("/", ".pyd"))
            )


def _zipped(files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def written_before(folder: Path) -> list[str]:
    try:
        return [str(it) for it in json.loads((folder / RECORD).read_bytes())["files"]]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def write_site(folder: Path, files: Files) -> None:
    """Replaces an earlier site, and leaves any other file alone. The pages come last."""
    before = written_before(folder)
    for name in files.keys() - {*before, ".nojekyll"}:
        if (folder / name).exists() and (folder / name).read_bytes() != files[name]:
            raise KitError(_("{file} is in the way. Choose another folder.", file=folder / name))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECORD).write_text(
        json.dumps({"version": 1, "files": sorted({*files, *before})}), encoding="utf-8"
    )
    for name in sorted(files, key=lambda it: not it.startswith("files/")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    for file in (folder / name for name in before if name not in files):
        if file.resolve().is_relative_to(folder.resolve()):
            file.unlink(missing_ok=True)
    (folder / RECORD).write_text(
        json.dumps({"version": 1, "files": sorted(files)}), encoding="utf-8"
    )
