"""Drivers that `grade new` wrote import from here. New ones use `grader.authoring`."""

import sys

from grader.recording import perform, tables, watch

for _name, _module in {"perform": perform, "watch": watch, "entries": tables}.items():
    sys.modules[f"{__name__}.{_name}"] = _module
