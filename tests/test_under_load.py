"""Neither a busy machine nor a shared key cache changes a result."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from batch_support import write
from support import ROOT, wrong_solutions

RIGHT = ROOT / "assignments" / "assignment3" / "solutions" / "generation"
BUSY = "import time\nend = time.monotonic() + 900\nwhile time.monotonic() < end: pass"


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen([sys.executable, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def grade_together(folder, outs):
    """Each batch's score documents. They start at once, with one empty cache."""
    environment = os.environ | {"GRADE_CACHE": str(folder / f"keys-{outs[0]}")}
    command = ["-m", "grader", "batch", "assignment3", "class", "--seed", "load", "--out"]
    with ExitStack() as stack:
        batches = [
            stack.enter_context(running(*command, out, cwd=folder, env=environment)) for out in outs
        ]
        assert [batch.wait() for batch in batches] == [0] * len(outs)
    return [
        {it.parent.name: json.loads(it.read_bytes()) for it in folder.glob(f"{out}/*/*/score.json")}
        for out in outs
    ]


@pytest.mark.slow
def test_a_class_scores_alike_on_a_busy_machine(tmp_path):
    sources = [source for _, source in wrong_solutions("first", "assignment3")]
    sources += [it.read_text("utf-8") for it in sorted(RIGHT.glob("*.py"))]
    write(tmp_path / "class", {f"s{n}/assignment3.py": it for n, it in enumerate(sources)})
    (quiet,) = grade_together(tmp_path, ["quiet"])
    assert len(quiet) == len(sources)
    with ExitStack() as stack:
        for _ in range(4 * os.cpu_count()):
            stack.enter_context(running("-c", BUSY))
        assert grade_together(tmp_path, ["one", "other"]) == [quiet, quiet]
