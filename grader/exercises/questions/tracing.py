"""Two kinds of question on a run: trace it, and find the mistake in it."""

from itertools import zip_longest
from random import Random

from grader.exercises.questions.model import Blank, Question
from grader.exercises.questions.rules import RULES
from grader.exercises.questions.searches import STEPS, Search
from grader.exercises.questions.stepping import Marker, Row
from grader.messages import _
from grader.model.table import Table

OPTIONS = 4
MOST_SHOWN = 10


def trace(search: Search, random: Random) -> Question | None:
    if not (given := search.fit(random)):
        return None
    steps = STEPS[search.name](given)
    text = [*search.rules, *search.filling, _("You may not need every row.")]
    table = _numbered([it.heading for it in steps.columns()], steps.table())
    given |= {"costs": search.costs}
    return Question(
        f"trace:{search.name}", search.title, text, given, rows=table, search=search.name
    )


def mistake(search: Search, random: Random) -> Question | None:
    """The run shown breaks one rule, and no other mistake would write its first wrong row."""
    if not (given := search.fit(random)):
        return None
    steps = STEPS[search.name](given)
    right = steps.table()
    possible = [it for it in steps.slips if _is_a_rule(it, given)]
    for slip in random.sample(possible, len(possible)):
        wrong = steps.slipping(slip).table()[:MOST_SHOWN]
        at = next(
            (n for n, (a, b) in enumerate(zip_longest(right, wrong)) if not a or not b or a != b), 0
        )
        if not (search.rows > 4) < at < min(len(wrong), len(right)):
            continue
        marker = Marker(steps)
        judged = [marker.judge(row) for row in wrong[: at + 1]]
        if judged[-1].slip != slip or not all(it.is_right for it in judged[:-1]):
            continue
        others = [it for it in possible if it != slip]
        options = [slip, *random.sample(others, min(OPTIONS - 1, len(others)))]
        random.shuffle(options)
        blanks = [
            Blank(_("Which is the first wrong row?"), "number", str(at + 1)),
            Blank(
                _("Which rule does it break?"),
                "choice",
                "abcd"[options.index(slip)],
                [_(RULES[it]) for it in options],
            ),
            *(
                Blank(
                    _("What should that row have under {column}?", column=column.heading),
                    column.kind,
                    right[at][n],
                )
                for n, column in enumerate(steps.columns())
                if n in (0, len(right[at]) - 1)
            ),
        ]
        text = [*search.rules, _("Someone made the table below, and broke one rule throughout.")]
        shown = _numbered([it.heading for it in steps.columns()], wrong)
        title = _("Find the mistake: {search}", search=search.title)
        given |= {"costs": search.costs, "slip": slip, "options": options}
        return Question(f"mistake:{search.name}", title, text, given, shown, blanks)
    return None


def _is_a_rule(slip: str, given: dict[str, object]) -> bool:
    """Of this search, under the course's conventions."""
    is_early, is_dropped = given.get("goal_test") == "generation", given.get("repeats") == "dropped"
    holds = {"goal-test-late": is_early, "goal-test-early": not is_early}
    holds |= {"no-open-check": not is_dropped, "marks-on-push": is_dropped}
    holds |= dict.fromkeys(["ignores-h", "no-reopen"], "h" in given)
    return holds.get(slip, ":" not in slip)


def _numbered(headings: list[str], rows: list[Row]) -> Table:
    return Table([_("Row"), *headings], [[str(n), *row] for n, row in enumerate(rows, 1)])
