"""`grade quiz`: a different quiz for each student, and the key to mark them by."""

from dataclasses import replace
from pathlib import Path

import click

from grader.cli.commands.options import any_seed_option, course_option
from grader.cli.commands.worksheet import MAX_SHEETS, owners
from grader.cli.progress import tracked
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, fingerprint, secret_seed
from grader.errors import KitError
from grader.messages import _, language


@click.command("quiz")
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the quizzes and their key.",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A quiz for each student, with their name on it.",
)
@click.option("--count", type=click.IntRange(1, MAX_SHEETS), help="So many numbered quizzes.")
@any_seed_option(
    help="Generates the problems.  [default: the course's secret seed, or the practice seed]"
)
@course_option
def command(
    name: str, out: Path, roster: Path | None, count: int | None, seed: str | None, course: Course
) -> None:
    """Write a different quiz for each student, which `grade batch --quiz` marks.

    Run it again into the same folder to add students. Those who have a quiz keep it.
    """
    from grader.batch.matching import unique
    from grader.exercises.questions.topics import topics_of
    from grader.exercises.quizzes import banks
    from grader.exercises.quizzes.key import FILE, QuizKey, read_key
    from grader.exercises.quizzes.making import code_of, make_quizzes
    from grader.exercises.quizzes.pages import quiz_page
    from grader.report.console import console
    from grader.submission.archives import portable

    assignment = course.assignment(name)
    if not (topics := topics_of(course, assignment)):
        raise KitError(
            _("There are no questions on {name}. Write some in questions/{name}.toml.", name=name)
        )
    seed = seed or secret_seed(course.folder) or PRACTICE_SEED
    key = QuizKey(name, assignment.written_title, fingerprint(seed), language())
    if (out / FILE).exists():
        earlier = read_key(out)
        asked = [it.topic for it in earlier.quizzes[0].questions]
        if replace(earlier, quizzes=[]) != key or asked != list(topics):
            raise KitError(
                _(
                    "{folder} holds other quizzes, whose key must be kept. Choose another --out.",
                    folder=out,
                )
            )
        key = earlier
    elif any((out / it).exists() for it in ("students", "staff")):
        raise KitError(_("{file} is in the way. Choose another --out.", file=out))
    whole_seed, codes = f"quiz/{seed}/{name}", {quiz.code for quiz in key.quizzes}
    new = [it for it in owners(count, roster) if code_of(whole_seed, it[0]) not in codes]
    made = tracked(make_quizzes(topics, whole_seed, new, key.quizzes), len(new), _("Drawing"))
    key = replace(key, quizzes=[*key.quizzes, *made])

    files, taken = {FILE: key.to_bytes()}, set[str]()
    for number, quiz in enumerate(key.quizzes, 1):
        called = "_".join(dict.fromkeys(filter(None, (quiz.student, quiz.name)))) or f"{number:03}"
        files[Path("students", f"{unique(portable(called, 80), taken)}.html")] = quiz_page(
            key, [quiz], "answer"
        ).encode()
    files |= {
        Path("staff", f"{it}.html"): quiz_page(key, key.quizzes, it).encode()
        for it in ("paper", "key")
    }
    files |= {
        Path("staff/moodle.xml"): banks.moodle_xml(key),
        Path("staff/canvas-qti.zip"): banks.qti_zip(key),
    }
    for path, data in files.items():
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (draft := out / path.with_name(".draft")).write_bytes(data)
        draft.replace(out / path)

    lines = [
        _(
            "Quizzes: {count}, in {folder}. Give each student their own file.",
            count=len(key.quizzes),
            folder=out / "students",
        ),
        _(
            "For staff only, in {folder}: the key, the quizzes to print, and banks for Moodle and "
            "Canvas.",
            folder=out / "staff",
        ),
        _(
            "To mark them: grade batch {name} DOWNLOAD --quiz {folder} --out DIR",
            name=name,
            folder=out,
        ),
    ]
    if seed == PRACTICE_SEED:
        lines.append(
            _(
                "These come from the practice seed, so students could work out their key. Give "
                "--seed."
            )
        )
    console().print("\n".join(lines), soft_wrap=True)
