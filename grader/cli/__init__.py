"""The `grade` command. Each module in `commands` is a subcommand, loaded only when used."""

import atexit
import gc
import io
import sys
from importlib import import_module
from pathlib import Path

import click

from grader.cli import language
from grader.errors import KitError
from grader.messages import _

_NOT_COMMANDS = ("__init__", "options", "grade")


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        language.choose(ctx, args)
        language.localised(self)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = (Path(__file__).parent / "commands").glob("*.py")
        return sorted(file.stem for file in files if file.stem not in _NOT_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        """Any other word is the name of an assignment to grade."""
        module = cmd_name if cmd_name in self.list_commands(ctx) else "grade"
        return language.localised(import_module(f"grader.cli.commands.{module}").command)


@click.group(cls=Commands, subcommand_metavar="ASSIGNMENT [PATH] | COMMAND [ARGS]...")
@click.version_option(package_name="search-grader")
def cli() -> None:
    """Grade search algorithms, and learn from what went wrong.

    \b
    grade start assignment3   writes the skeleton and the handout here
    grade assignment3         grades your work; add --help for its options
    """


def _run() -> None:
    try:
        cli(prog_name="grade")
    except (KitError, OSError):
        raise
    except Exception as error:
        from grader.release.dependencies import require

        # Students lack the staff's libraries, and an updated kit/ may need newer ones.
        require(staff=isinstance(error, ImportError))
        raise


def main() -> None:
    # Most of a short run is imports, whose objects are never garbage. Collect seldom, and not
    # at all on the way out.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console cannot show every character
    try:
        _run()
    except (KitError, OSError) as error:
        from grader.report.console import printable

        print(_("Error: {message}", message=printable(str(error))), file=sys.stderr)
        sys.exit(2)
    except Exception:  # Python would exit with 1, which means "less than full marks"
        sys.excepthook(*sys.exc_info())
        print(_("The grader has a fault. Please show this to the course staff."), file=sys.stderr)
        sys.exit(2)
