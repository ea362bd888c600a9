"""Questions' keys against a solver of their own, and marking with follow-through."""

from collections import Counter
from functools import cache
from random import Random

import pytest
import solvers
from support import ROOT
from tracers import slips_of

from grader.course.course import Course
from grader.exercises.answers import entries, number_in
from grader.exercises.questions import tracing
from grader.exercises.questions.marking import SPARE_ROWS, mark, mark_rows
from grader.exercises.questions.rules import RULES
from grader.exercises.questions.searches import STEPS, searches
from grader.exercises.questions.topics import ask, topics_of
from grader.exercises.quizzes.making import make_quizzes
from grader.keys.build import benches
from grader.model.case import Case

COURSE = Course(ROOT)
NAMES = list(COURSE.assignments())
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
STYLES = [
    str,
    str.lower,
    lambda it: f"  {it.replace(' ', '，')}。",
    lambda it: it.translate(FULL_WIDTH),
    lambda it: it.replace("(", "=").replace(")", "").replace(" ", "; "),
    lambda it: it.replace(" ", ""),
]


@cache
def traces(search, count=6):
    random, topic = Random(0), searches({})[search]
    return [ask(lambda it: tracing.trace(topic, it), random) for _ in range(count)]


def check(question, style=str):
    typed = list(map(style, solvers.solve(question)))
    assert all(mark(question, typed).passed), (question, typed)
    assert len(typed) == len(question.answers)


@pytest.mark.parametrize("name", NAMES)
def test_a_solver_gets_full_marks_however_it_types(name):
    random = Random(0)
    for topic in topics_of(COURSE, COURSE.assignment(name), every=True).values():
        for style in STYLES:
            check(question := ask(topic, random), style)
        assert not any(mark(question, []).passed)
        assert {slip for it in question.blanks for slip in it.slips.values()} <= RULES.keys()


@pytest.mark.lengthy
@pytest.mark.parametrize("name", NAMES)
def test_a_class_of_quizzes_is_right_equally_hard_and_truly_different(name):
    """Twelve classes of 120 make 1,440 quizzes."""
    owners = [(str(number), "", "") for number in range(120)]
    quizzes = list(make_quizzes(topics_of(COURSE, COURSE.assignment(name)), "class", owners))
    for each in zip(*(quiz.questions for quiz in quizzes), strict=True):
        for number, question in enumerate(each):
            check(question, STYLES[number % len(STYLES)])
        assert len({len(it.answers) for it in each}) == 1
        assert max(Counter(tuple(solvers.solve(it)) for it in each).values()) <= 6


@pytest.mark.parametrize("search", STEPS)
def test_one_slip_costs_one_row(search):
    """Whether the student goes on from the right row, or from their own."""
    for question in traces(search):
        right, steps = [row[1:] for row in question.rows.rows], STEPS[search](question.given)
        for at, moment in enumerate(steps.moments()):
            for column, cell in enumerate(right[at]):
                slipped = [*right[at]]
                slipped[column] = (
                    "77"
                    if number_in(cell) is not None
                    else "Z"
                    if cell == "-"
                    else cell.partition(" ")[2] or "Z"
                )
                passed = mark_rows(question, [*right[:at], slipped, *right[at + 1 :]]).passed
                assert passed == [n != at for n in range(len(right))], (question, slipped)
                own, now = [*right[:at], slipped], steps.after(steps.as_written(moment, slipped))
                while not now.is_over and len(own) < len(right) + SPARE_ROWS:
                    own.append(steps.row(now))
                    now = steps.after(now)
                if 2 * (len(own) - 1) >= len(right):
                    assert sum(mark_rows(question, own).passed) == len(right) - 1, (question, own)


