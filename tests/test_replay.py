"""The feedback page, driven in a real browser."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from support import ROOT, grade_source, grader_for, reference_source, run_grade

from assignments.common import draw
from grader.course.course import Course
from grader.keys.cache import key_for
from grader.model.run import Snapshot
from grader.problems import Graph
from grader.report.html import lecture_page, page
from grader.report.pictures import drawing_of

HOSTILE = "</script></pre><img src=x onerror='window.hacked=1'><!--<script>"


def edited(module, old, new):
    assert reference_source(module).count(old) == 1
    return reference_source(module).replace(old, new)


NO_REOPEN = edited("astar", "elif m in closed and", "elif False and")


def page_of(name, source, staff=False):
    grader = grader_for(name)
    return page(grader.assignment, grader.key, grade_source(name, source), staff)


@pytest.fixture
def show(browser):
    """Opens a page. A script error, a request or an injected element fails the test."""
    tab, trouble = browser.new_page(viewport={"width": 1200, "height": 900}), []
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("request", lambda it: it.url.startswith("blob:") or trouble.append(it.url))

    def load(html):
        tab.goto("about:blank")
        tab.set_content(html)
        return tab

    yield load
    assert not trouble
    assert tab.locator("img").count() == 0
    tab.close()


def table(tab, side, name):
    """The rows of a table of the student's run (side 0) or of the expected one."""
    found = tab.locator(".side").nth(side).locator(f"table:has(th:first-child:text-is('{name}'))")
    return [row.split() for row in found.locator("tr").all_inner_texts()[1:]]


def marked(tab, side, mark):
    nodes = tab.locator(".side").nth(side).locator(f".node.{mark}")
    return set(nodes.evaluate_all("nodes => nodes.map(node => node.dataset.label)"))


def visit_every_case(tab):
    """Shows the first difference, the start and the end of each. Gives the cases' names."""
    return tab.evaluate(
        """() => replays.map(({name}) => {
            choose(name);
            for (const it of replay.views) { look(it); go(0); go(1); }
            go(lastPosition());
            return name;
        })"""
    )


def test_the_replay_opens_at_the_first_difference_and_steps(show):
    tab = show(page_of("assignment5", NO_REOPEN))
    assert "A node in CLOSED is never reopened" in tab.inner_text(".finding h2")
    assert tab.input_value("#case") == "reopening"
    assert tab.inner_text("#position") == "Step 4 of 8"
    # Node, g, h, f and parent, after s, A and B were expanded.
    assert table(tab, 1, "OPEN") == [
        ["A", "4", "1", "5", "B"],
        ["C", "1", "8", "9", "s"],
        ["G", "14", "0", "14", "A"],
    ]
    assert table(tab, 0, "OPEN") == [["C", "1", "8", "s"], ["G", "14", "0", "A"]]
    assert tab.inner_text("#listing .blamed").strip().startswith("elif False and")
    assert "problem.successors(n)" in tab.inner_text("#listing .acting")
    assert (marked(tab, 0, "closed"), marked(tab, 0, "current")) == ({"s", "A", "B"}, {"C"})
    assert (marked(tab, 1, "closed"), marked(tab, 1, "current")) == ({"s", "B"}, {"A"})
    assert marked(tab, 1, "node:has(.badge)") == {"A", "C"}
    assert tab.locator(".side").nth(1).locator(".pointer").count() == 4

    tab.keyboard.press("ArrowLeft")
    assert tab.inner_text("#position") == "Step 3 of 8"
    assert tab.locator(".differs, .badge").count() == 0
    tab.click("#next")
    tab.keyboard.press("ArrowRight")
    assert tab.inner_text("#position") == "Step 5 of 8"
    tab.click("#last")
    endings = ["Result: s A G, cost 14", "Result: s C B A G, cost 11"]
    assert tab.locator(".action").all_inner_texts() == endings
    tab.click("#difference")
    assert tab.inner_text("#position") == "Step 4 of 8"


def test_your_run_shows_what_the_code_held(show):
    tab = show(page_of("assignment5", edited("astar", "elif m in open_ and", "elif False and")))
    tab.select_option("#case", "cheaper-open")
    assert "elif False" in tab.inner_text("#listing .blamed")
    tab.click("#back")
    assert table(tab, 0, "OPEN") == [["G", "9", "0", "S"]]
    assert table(tab, 1, "OPEN") == [["G", "3", "0", "3", "A"]]
    assert tab.locator(".action").all_inner_texts() == ["Takes G, which is a goal."] * 2


def test_a_loop_is_called_one_and_shown_repeating(show):
    tab = show(page_of("assignment5", edited("astar", "open_.remove(n)", "pass")))
    assert "stays in OPEN after it is expanded" in tab.inner_text(".finding")
    tab.select_option("#case", "cheaper-open")
    for _ in range(3):
        tab.click("#next")
        assert tab.inner_text(".action.loop") == "Expands S again."


