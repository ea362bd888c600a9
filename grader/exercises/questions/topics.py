"""What is asked about each assignment."""

from collections.abc import Callable
from functools import partial
from random import Random

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.settings import read_toml
from grader.errors import KitError
from grader.exercises.answers import number_in
from grader.exercises.questions import on_heuristics, on_methods, tracing
from grader.exercises.questions.asking import choice
from grader.exercises.questions.model import Blank, Question
from grader.exercises.questions.searches import searches
from grader.messages import _

Topic = Callable[[Random], Question | None]
MAX_DRAWS = 100_000
CONCEPTS: dict[str, Topic] = {
    "open-order": on_heuristics.open_order,
    "weighting": on_heuristics.weighting,
    "admissibility": on_heuristics.admissibility,
    "informedness": on_heuristics.informedness,
    "theorems": on_heuristics.theorems,
    "puzzle": on_heuristics.puzzle,
    "properties": on_methods.properties,
    "complexity": on_methods.complexity,
    "and-or": on_methods.and_or,
    "cutoffs": on_methods.cutoffs,
    "local": on_methods.local,
    "weak-methods": on_methods.weak_methods,
    "means-ends": on_methods.means_ends,
    "queens": on_methods.queens,
}
# The searches, of which a quiz has the first traced and the last done wrongly, and the concepts.
SYLLABUS = {
    "assignment1": ("backtrack1", "queens complexity"),
    "assignment2": ("ggs", "open-order complexity"),
    "assignment3": ("bfs", "complexity open-order"),
    "assignment4": ("dfs", "complexity open-order"),
    "assignment5": ("astar", "admissibility theorems puzzle open-order"),
    "assignment6": ("ucs dls", "properties complexity open-order"),
    "assignment7": ("ida_star greedy improved_astar", "properties weighting informedness theorems"),
    "assignment8": ("astar", "admissibility informedness puzzle"),
    "assignment9": ("steepest_ascent", "local weak-methods"),
    "assignment10": ("alphabeta", "and-or cutoffs"),
    "assignment11": ("weighted_astar", "weak-methods means-ends queens weighting"),
    "cs188": ("astar ucs", "open-order admissibility properties"),
}


def topics_of(course: Course, assignment: Assignment, *, every: bool = False) -> dict[str, Topic]:
    """Those of a quiz, or for practice `every` one. Staff's own come last."""
    known = searches(assignment.switches)
    own = " ".join(it for it in assignment.functions if it in known)
    names, concepts = (it.split() for it in SYLLABUS.get(assignment.name, (own, "")))
    names = [it for it in names if it in assignment.functions] or names
    found: dict[str, Topic] = {}
    for kind, one in ((tracing.trace, names[:1]), (tracing.mistake, names[-1:])):
        found |= {
            f"{kind.__name__}:{it}": partial(kind, known[it]) for it in (names if every else one)
        }
    return found | {it: CONCEPTS[it] for it in concepts} | _staffs(course, assignment.name)


def ask(
    topic: Topic, random: Random, where: Callable[[Question], bool] = lambda it: True
) -> Question:
    for _draw in range(MAX_DRAWS):
        if (question := topic(random)) and where(question):
            return question
    raise KitError(_("No fit question could be drawn."))


def _staffs(course: Course, name: str) -> dict[str, Topic]:
    file = course.folder / "questions" / f"{name}.toml"
    if not (course.configured and file.exists()):
        return {}
    found: dict[str, Topic] = {}
    for number, entry in enumerate(read_toml(file, "questions")["question"], 1):
        given = entry["answer"] if isinstance(entry["answer"], list) else [entry["answer"]]
        answers, wrong = list(map(str, given)), list(map(str, entry.get("wrong", ())))
        if wrong and (len(answers) > 1 or answers[0] in wrong):
            raise KitError(
                _(
                    "{file}, question {number}: a choice has one answer, which is not among the "
                    "wrong ones.",
                    file=file,
                    number=number,
                )
            )
        found[f"own-{number}"] = partial(_own, number, entry["text"], answers, wrong)
    return found


def _own(number: int, text: str, answers: list[str], wrong: list[str], random: Random) -> Question:
    is_number = all(number_in(it) is not None for it in answers)
    asked = Blank(text, "number" if is_number else "text", answers[0], also=answers[1:])
    blanks = [choice(random, text, answers[0], wrong) if wrong else asked]
    return Question(f"own-{number}", _("From the course"), [], blanks=blanks)
