"""`grade practice`: fresh questions, or the steps of one public case."""

import io
import sys
from random import Random

import click

from grader.cli.commands.options import any_seed_option, course_option
from grader.cli.drill import Drill
from grader.cli.progress import key_with_progress
from grader.cli.rehearsal import Rehearsal
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import KitError
from grader.exercises.practice import Practice
from grader.exercises.questions.topics import topics_of
from grader.keys.cache import cache_folder
from grader.messages import _
from grader.model.questions import can_practise
from grader.report.console import console


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("case_name", metavar="[CASE]", required=False)
@click.option("--topic", help="Ask about this alone, such as trace, mistake or theorems.")
@click.option("--count", type=click.IntRange(1), help="Stop after so many.  [default: go on]")
@any_seed_option(envvar=None, help="Gives the same questions again.  [default: new ones]")
@course_option
def command(
    name: str,
    case_name: str | None,
    topic: str | None,
    count: int | None,
    seed: str | None,
    course: Course,
) -> None:
    """Practise on fresh questions, or predict a public CASE step by step."""
    assignment = course.assignment(name)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    topics = {} if case_name else topics_of(course, assignment, every=True)
    chosen = {it: topics[it] for it in topics if topic in (None, it, it.partition(":")[0])}
    if topics and not chosen:
        raise KitError(
            _(
                "{name} has no topic {topic}; it has {topics}",
                name=name,
                topic=repr(topic),
                topics=", ".join(topics),
            )
        )
    if not chosen:
        _rehearse(assignment, case_name)
    drill = Drill(
        Practice(chosen, Random(seed), cache_folder() / "practice" / f"{name}.json"), count
    )
    _run(drill)
    sys.exit(0 if 0 < drill.right == drill.asked else 1)


def _rehearse(assignment: Assignment, case_name: str | None) -> None:
    key, name = key_with_progress(assignment), assignment.name
    cases = {case.name: case for case in key.cases if can_practise(case)}
    if not cases:
        raise KitError(_("{name} has no case with one right order of steps to practise", name=name))
    if case_name is not None and case_name not in cases:
        raise KitError(
            _(
                "{name} has no case {case} to practise, which must be short and free of ties; it "
                "has {cases}",
                name=name,
                case=repr(case_name),
                cases=", ".join(cases),
            )
        )
    session = Rehearsal(key, cases.pop(case_name or next(iter(cases))))
    _run(session)
    if cases:
        console().print(
            _("More, with `grade practice {name} CASE`: {cases}", name=name, cases=", ".join(cases))
        )
    sys.exit(0 if session.finished and session.right == session.asked else 1)


def _run(session: Drill | Rehearsal) -> None:
    try:
        session.run()
    except (KeyboardInterrupt, EOFError):
        console().print("\n" + _("Stopped."))
    console().print(
        _("{right} of {asked} right.", right=session.right, asked=session.asked), style="bold"
    )