def test_the_tree_grows_and_a_step_is_saved(show, tmp_path):
    grader = grader_for("assignment5")
    case = grader.key.public_case("puzzle")
    tab = show(lecture_page(grader.assignment, grader.key, case, case.true_run()))
    assert tab.locator(".stage .node").count() == 1
    tab.click("#next")
    # The textbook's tree for misplaced tiles: the start, and its three successors.
    assert tab.locator(".stage .tag").all_text_contents() == ["f=4", "f=6", "f=4", "f=6"]
    assert tab.locator(".stage .order").all_text_contents() == ["#1", "#2"]
    with tab.expect_download() as saving:
        tab.click("#save")
    saved = ElementTree.parse(saving.value.path()).getroot()
    assert saved.tag == "{http://www.w3.org/2000/svg}svg"
    assert "f=6" in saved.itertext() and "var(" not in "".join(saved.itertext())


def test_the_menu_names_what_is_drawn_after_back(browser, tmp_path):
    (tmp_path / "a.html").write_text(page_of("assignment5", NO_REOPEN), encoding="utf-8")
    with browser.new_page() as tab:
        tab.goto((tmp_path / "a.html").as_uri())
        tab.select_option("#case", "finding 1")
        tab.goto("about:blank")
        tab.go_back()
        tab.wait_for_function("() => byId('case').value === replay.name")
        assert tab.input_value("#case") in ("finding 1", "reopening")


@pytest.mark.parametrize("command", ["assignment5", "trace assignment5 romania"])
def test_a_page_replaces_only_a_page(tmp_path, command):
    run_grade("start", "assignment5", cwd=tmp_path)
    handout = (tmp_path / "assignment5.md").read_bytes()
    done = run_grade(*command.split(), "--html", "assignment5.md", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "assignment5.md").read_bytes()) == (2, handout)
    for _ in range(2):
        done = run_grade(*command.split(), "--html", "page", cwd=tmp_path)
        assert done.returncode < 2 and "to replay" not in done.stdout


def test_marks_differ_in_more_than_colour(show):
    tab = show(page_of("assignment5", NO_REOPEN))
    outline = "e => getComputedStyle(e).strokeWidth + getComputedStyle(e).strokeDasharray"
    marks = (".open:not(.current)", ".closed", ".current")
    bodies = (tab.locator(f".side .node{mark} .body").first for mark in marks)
    assert len({body.evaluate(outline) for body in bodies}) == 3


def test_ggs_shows_the_students_own_pointers(show):
    tab = show(page_of("assignment2", edited("ggs", "graph.get(child, [])", "[]")))
    tab.click("#tests button[data-case=nilsson]")
    assert table(tab, 0, "OPEN")[0] == ["n4", "4", "n6"]
    assert table(tab, 1, "OPEN")[0] == ["n4", "3", "5", "5", "n2"]


def test_boards(show):
    tab = show(page_of("assignment1", edited("backtrack", "> bound", ">= bound")))
    tab.select_option("#case", "four-queens")
    tab.click("#last")
    tab.click("[data-view=board]")
    squares = tab.locator(".side").nth(1).locator(".node g text").all_text_contents()
    assert [n % 4 + 1 for n, mark in enumerate(squares) if mark] == [2, 4, 1, 3]

    tab = show(page_of("assignment5", edited("astar", " + problem.h(state)", "")))
    tab.select_option("#case", "puzzle")
    tab.click("#first")
    tiles = tab.locator(".node.current").first.locator("g text").all_text_contents()
    assert "".join(tile or "0" for tile in tiles) == "283164705"
    tab.select_option("#case", "maze")
    assert tab.locator(".side").first.locator(".wall").count() == 3
    assert "one of several right ones" in tab.inner_text("#remark")


def test_only_the_staffs_page_holds_hidden_cases(show):
    name, source = "assignment3", edited("bfs", "popleft()", "pop()")
    hidden = [case for case in grader_for(name).key.cases if case.hidden]
    graphs = [case.problem for case in hidden if isinstance(case.problem, Graph)]
    secrets = {state for graph in graphs for state in graph.states() if isinstance(state, str)}
    secrets = {state for state in secrets if re.fullmatch(r"[A-Z]\d", state)}

    def leaked(html):  # SVG paths have words such as "M4,20" too
        return secrets & set(re.findall(r"(?<![\w.+-])[A-Z]\d(?![\w,])", html))

    staff = page_of(name, source, staff=True)  # first, so that its replays are remembered
    student = page_of(name, source)
    assert len(leaked(staff)) > 20
    assert leaked(student) == set()
    assert not any("hidden" in case for case in visit_every_case(show(student)))
    assert "hidden-1" in visit_every_case(show(staff))


