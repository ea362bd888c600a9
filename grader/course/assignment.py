"""An assignment: one folder, described by its assignment.toml and adjusted by the course."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.course.rubric import Rubric, read_rubric
from grader.course.settings import read_toml
from grader.errors import KitError
from grader.messages import Message, _, joined, language, ngettext
from grader.model.points import share_out
from grader.paths import SHIPPED
from grader.text import read_text

MAX_SCORE = 100


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 1
    wall_seconds: float = 1.5
    load_seconds: float = 5
    memory_mb: int = 512
    total_seconds: float = 300


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[str]
    points: dict[str, float]  # by aspect, relative to the assignment's other points
    # How a replay finds each node's parent: "first" or "cheapest" to reach it, "traced" or "none".
    pointers: str = "none"
    # Modules of `grader.problems` that hold its answer, and so are kept out of its process.
    withheld: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Assignment:
    name: str
    written_title: str
    folder: Path
    reference: str  # a module of the `reference` package, or a file in the folder
    functions: dict[str, Function]
    choices: dict[str, list[str]] = field(default_factory=dict)  # each switch's, default first
    switches: dict[str, str] = field(default_factory=dict)
    limits: Limits = Limits()
    public_percent: float = 40
    extra_cases: Path | None = None
    # Of the short form. `folder` is then that of the shipped assignment whose searches it sets.
    problem: Path | None = None
    textbooks: dict[str, dict[str, str]] = field(default_factory=dict)  # the switches of each
    waived: tuple[str, ...] = ()  # the functions whose tables the course does not mark
    file: str = ""  # what students hand in, without .py, if that is not the assignment's name
    on_request: bool = False  # it is no part of a course unless it is named
    due: str = ""  # for the handout
    late: dict[str, float] = field(default_factory=dict)  # and its policy, as course.toml has it
    rubric: Rubric = ()

    @classmethod
    def read(cls, folder: Path) -> "Assignment":
        # The shipped files are checked by the kit's tests, which spares every run the import.
        data = read_toml(
            folder / "assignment.toml", None if folder.parent == SHIPPED else "assignment"
        )
        choices = data.get("switches", {})
        return cls(
            name=folder.name,
            written_title=data["title"],
            folder=folder,
            reference=data.get("reference", "reference.py"),
            functions={name: Function(name, **it) for name, it in data["functions"].items()},
            choices=choices,
            switches={switch: values[0] for switch, values in choices.items()},
            limits=Limits(**data.get("limits", {})),
            public_percent=data.get("public_percent", cls.public_percent),
            textbooks=data.get("textbooks", {}),
            file=data.get("file", ""),
            on_request=data.get("on_request", False),
        )

    def adjusted(self, switches: Mapping[str, str], changes: Mapping[str, Any]) -> "Assignment":
        """With a course's switches, and its `[assignments.NAME]` table."""
        where = f"course.toml, [assignments.{self.name}]"
        chosen, points = changes.get("functions", self.functions), changes.get("points", {})
        for name in [*chosen, *points]:
            if name not in self.functions:
                raise KitError(
                    _(
                        "{where}: no function {name}; it has {known}",
                        where=where,
                        name=repr(name),
                        known=", ".join(self.functions),
                    )
                )
            for aspect in points.get(name, {}):
                if aspect not in (known := self.functions[name].points):
                    raise KitError(
                        _(
                            "{where}: {name} has no {aspect}; it has {known}",
                            where=where,
                            name=name,
                            aspect=repr(aspect),
                            known=", ".join(known),
                        )
                    )
        functions = {
            name: replace(function, points=function.points | points.get(name, {}))
            for name, function in self.functions.items()
            if name in chosen
        }
        waived = list(self.waived)
        for name, function in functions.items() if switches.get("tables") == "optional" else ():
            rest = {aspect: it for aspect, it in function.points.items() if aspect != "tables"}
            if rest and rest != function.points:  # the function keeps its share of the whole
                scale = sum(function.points.values()) / sum(rest.values())
                functions[name] = replace(function, points={a: n * scale for a, n in rest.items()})
                waived.append(name)
        wanted = {**self.textbooks.get(switches.get("textbook", ""), {}), **switches}
        return replace(
            self,
            functions=functions,
            waived=tuple(name for name in waived if name in functions),
            switches={name: wanted.get(name, value) for name, value in self.switches.items()},
            limits=replace(self.limits, **changes.get("limits", {})),
            public_percent=changes.get("public_percent", self.public_percent),
            rubric=read_rubric(changes.get("rubric", {}), where) or self.rubric,
        )

    @property
    def title(self) -> str:
        """In the reader's language, if the catalogue has it."""
        return _(self.written_title)

    @property
    def stem(self) -> str:
        """The name of the file that students hand in, without its ending."""
        return self.file or self.name

    @property
    def home(self) -> Path:
        """The folder that its author wrote."""
        return self.problem.parent if self.problem else self.folder

    def with_every_aspect(self) -> "Assignment":
        """As if the course had waived none. The aspects' points are then of no use."""
        written = Assignment.read(self.folder).functions
        functions = self.functions | {name: written[name] for name in self.waived}
        return replace(self, functions=functions, waived=())

    def pools(self) -> dict[tuple[str, str, bool], float]:
        """The points for each (function, aspect, hidden). They add up to exactly 100."""
        shares = {False: self.public_percent, True: 100 - self.public_percent}
        weights = {
            (function.name, aspect, hidden): weight * share
            for function in self.functions.values()
            for aspect, weight in function.points.items()
            for hidden, share in shares.items()
        }
        return share_out(MAX_SCORE, weights)

    def driver(self) -> str:
        file = self.folder / "driver.py"
        return read_text(file) if file.exists() else ""

    def suite_files(self) -> list[Path]:
        return sorted(self.folder.glob("test_*.py"))

    def skeleton(self) -> str:
        """Without the functions that the course leaves out, or a trial run that uses them."""
        source = read_text(in_language(self.folder / "skeleton.py"))
        if self.problem:
            head = _('"""Read the handout, then check with `grade {name}`."""', name=self.name)
            source = head + source[source.index("\n") :]
        unassigned = Assignment.read(self.folder).functions.keys() - self.functions.keys()
        return _without(unassigned, source) if unassigned else source

    def handout(self) -> str:
        """The handout as Markdown, with this course's conventions, points and limits."""
        text = self._filled_in(self.folder)
        if not self.problem:
            return text
        searches = re.sub(r"(?m)^# .*", f"## {_('Your task')}", text, count=1)
        return f"{self._filled_in(self.home).rstrip()}\n\n{searches.lstrip()}"

    def _filled_in(self, folder: Path) -> str:
        import jinja2

        own = in_language(folder / "handout.md")

        class Templates(jinja2.Environment):
            def join_path(self, template: str, parent: str) -> str:
                """A handout that exists in one language only stays in it throughout."""
                shared = in_language(SHIPPED / template) if own.name != "handout.md" else Path()
                return shared.relative_to(SHIPPED).as_posix() if shared.is_file() else template

        def load(name: str) -> tuple[str, str, None] | None:
            parts = jinja2.loaders.split_template_path(name)
            files = (it.joinpath(*parts) for it in (folder, SHIPPED))
            return next(((read_text(it), str(it), None) for it in files if it.is_file()), None)

        templates = Templates(
            loader=jinja2.FunctionLoader(load),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        try:
            return templates.get_template(own.name).render(
                name=self.name,
                file=self.stem,
                switches=self.switches,
                limits=self.limits,
                functions=list(self.functions),
                tables_optional=bool(self.waived),
                has_own_problem=bool(self.problem),
                due=self.due,
                late=self._late_policy(),
                points=self._points_table(),
            )
        except jinja2.TemplateNotFound as error:
            raise KitError(
                _("{folder}: the file {name} is missing", folder=folder, name=error.name)
            ) from None
        except jinja2.TemplateSyntaxError as error:
            raise KitError(
                _(
                    "{file}, line {line}: {why}. A handout is a Jinja template: put text with "
                    "doubled braces between {start} and {end}.",
                    file=error.filename or own,
                    line=error.lineno,
                    why=str(error.message).rstrip("."),
                    start="{% raw %}",
                    end="{% endraw %}",
                )
            ) from None
        except jinja2.TemplateError as error:
            raise KitError(f"{own}: {error}") from None

    def _late_policy(self) -> str:
        late, said = self.late, []
        if percent := late.get("percent_per_day"):
            said.append(
                _("Late work loses {percent}% of its mark for each day begun.", percent=percent)
            )
        if "max_days" in late:
            said.append(
                ngettext(
                    "Work that is over {count} day late gets 0.",
                    "Work that is over {count} days late gets 0.",
                    int(late["max_days"]),
                )
            )
        if said and (minutes := late.get("grace_minutes")):
            said.append(_("Minutes of grace: {minutes}.", minutes=minutes))
        return str(joined(said))

    def _points_table(self) -> str:
        pools = self.pools()
        rows = [
            f"| `{name}` | {aspect_name(aspect)} | {pools[name, aspect, False]:g} | {points:g} |"
            for (name, aspect, hidden), points in pools.items()
            if hidden
        ]
        headings = " | ".join([_("Function"), _("Aspect"), _("Public"), _("Hidden")])
        if self.rubric:
            shares = _(
                "Your code's score is scaled to {points} points of your mark. Staff mark the rest: "
                "{parts}.",
                points=MAX_SCORE - sum(it.weight for it in self.rubric),
                parts=", ".join(f"{it.title} {it.weight:g}" for it in self.rubric),
            )
            report = _("Hand in your report with your code, as PDF, Word or Markdown.")
            rows += [
                "",
                str(joined([shares, report if any(it.needs_report for it in self.rubric) else ""])),
            ]
        return "\n".join([f"| {headings} |", "|---|---|--:|--:|", *rows])


def aspect_name(aspect: str) -> str:
    """For people. A test's name keeps the aspect as it is."""
    return str(Message("aspect", aspect))


def in_language(file: Path) -> Path:
    """`handout.zh.md` for `handout.md`, if there is one."""
    translated = file.with_suffix(f".{language()}{file.suffix}")
    return translated if translated.exists() else file


def _without(functions: set[str], source: str) -> str:
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        defines = isinstance(node, ast.FunctionDef) and node.name in functions
        names = {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}
        if defines or (isinstance(node, ast.If) and names & functions):
            del lines[node.lineno - 1 : node.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).rstrip() + "\n"
