"""Hatchling's hook, for this repository and for a released kit. pip runs it; nothing imports it.

Hatchling's own editable install writes the folder's name to a .pth file in UTF-8, and Python 3.11
reads that in the system's code page. In a folder with a Chinese name, the kit is then not found.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"] |= {name: name for name in self.config["packages"]}
            return
        self._folder = TemporaryDirectory()
        line = self.root if self.root.isascii() else f"import site; site.addsitedir({self.root!a})"
        file = Path(self._folder.name, "search_grader.pth")
        file.write_text(f"{line}\n", encoding="ascii")
        build_data["force_include_editable"] = {str(file): file.name}
