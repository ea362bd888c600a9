"""Which language the command speaks, and click's own words in it."""

import gettext
import inspect
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from grader import messages
from grader.course.settings import known_language, read_toml, released_settings
from grader.errors import KitError
from grader.messages import _

_ASKED = "grader.language"


def choose(context: click.Context, arguments: list[str]) -> None:
    """Before anything is parsed, so that help and usage errors are in the language too."""
    options = [_option(), click.Option(["--course"], envvar="GRADE_COURSE", default=".")]
    early = click.Command(None, params=[*options], add_help_option=False)
    options[0].expose_value = True
    given = early.make_context(
        None, [*arguments], ignore_unknown_options=True, resilient_parsing=True
    ).params
    context.meta[_ASKED] = given["lang"] and known_language(given["lang"])
    follow_course(context, Path(given["course"] or "."))


def follow_course(context: click.Context, folder: Path | None, default: str = "") -> None:
    """Without a folder, no course.toml has a say. The default is the system's language."""
    chosen = context.meta.get(_ASKED)
    with suppress(KitError):  # reading the course in earnest will say what is wrong
        if not chosen and folder and (file := folder / "course.toml").is_file():
            chosen = (named := read_toml(file, None).get("language")) and known_language(str(named))
    chosen = chosen or released_settings().get("language")
    messages.use_language(chosen or default or _of_system(), bool(chosen))
    # click words its own messages through gettext's defaults.
    gettext.bindtextdomain(gettext.textdomain(messages.DOMAIN), messages.FOLDER)
    os.environ["LANGUAGE"] = messages.language()


def localised(command: click.Command) -> click.Command:
    """With its help in the language, and taking --lang."""
    if not any(it.name == "lang" for it in command.params):
        command.params.append(_option())
        command.help = _(inspect.cleandoc(command.help or ""))
        for option in command.params:
            if isinstance(option, click.Option) and option.help:
                option.help = _(option.help)
    for each in getattr(command, "commands", {}).values():
        localised(each)
    return command


def _option() -> click.Option:
    return click.Option(
        ["--lang"],
        envvar="GRADE_LANG",
        metavar="|".join(messages.languages()),
        expose_value=False,
        help="The language.  [default: the course's, or the system's]",
    )


def _of_system() -> str:
    names = [os.environ.get(it) for it in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    with suppress(KitError):
        return known_language(next(filter(None, names), "en"))
    return "en"
