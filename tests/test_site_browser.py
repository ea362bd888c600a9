"""A student at the site, in Chromium and Firefox."""

import csv
import json
import os
import shutil
from importlib.resources import files

import pytest
from browsers import Chromium, Firefox
from sites import EDITOR, Student, hosted
from support import ROOT, SECRET, diagnosed, grade_source, run_grade

pytestmark = pytest.mark.lengthy
RIGHT = (ROOT / "examples/bfs_right.py").read_text(encoding="utf-8")
WRONG = """def bfs(problem, trace):
    waiting, closed = [[problem.start]], []
    while waiting:
        trace([it[-1] for it in waiting], closed)
        path = waiting.pop()
        print("at", path[-1])
        if problem.is_goal(path[-1]):
            return path, len(path) - 1
        closed.append(path[-1])
        for _action, child, _cost in problem.successors(path[-1]):
            if child not in closed and all(child != it[-1] for it in waiting):
                waiting.append([*path, child])
"""
DOWNLOAD = """new Promise(done => {
  HTMLAnchorElement.prototype.click = function () {
    fetch(this.href).then(it => it.text()).then(text => done([this.download, text]));
  };
  document.querySelector('#download').click();
})"""


def on_one_case(statement):
    """A right solution, but for the cases whose start is ()."""
    return f"""{RIGHT}
right = bfs
def deeper(): return 1 + deeper()
def bfs(problem, trace):
    if problem.start == ():
        {statement}
    return right(problem, trace)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "course.toml").write_text("version = 1\n", encoding="utf-8")
    built = run_grade("site", "www/ai", "assignment3", cwd=folder)
    assert built.returncode == 0, built.stderr
    return folder / "www"


@pytest.fixture(params=["chromium", "firefox"])
def student(request, tmp_path_factory):
    if request.param == "chromium":
        tab = Chromium(request.getfixturevalue("browser"), "light")
    elif program := shutil.which("firefox-esr") or shutil.which("firefox"):
        tab = Firefox(program, tmp_path_factory.mktemp("profile"), "dark")
    else:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)("needs firefox")
    yield Student(tab)
    tab.close()


def test_from_the_first_page_to_the_gradebook(site, student, tmp_path):
    with hosted(site) as host:
        student.visit(f"{host.address}/ai/")
        assert student.text(".state") == "Not begun"
        student.visit(page := student.tab.run("document.querySelector('.card').href"))
        assert "NotImplementedError" in student.code()

        expected = grade_source("assignment3", WRONG).document
        assert student.grade(WRONG) == f"{expected['score']:g} / 100" != "100 / 100"
        assert student.text(".line-note") == "OPEN is used as a stack"
        assert student.grade(on_one_case("while True: pass")) == "96 / 100"  # as the command
        student.write(RIGHT)
        student.visit(page)
        assert student.code() == RIGHT
        assert student.grade() == "100 / 100"

        name, code = student.tab.run(DOWNLOAD)
        student.visit(f"{host.address}/ai/index.zh.html")
        assert "100" in student.text(".state")
        assert all(
            it.startswith((host.address, "blob:", "data:", "about:")) for it in student.tab.requests
        )
        assert page in student.tab.requests
    (tmp_path / "in/20260001").mkdir(parents=True)
    (tmp_path / "in/20260001" / name).write_text(code, encoding="utf-8")
    run_grade("batch", "assignment3", "in", "--out", "marks", "--seed", SECRET, cwd=tmp_path)
    with (tmp_path / "marks/gradebook.csv").open(encoding="utf-8-sig") as file:
        assert [float(it["score"]) for it in csv.DictReader(file)] == [100]


def test_a_runaway_costs_its_own_case(site, student):
    runaways = [
        "deeper()",
        "kept = [bytearray(10**8) for _ in range(30)]",
    ]
    # These two end the worker itself, which takes long, so each browser gets one.
    endless = "max(__import__('itertools').count())"
    overflowing = "sys.setrecursionlimit(10**6); f = functools.cache(lambda n: f(n + 1)); f(0)"
    is_firefox = isinstance(student.tab, Firefox)
    runaways += [endless if is_firefox else f"import functools, sys; {overflowing}"]
    with hosted(site) as host:
        student.visit(f"{host.address}/ai/assignment3.html")
        for code in map(on_one_case, runaways):
            got, wanted = (
                student.ask("grade", code)["document"],
                grade_source("assignment3", code).document,
            )
            assert 80 < wanted["score"] < 100
            assert (got["score"], diagnosed(got)) == (wanted["score"], diagnosed(wanted)), code


def test_the_playground_practice_files_and_no_network(site, student):
    with hosted(site) as host:
        student.visit(page := f"{host.address}/ai/assignment3.html", width=820)
        student.write(WRONG)
        student.click("#to-playground")
        typed = json.dumps("start: P\ngoal: R\nP -> Q 1\nQ -> R 1")
        student.tab.run(f"document.querySelector('#text').value = {typed}")
        student.click("#problem button")
        student.wait("document.querySelector('#said').textContent")
        assert student.text("#printed pre") == "[Problem]\nat P\nat Q\nat R\n", student.text(
            "#said"
        )

        student.click("#to-practice")
        student.wait("!document.querySelector('#check').hidden")
        axe = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
        student.tab.run(f"(() => {{ {axe}\n }})()")
        faults = "axe.run({iframes: false}).then(it => it.violations.map(v => v.nodes[0]))"
        assert student.tab.run(faults) == []
        assert student.tab.run("document.documentElement.scrollWidth") <= 820
        student.click("#check")
        student.wait("Object.keys(localStorage).some(it => it.endsWith(' practice'))")

        cells = [
            {
                "cell_type": "code",
                "metadata": {},
                "outputs": [],
                "execution_count": None,
                "source": RIGHT,
            }
        ]
        notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
        student.tab.run(f"""(() => {{
          const chosen = new DataTransfer(), input = document.querySelector('#file');
          chosen.items.add(new File([{json.dumps(notebook)}], '作业.ipynb'));
          input.files = chosen.files;
          input.dispatchEvent(new Event('change'));
        }})()""")
        student.wait(f"!{EDITOR}.getValue().includes('waiting.pop()')")
        assert student.code() == RIGHT
        student.click("#to-versions")
        student.click("#kept button")
        assert student.code() == WRONG
        student.wait("navigator.serviceWorker.controller")
    student.visit(page)
    assert student.grade(RIGHT) == "100 / 100"


def test_neither_a_second_tab_nor_a_new_release_loses_work(site, browser, tmp_path):
    shutil.copytree(site, tmp_path / "www")
    with hosted(tmp_path / "www") as host, browser.new_context() as context:
        first, second = context.new_page(), context.new_page()
        for tab in first, second:
            tab.goto(f"{host.address}/ai/assignment3.html")
        first.evaluate(f"{EDITOR}.setValue('# 第一')")
        second.get_by_text("# 第一").wait_for()
        second.locator(".CodeMirror").click()
        second.keyboard.type(" and more")
        first.get_by_text("# 第一 and more").wait_for()
        built = run_grade("site", "www/ai", "assignment3", "assignment4", cwd=tmp_path)
        assert built.returncode == 0, built.stderr
        first.reload()
        assert first.evaluate(f"{EDITOR}.getValue()") == "# 第一 and more"
