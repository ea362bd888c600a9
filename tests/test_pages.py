"""The pages in Chromium and in Firefox: by keyboard, on a phone and a projector, in both themes."""

import os
import shutil
from importlib.resources import files

import pytest
from browsers import Chromium, Firefox
from support import grade_source, grader_for, reference_source

from grader.report.html import lecture_page, page

pytestmark = pytest.mark.lengthy
PHONE, LAPTOP, PROJECTOR = (390, 800), (1366, 768), (1920, 1080)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("pages"), {}
    astar = reference_source("astar")
    for name, source in {
        "wrong": astar.replace("elif m in closed and", "elif False and"),
        "right": astar,
        "broken": "def astar(:",
    }.items():
        grader = grader_for("assignment5")
        texts[name] = page(grader.assignment, grader.key, grade_source("assignment5", source))
    for name in ("romania", "puzzle"):
        case = grader.key.public_case(name)
        texts[name] = lecture_page(grader.assignment, grader.key, case, case.true_run())
    for name, text in texts.items():
        (folder / f"{name}.html").write_text(text, encoding="utf-8")
    return {name: folder / f"{name}.html" for name in texts}


@pytest.fixture(
    scope="module", params=["chromium light", "chromium dark", "firefox light", "firefox dark"]
)
def tab(request, tmp_path_factory):
    name, theme = request.param.split()
    if name == "chromium":
        tab = Chromium(request.getfixturevalue("browser"), theme)
    elif program := shutil.which("firefox-esr") or shutil.which("firefox"):
        tab = Firefox(program, tmp_path_factory.mktemp("profile"), theme)
    else:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)("needs firefox")
    tab.theme = theme
    yield tab
    tab.close()


def test_a_projector_a_phone_and_a_keyboard(tab, pages):
    """One test, since a browser is slow to start."""
    keyboard(tab, pages["wrong"])
    projector(tab, pages["puzzle"])
    for name in ("wrong", "romania", "puzzle"):
        phone(tab, pages[name])
    for file in pages.values():
        accessibility(tab, file)


def keyboard(tab, file):
    def after(*keys):
        for key in keys:
            tab.press(key)
        return tab.run("byId('position').value")

    tab.open(file, *LAPTOP)
    assert after() == "Step 4 of 8"
    assert (after("ArrowLeft"), after("Home"), after("End")) == (
        "Step 3 of 8",
        "Step 1 of 8",
        "The end",
    )
    assert (after("D"), after("Home", "d")) == ("Step 4 of 8", "Step 4 of 8")
    tab.run("byId('play').focus()")
    assert after("Tab", *["Enter"] * 7) == "The end"
    assert tab.run("document.activeElement.id") == "next"
    assert after("p") == "Step 1 of 8"
    moved = "done => setInterval(() => position > 0 && done(byId('play').textContent), 50)"
    assert tab.run(f"new Promise({moved})") == "Pause"
    after("p")
    assert tab.run("byId('play').textContent") == "Play"
    width = "document.querySelector('.stage svg').getBoundingClientRect().width"
    before = tab.run(width)
    after("+", "+")
    assert tab.run(width) > 1.5 * before
    assert tab.run("(it => it.scrollWidth > it.clientWidth)(document.querySelector('.stage'))")


def projector(tab, file):
    tab.open(file, *PROJECTOR)
    tab.press("End")
    box = "document.querySelector('.stage svg').getBoundingClientRect().height"
    assert tab.run(box) > 0.6 * PROJECTOR[1]
    assert tab.run("document.documentElement.scrollHeight") <= PROJECTOR[1]
    paper = tab.run("getComputedStyle(document.body).backgroundColor")
    assert (int(paper[4:].split(",")[0]) < 100) == (tab.theme == "dark")


def phone(tab, file):
    tab.open(file, *PHONE)
    for case in ("", "romania"):
        tab.run(f"choose('{case}')")
        assert tab.run("document.documentElement.scrollWidth") <= PHONE[0]
        size = "parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a"
        sizes = tab.run(f"[...document.querySelectorAll('.stage text')].map(it => {size})")
        assert min(sizes) >= 11
    lines = "(range => (range.selectNodeContents(it), range.getClientRects().length))(new Range())"
    names = "[...document.querySelectorAll('#tests button, #tests td:nth-child(2)')]"
    assert max(tab.run(f"{names}.map(it => {lines})"), default=1) == 1


def accessibility(tab, file):
    axe = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
    tab.open(file, *LAPTOP)
    tab.run(f"(() => {{ {axe}\n }})()")
    found = tab.run(
        "axe.run().then(it => [it.passes.length, "
        "it.violations.map(v => [v.impact, v.id, v.nodes[0].html.slice(0, 200)])])"
    )
    assert found[0] > 5
    assert [it for it in found[1] if it[0] in ("serious", "critical")] == []
