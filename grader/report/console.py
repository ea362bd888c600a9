"""The terminal, on which users' text stays text."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

# Escape sequences, and the marks that reorder text. "::" and "##[" begin commands in CI logs.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COMMANDS = re.compile(r"(?<=:)(?=:)|(?<=##)(?=\[)|(?<=##)(?=vso\[)")


def printable(text: str) -> str:
    return _COMMANDS.sub(" ", _CONTROLS.sub("?", text.replace("\r\n", "\n")))


def console(*, stderr: bool = False) -> "Console":
    """Strings are never read as markup, and are made `printable`. Style with `style=` or Text."""
    from rich.console import Console

    class PlainConsole(Console):
        def render_str(self, text: str, **options: Any) -> Any:
            return super().render_str(printable(text), **options)

    return PlainConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
