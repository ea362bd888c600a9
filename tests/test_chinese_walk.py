"""With Chinese chosen, no command or page shows an English sentence, and no result changes."""

import re

import pytest
from as_files import solutions
from batch_support import write
from support import ROOT, grader_for, run_grade, wrong_solutions

from grader import messages
from grader.cli import cli
from grader.course.course import Course
from grader.grading.pipeline import Grader
from grader.platforms.feedback import markdown
from grader.report.html import page
from grader.report.terminal import print_feedback

pytestmark = pytest.mark.lengthy

NAMES = list(Course(ROOT).folders())
# Names and formulas are Latin too, but none is one of these words with another word beside it.
SMALL = "the|an|is|are|was|of|to|and|or|not|no|in|on|at|it|its|for|with|from|by|your|you|has|than"
ENGLISH = re.compile(
    rf"(?<![\w-])(?:(?:{SMALL}) [a-z]{{2,}}|[a-z]{{2,}} (?:{SMALL}))(?![\w-])", re.I
)
# What Python says of an error stays as Python said it, so that the student can look it up.
QUOTED = re.compile(r"`[^`\n]*`|\w+(Error|Exception|Iteration)\b.*")


def english_in(text, source=""):
    for line in sorted({it.strip() for it in source.splitlines()}, key=len, reverse=True):
        if ENGLISH.search(line):
            text = text.replace(line, "")
    return [line.strip() for line in text.splitlines() if ENGLISH.search(QUOTED.sub("", line))]


def text_of(browser, html):
    tab = browser.new_page()
    tab.set_content(html)
    text = tab.evaluate(
        """() => {
          document.querySelectorAll("details").forEach(it => it.open = true);
          const named = [...document.querySelectorAll("[title], [aria-label]")];
          const labels = named.map(it => `${it.title || ""}\\n${it.ariaLabel || ""}`);
          return [document.title, document.body.innerText, ...labels].join("\\n");
        }"""
    )
    tab.close()
    return text


def test_english_would_be_noticed():
    assert english_in("第 1 步\nThe goal is expanded\nOPEN A B") == ["The goal is expanded"]


def samples(name, every):
    yield grader_for(name).assignment.skeleton()
    if name == "assignment11":  # it has no corpus
        yield from [it for _, _, it in solutions(name) if "Carried" not in it][:: every // 3 + 1]
    elif name != "cs188":
        corpus = "second" if int(name.removeprefix("assignment")) <= 5 else "fourth"
        yield from [source for _, source in wrong_solutions(corpus, name)][::every]
    yield "def ("


@pytest.mark.parametrize("every", [12, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", NAMES)
def test_feedback(browser, capsys, monkeypatch, tmp_path, name, every):
    monkeypatch.setenv("COLUMNS", "2000")
    assignment, key, found = grader_for(name).assignment, grader_for(name).key, []
    for source in list(samples(name, every)):
        file = write(tmp_path / f"{assignment.stem}.py", source)
        english = Grader(assignment, key).grade(file).document
        messages.use_language("zh", is_chosen=False)
        try:
            result = Grader(assignment, key).grade(file)
            assert messages.for_programs(result.document) == english
            print_feedback(assignment, key, result)
            shown = [capsys.readouterr().out, text_of(browser, page(assignment, key, result))]
            found += english_in(
                "\n".join([*shown, markdown(result.document)]).replace("\n```", ""), source
            )
        finally:
            messages.use_language("en")
    assert not set(found)


def test_commands(browser, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADE_LANG", "zh")
    monkeypatch.setenv("COLUMNS", "2000")
    examples = ROOT / "examples" / "class"
    walk = [
        *(f"{it} --help" for it in ["", "assignment3", *cli.list_commands(None), "ci github"]),
        *("list", "lisst", "start", "start assignment3", "start assignment3", "list --nothing"),
        *("assignment3 nowhere.py", "assignment3 --html a.html", "release students assignment3"),
        *(f"trace {it}" for it in NAMES),
        *(f"worksheet assignment{n} --out sheets{n}" for n in (1, 2, 3, 4, 5, 6, 7, 10)),
        *("trace assignment5 reopening --html b.html", "practice assignment3 tree", "new mine"),
        *("verify mine", "trace assignment5 nowhere"),
    ]
    batch = ["batch", "assignment3", examples / "submissions", "--roster", examples / "roster.csv"]
    found = []
    for words in [*map(str.split, walk), [*batch, "--out", "marks"]]:
        done = run_grade(*words, cwd=tmp_path, input="X\n?\n")
        assert "Traceback" not in done.stderr
        found += english_in(done.stdout + done.stderr)
    pages = [
        *tmp_path.glob("*.html"),
        *tmp_path.glob("sheets*/*.html"),
        tmp_path / "marks/index.html",
    ]
    assert len(pages) > 10
    for file in pages:
        found += english_in(text_of(browser, file.read_text(encoding="utf-8")))
    for file in [*tmp_path.glob("marks/students/*/*.txt"), *tmp_path.glob("students/*.md")]:
        # A handout ends with a table of terms in both languages.
        prose = re.sub(r"(?s)```.*?```|\| 英文 \|.*", "", file.read_text(encoding="utf-8"))
        found += english_in(prose)
    assert not set(found)
