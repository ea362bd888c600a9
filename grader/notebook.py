"""`%load_ext grader.notebook` adds `%grade ASSIGNMENT` to Jupyter and Colab.

It grades the cells run so far, for a kernel cannot see its notebook's file, saved or not.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.submission import SubmissionError
from grader.submission.helpers import imported_modules
from grader.submission.reading import read


def load_ipython_extension(shell: Any) -> None:
    def grade(line: str) -> None:
        """%grade ASSIGNMENT [OPTIONS]: grade the cells run so far. Cell 5 is In [5]."""
        if words := line.split():
            print(_grade(words[0], words[1:], shell.history_manager.input_hist_raw[1:]))
        else:
            print("%grade ASSIGNMENT", _run("list"), sep="\n\n")

    shell.register_magic_function(grade, "line", "grade")


def _grade(name: str, options: list[str], history: list[str]) -> str:
    cells = [{"cell_type": "code", "source": source} for source in history]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"{Path(name).name}.ipynb")
        file.write_text(json.dumps({"cells": cells}), encoding="utf-8")
        with suppress(SubmissionError):  # `grade` will meet it again, and explain it
            as_if_here = replace(read(file, name, ()), path=Path(file.name))
            for module, source in imported_modules(as_if_here, ())[0].items():
                Path(folder, module).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, module).write_bytes(source)
        return _run(name, str(file), *options)


def _run(*arguments: str) -> str:
    return subprocess.run(
        [sys.executable, "-P", "-m", "grader", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    ).stdout