def test_pages_without_a_replay(show):
    tab = show(page_of("assignment3", reference_source("bfs")))
    assert tab.inner_text("#score").split() == ["100", "/", "100"]
    assert tab.locator("#replay, .finding, .fail").count() == 0
    assert "Hand in this file" in tab.inner_text("#advice")
    tab = show(page_of("assignment3", "def bfs(:\n"))
    assert re.search(r"line 1.*\n *def bfs\(:", tab.inner_text(".finding"))
    assert "run again: grade assignment3" in tab.inner_text("#advice")
    tab = show(page_of("assignment3", grader_for("assignment3").assignment.skeleton()))
    assert "Read the handout, assignment3.md" in tab.inner_text("#advice")
    grader = grader_for("assignment3")
    for status, score in (("missing", "0 / 100"), ("grader_error", "No score")):
        tab = show(page(grader.assignment, grader.key, grader.unsubmitted(status, HOSTILE)))
        assert (tab.inner_text("#score").strip(), tab.inner_text(".finding")) == (score, HOSTILE)


@pytest.mark.parametrize(
    "ending",
    ["raise ValueError(TEXT)", "return [TEXT, (TEXT,), '\\ud800'], float('nan')", "return [TEXT]"],
)
def test_student_text_stays_text(show, ending):
    source = f"TEXT = {HOSTILE!r}\ndef bfs(problem, trace):\n print(TEXT)\n {ending} # {HOSTILE}"
    tab = show(page_of("assignment3", source))
    assert len(visit_every_case(tab)) > 5
    assert HOSTILE in tab.text_content("details.card pre")
    assert "onerror" in tab.inner_text(".action >> nth=0")


def test_forged_runs_stay_text_and_small(show):
    grader = grader_for("assignment2")
    result = grade_source("assignment2", "def ggs(problem, priority, trace): pass")
    labels = [HOSTILE, "__proto__", '"]', "s", *(f"{n:0300}" for n in range(2000))]
    tables = {"OPEN": labels, HOSTILE: labels, "parent": ["s->n1", "n1->s", f"n3->{HOSTILE}"]}
    shots = [Snapshot(after, tables) for after in (0, 1, 2, 3, 4, 5, -5, 10**9)]
    forged = {
        name: replace(run, order=labels, tables=shots, data={"forged": True})
        for name, run in result.runs.items()
    }
    html = page(grader.assignment, grader.key, replace(result, runs=forged))
    assert len(html) < 3_000_000
    tab = show(html)
    assert {"nilsson", "puzzle"} <= set(visit_every_case(tab))
    tab.select_option("#case", "nilsson")
    tab.evaluate("go(0)")
    assert tab.inner_text(".action >> nth=0") == f"Expands {HOSTILE}."


def test_a_heuristic_is_shown_on_its_board(show):
    tab = show(page_of("assignment5", edited("astar", "tile != 0 and ", "")))
    tab.select_option("#case", "misplaced-textbook")
    said = [f"For 1032, misplaced gives {count}." for count in (2, 1)]
    assert tab.locator(".action").all_inner_texts() == said
    assert tab.inner_text("#legend").count("misplaced tile") == 1


@pytest.mark.lengthy
@pytest.mark.parametrize("name", Course(ROOT).assignments())
def test_every_public_case_can_be_replayed(show, name):
    assignment = Course(ROOT).assignment(name)
    key = key_for(assignment)
    for case in (case for case in key.cases if not case.hidden):
        tab = show(lecture_page(assignment, key, case, case.true_run()))
        assert visit_every_case(tab) == [case.name]
        assert tab.inner_text("#position") == "The end"


def test_the_commands_write_pages(show, tmp_path):
    (tmp_path / "assignment5.py").write_text(NO_REOPEN, encoding="utf-8")
    assert run_grade("assignment5", "--html", "mine.html", cwd=tmp_path).returncode == 1
    assert show((tmp_path / "mine.html").read_text(encoding="utf-8")).locator(".side").count() == 2
    run_grade("trace", "assignment5", "romania", "--html", "new/lecture.html", cwd=tmp_path)
    tab = show((tmp_path / "new/lecture.html").read_text(encoding="utf-8"))
    assert marked(tab, 0, "current") == {"Arad"}
    tab.keyboard.press("ArrowRight")
    assert table(tab, 0, "OPEN")[0] == ["Sibiu", "140", "253", "393", "Arad"]


@pytest.mark.parametrize("seed", range(15))
def test_any_graph_is_drawn_whole(seed):
    """With loops, two-way and parallel edges, a second component and a node on its own."""
    graph = draw.random_graph(Random(seed), two_way=0.4, loops=2)
    edges = [*graph.edges, (*graph.edges[0][:2], 99), ("x", "y", 1)]
    drawing = drawing_of({"problem": Graph(edges, graph.start, ["alone"])}, (540, 420))
    labels = [node.label for node in drawing.nodes]
    assert set(labels) == {*graph.states(), "x", "y", "alone"}
    drawn = []
    for arrow in (arrow for arrow in drawing.arrows if arrow.source is not None):
        ends = labels[arrow.source], labels[arrow.target]
        drawn += [(*way, int(arrow.cost)) for way in [ends, ends[::-1]][: 1 + arrow.both_ways]]
    assert sorted(drawn) == sorted(edges)
    assert all(abs(a.box.centre - b.box.centre) > 34 for a, b in combinations(drawing.nodes, 2))