def test_follow_through_on_the_textbooks_example():
    """B should have made A cheaper. The rest is worked by hand, from that row."""
    edges = [
        ["S", "A", 6],
        ["S", "B", 3],
        ["S", "C", 1],
        ["C", "B", 1],
        ["B", "A", 1],
        ["A", "G", 8],
    ]
    given = {"edges": edges, "h": {"S": 10, "A": 1, "B": 5, "C": 8, "G": 0}}
    rows = tracing._numbered(["OPEN", "CLOSED", "Taken"], STEPS["astar"](given).table())
    question = tracing.Question("trace:astar", "", [], given, rows=rows, search="astar")
    written = [
        "S10|-|S",
        "A7 B8 C9|S|A",
        "B8 C9 G14|SA|B",
        "C9 G14|SAB|C",
        "B7 G14|SAC|B",
        "A4 G14|SCB|A",
        "G11|SCBA|G",
    ]
    marked = mark_rows(question, [it.split("|") for it in written])
    assert (marked.passed.count(False), marked.passed.index(False), marked.slips) == (
        1,
        3,
        ["no-reopen"],
    )


@pytest.mark.parametrize("search", ["astar", "bfs", "backtrack1"])
def test_jumping_to_the_goal_earns_no_follow_through(search):
    for question in traces(search):
        jump = {"astar": ["G(1)", "S", "G"], "bfs": ["G", "S", "G"], "backtrack1": ["G S"]}[search]
        assert sum(mark_rows(question, [question.rows.rows[0][1:], jump]).passed) == 1


@pytest.mark.parametrize(
    "search", ["bfs", "dfs", "astar", "ucs", "greedy", "backtrack1", "ida_star"]
)
def test_a_misconception_on_paper_gets_its_own_name_or_none(search):
    named = Counter()
    for question in traces(search):
        for slip in set(slips_of(search)) & set(STEPS[search].slips):
            rows = solvers.table(search, question.given, slip)[
                : len(question.rows.rows) + SPARE_ROWS
            ]
            marked = mark_rows(question, rows)
            first = next((it for _row, it in marked.rows if not it.is_right), None)
            assert first is None or first.slip in (slip, ""), (slip, question)
            named[bool(first.slip) if first else None] += 1
    assert named[True] > named[False]


@pytest.mark.parametrize(
    ("name", "search"), [("assignment3", "bfs"), ("assignment4", "dfs"), ("assignment5", "astar")]
)
@pytest.mark.parametrize("textbook", ["nilsson", "aima", "cs188"])
def test_tables_follow_the_course_and_slips_are_those_of_code(name, search, textbook):
    from grader.exercises.questions.model import problem_in

    assignment = COURSE.assignment(name).adjusted({"textbook": textbook}, {})
    bench, topic = benches(assignment)[search], searches(assignment.switches)[search]
    given = ask(lambda it: tracing.trace(topic, it), Random(0)).given
    inputs = {"problem": problem_in(given)} | ({"bound": 3} if search == "dfs" else {})
    case, reading = Case("", "", search, False, inputs, budget=200), next(iter(bench.readings))
    forms = {"": bench.readings[reading]}
    forms |= {
        it: bench.wrong[it][0][reading]
        for it in topic.exposes
        if it in bench.wrong and it != "no-closed-check"
    }
    for slip, form in forms.items():
        code = [sorted(shot.tables["OPEN"]) for shot in form.run(case, exact=True).tables]
        paper = [
            sorted(it[0] for it in entries(row[0])) for row in STEPS[search](given, slip).table()
        ]
        assert paper == code[: len(paper)] and len(paper) == min(len(code), 30), slip


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("A（f=3+4=7）、b 8", ["A(7)", "B(8)"]),
        ("[(A,7),(G, 12.0)]", ["A(7)", "G(12)"]),
        ("G=12", ["G(12)"]),
        ("无", []),
        ("S→a->B", ["S", "A", "B"]),
        ("7", ["?"]),
    ],
)
def test_nodes_as_people_type_them(typed, read):
    assert entries(typed) == read


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("第3行", 3),
        ("第 三 行。", 3),
        ("Row 3", 3),
        ("3rd", 3),
        ("七", 7),
        ("十", 10),
        ("十二个", 12),
        ("两步", 2),
        ("二十一", 21),
        ("零", 0),
        ("第行", None),
        ("三七", None),
        ("", None),
    ],
)
def test_numbers_as_people_type_them(typed, value):
    assert number_in(typed) == value
