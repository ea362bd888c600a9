"""A report as HTML. A student made the file, so it is read in a process that may die or hang."""

import json
import subprocess
import sys
from functools import lru_cache
from pathlib import PurePath

import nh3

from grader.text import decode

SECONDS = 30
_START = "import sys; sys.path[:] = sys.argv[2:]; from grader.desk.converting import main; main()"


@lru_cache(maxsize=12)
def preview(name: str, data: bytes) -> tuple[str, str]:
    """The HTML, and what it lacks: nothing, or "partly", "cut" or "failed"."""
    if name.lower().endswith((".md", ".markdown")):
        name, data = ".md", decode(data, code=True).encode()
    command = [sys.executable, "-P", "-c", _START, PurePath(name).suffix or name, *sys.path]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=True)
        html, flaw = json.loads(done.stdout)
    except (subprocess.SubprocessError, ValueError):
        return "", "failed"
    # The frame runs no script anyway. This also takes out links, forms and other hosts' pictures.
    tags = nh3.ALLOWED_TAGS - {"a", "area", "map"}
    return nh3.clean(html, tags, url_schemes={"data"}, url_relative="deny"), flaw
