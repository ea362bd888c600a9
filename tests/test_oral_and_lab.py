"""Commands that run a student's own code to make something other than a score."""

import csv
import html
import re

import pytest
from batch_support import RIGHT, STACK, batch, write
from support import ROOT, grade_source, run_grade

from grader.course.course import Course
from grader.execution.supervisor import Sandbox
from grader.exercises.oral import Examiner
from grader.exercises.worksheets.making import Maker, choose_sheet

ASTAR = (ROOT / "assignments/assignment5/solutions/heap_of_paths.py").read_text(encoding="utf-8")


def ran(source, problem):
    """The kit's own example code, here, with nothing of the grader's around it."""
    names, tables, order = {}, [], []
    exec(source, names)

    class Watched:
        start, is_goal = problem.start, problem.is_goal

        def successors(self, state):
            assert len(order) < 500
            order.append(state)
            return problem.successors(state)

    names["bfs"](Watched(), lambda waiting, closed: tables.append([it[0] for it in waiting]))
    return tables, order


@pytest.mark.parametrize("source", [RIGHT, STACK], ids=["right", "wrong"])
def test_the_answers_are_those_of_the_students_own_code(tmp_path, source):
    assignment = Course(ROOT).assignment("assignment3")
    check = Examiner(assignment, "s", Sandbox(()), None).check(
        "ann", write(tmp_path, {"assignment3.py": source})
    )
    problem = Maker(assignment, choose_sheet(assignment, None), "oral/s").make("ann").case.problem
    tables, order = ran(source, problem)
    (table, held), (first, expanded), (line, change) = check.questions
    assert held.split() == tables[int(re.search(r"\d+", table)[0]) - 1]
    assert expanded.split() == order[: int(re.search(r"\d+", first)[0])]
    lines, number = source.split("\n"), int(re.search(r"\d+", line)[0])
    lines[number - 1] = re.sub(r"\S.*", "pass", lines[number - 1])
    changed = ran("\n".join(lines), problem)[1]
    assert changed == order or f"It expands {' '.join(changed[:14]) or '-'}" in change


def test_the_listing_has_decorators_and_shows_where_it_is_cut(tmp_path):
    source = "@staticmethod\ndef bfs(problem, trace):\n" + f"    x = '{'a' * 200}'\n" * 70
    examiner = Examiner(Course(ROOT).assignment("assignment3"), "s", Sandbox(()), None)
    code = examiner.check("ann", write(tmp_path, {"assignment3.py": source})).code
    assert (code[0], code[2][1][-5:], code[-1]) == ((1, "@staticmethod"), "a ...", (65, "..."))


@pytest.mark.lengthy
def test_oral_checks_print_two_to_a_page(browser, tmp_path):
    files = {
        f"s{n}.py": RIGHT.replace("(problem, trace):", "(problem, trace):  # <b>") for n in range(4)
    }
    batch(write(tmp_path / "in", files | {"broken.py": "def bfs(:"}), tmp_path / "marks")
    assert (
        "does not run: broken"
        in run_grade("oral", "marks", "--out", "oral.html", cwd=tmp_path).stdout
    )
    page = browser.new_page()
    page.goto((tmp_path / "oral.html").as_uri())
    assert "# <b>" in page.inner_text("article") and page.locator("li").count() == 12
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 2
    assert (
        html.unescape((tmp_path / "oral-key.html").read_text(encoding="utf-8")).count("<li>") == 12
    )


@pytest.mark.lengthy
def test_the_lab_runs_each_of_the_students_heuristics(tmp_path):
    greedy = "\n\ndef tripled(board, goal):\n    return 3 * manhattan(board, goal)\n"
    write(
        tmp_path / "assignment5.py",
        f"{ASTAR}{greedy}\n\ndef broken(board, goal):\n    return 1 / 0\n",
    )
    done = run_grade("lab", "--seconds", "0.5", cwd=tmp_path)
    assert "broken: At depth 2, your astar raised ZeroDivisionError" in done.stdout
    with (tmp_path / "lab/8-puzzle.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {(it[0], int(it[1])): list(map(float, it[2:])) for it in list(csv.reader(file))[1:]}
    assert all(row[2] == depth for (name, depth), row in rows.items() if name != "tripled")
    assert any(row[2] > depth for (name, depth), row in rows.items() if name == "tripled")
    assert rows["h = 0", 10][0] > rows["misplaced", 10][0] > rows["manhattan", 10][0] >= 10
    assert (tmp_path / "lab/8-puzzle-expanded.svg").read_text(encoding="utf-8").count(
        "<polyline"
    ) == 5


@pytest.mark.lengthy
def test_a_heuristic_is_shown_beside_the_known_ones_and_ranked(tmp_path):
    source = (ROOT / "assignments/assignment8/solutions/plain.py").read_text(encoding="utf-8")
    document = grade_source("assignment8", source).document
    (said,) = (it["message"] for it in document["tests"] if "To chase" in it["message"])
    counts = {
        name.strip(): int(n.replace(",", ""))
        for name, n in re.findall(r"(?m)^([^\d\n]+)([\d,]+) expanded", said)
    }
    assert counts["Manhattan"] > counts["Linear conflict"] > counts["Two pattern databases"]
    assert counts["Two pattern databases"] > counts["The true distance"] >= 14 + 18 + 20
    write(tmp_path / "in/ann.py", source)
    run_grade("batch", "assignment8", "in", "--out", "marks", cwd=tmp_path)
    ranking = (
        (tmp_path / "marks/index.html").read_text(encoding="utf-8").partition('id="ranking"')[2]
    )
    assert f"<b>{counts['Yours']}</b>" in ranking and document["score"] == 100
