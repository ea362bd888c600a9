"""Worksheets: their answers, checked from the printed page alone, and how they print."""

import os
import re

import pytest
from click.testing import CliRunner
from support import ROOT, run_grade

from grader.cli import cli
from grader.course.course import Course
from grader.errors import KitError
from grader.exercises.worksheets.making import Maker, choose_sheet

SHEETS = [
    *[(1, "backtrack1"), (2, "ggs"), (3, "bfs"), (4, "dfs"), (5, "astar"), (6, "ucs"), (6, "dls")],
    *[(7, "ida_star"), (7, "greedy"), (7, "improved_astar"), (10, "alphabeta")],
]
# Whatever touches, by the boxes and curves that the browser really drew.
COLLISIONS = """() => [...document.querySelectorAll("article")].flatMap(article => {
    const all = selector => [...article.querySelectorAll(selector)];
    const box = it => it.getBoundingClientRect();
    const outline = it => Array.from({length: it.getTotalLength()}, (_, n) =>
        it.getPointAtLength(n).matrixTransform(it.getScreenCTM()));
    const holds = ({left, right, top, bottom}) => ({x, y}) =>
        left < x && x < right && top < y && y < bottom;
    const meet = (a, b) => a.left < b.right && b.left < a.right
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const lines = all(".edge, .body, .goal").flatMap(outline), labels = all("svg text");
    const inside = (label, node) => node.isPointInFill(
        new DOMPoint(box(label).x, box(label).y).matrixTransform(node.getScreenCTM().inverse()));
    // A line of text has blank space above and below its letters.
    const ink = it => ({...box(it).toJSON(), top: box(it).top + 2, bottom: box(it).bottom - 2});
    const touching = labels.filter(label =>
        lines.some(holds(label.matches(".cost") ? box(label) : ink(label)))
        || labels.some(other => other !== label && meet(ink(label), ink(other)))
        || label.matches(".cost") && all(".body").some(node => inside(label, node)));
    const overflow = article.scrollHeight > article.clientHeight + 1
        || article.scrollWidth > article.clientWidth + 1;
    return [...touching.map(label => label.outerHTML), ...overflow ? ["overflow"] : []];
})"""
# Each page as a reader sees it. A cost belongs to the edge that is nearest to it.
READ = """() => [...document.querySelectorAll("article")].map(article => {
    const all = selector => [...article.querySelectorAll(selector)];
    const centre = it => ({x: it.getCTM().e, y: it.getCTM().f});
    const at = (edge, n) => edge.getPointAtLength(n).matrixTransform(edge.getCTM());
    const far = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const nearest = (items, by) => items.reduce((a, b) => by(a) <= by(b) ? a : b);
    const nodeAt = p => nearest(all(".node"), it => far(centre(it), p))
        .querySelector("text").textContent;
    const costs = new Map(all(".cost").map(label => [nearest(all(".edge"), edge => Math.min(
        ...Array.from({length: edge.getTotalLength() / 3}, (_, n) =>
            far(at(edge, 3 * n), centre(label))))), +label.textContent]));
    const edges = all(".edge").map(edge =>
        [nodeAt(at(edge, 0)), nodeAt(at(edge, edge.getTotalLength())), costs.get(edge) ?? 1]);
    return {
        edges: edges.filter(([source, target]) => source !== target),
        notes: Object.fromEntries(all(".node").map(node =>
            [...node.querySelectorAll("text"), null].slice(0, 2).map(it => it?.textContent))),
        rows: all(".answer tr").slice(1).map(row => [...row.cells].map(cell => cell.textContent)),
        text: article.innerText,
    };
})"""


def write(folder, number, *options):
    """The paths of the sheets and of the key."""
    arguments = ["worksheet", f"assignment{number}", "--out", folder, *options]
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return next(folder.glob("*-sheet.html")), next(folder.glob("*-key.html"))


@pytest.fixture(scope="module")
def tab(browser):
    tab = browser.new_page()
    tab.emulate_media(media="print")
    return tab


def read(tab, file):
    tab.goto(file.as_uri())
    return tab.evaluate(READ)


def check_printing(tab, files, pages):
    for file in files:
        tab.goto(file.as_uri())
        assert tab.evaluate(COLLISIONS) == []
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == pages


@pytest.mark.parametrize(("number", "function"), SHEETS)
def test_a_sheet_prints_cleanly_on_one_page(tab, tmp_path, number, function):
    check_printing(tab, write(tmp_path, number, "--function", function, "--count", 2), 2)


@pytest.mark.slow
@pytest.mark.parametrize(("number", "function"), SHEETS)
def test_twenty_seeds_print_cleanly(tab, tmp_path, number, function):
    for seed in range(20):
        options = "--function", function, "--seed", seed
        check_printing(tab, write(tmp_path / str(seed), number, *options), 1)


def test_the_collision_check_can_fail(tab, tmp_path):
    tab.goto(write(tmp_path, 5)[0].as_uri())
    tab.add_style_tag(content=".picture .cost { font-size: 30px }")
    assert tab.evaluate(COLLISIONS)


def test_a_star_worked_by_hand_from_the_sheet_gives_the_key(tab, tmp_path):
    sheets, keys = (read(tab, file) for file in write(tmp_path, 5, "--count", 4))
    assert len({str(sheet["edges"]) for sheet in sheets}) == 4
    for sheet, key in zip(sheets, keys, strict=True):
        assert (len(sheet["notes"]), len(sheet["edges"])) == (7, 10)
        assert not any(cell for row in sheet["rows"] for cell in row[1:])
        h = {node: int(note[2:]) for node, note in sheet["notes"].items()}
        g, waiting, order = {"S": 0}, {"S"}, []
        for _, shown, _, expands in key["rows"]:
            assert set(shown.split()) == {f"{n}({g[n] + h[n]})" for n in waiting}
            (node,) = [n for n in waiting if g[n] + h[n] == min(g[m] + h[m] for m in waiting)]
            assert expands == ("-" if node == "G" else node)
            order.append(node)
            waiting.remove(node)
            for source, target, cost in sheet["edges"]:
                if source == node and g[node] + cost < g.get(target, 999):
                    g[target] = g[node] + cost
                    waiting.add(target)
        assert (order[-1], len(order), len(set(order))) == ("G", 9, 7)  # two reopenings
        assert re.search(rf"its cost: S .* G, cost {g['G']}\n", key["text"])
        assert "A node in CLOSED is never reopened" in key["text"]


def test_alpha_beta_worked_by_hand_from_the_sheet_gives_the_key(tab, tmp_path):
    def search(sheet, node, alpha, beta, seen):
        if (kind := sheet["notes"][node]).isdigit():
            seen["leaves"].append(node)
            return int(kind)
        *_, last = children = sorted(b for a, b, _ in sheet["edges"] if a == node)
        for child in children:
            value = search(sheet, child, alpha, beta, seen)
            alpha, beta = (max(alpha, value), beta) if kind == "MAX" else (alpha, min(beta, value))
            if alpha >= beta:
                seen[kind] += [node] * (child != last)
                break
        return alpha if kind == "MAX" else beta

    sheets, keys = (read(tab, file) for file in write(tmp_path, 10, "--count", 5))
    for sheet, key in zip(sheets, keys, strict=True):
        seen = {"leaves": [], "MIN": [], "MAX": []}
        assert f"move: value {search(sheet, 'A', -99, 99, seen)}," in key["text"]
        assert [row[1].split() for row in key["rows"]] == list(seen.values())


@pytest.mark.parametrize(("switch", "last"), [("generation", "[A-H]"), ("selection", "-")])
def test_rules_and_key_follow_the_course(tab, tmp_path, switch, last):
    toml = f'version = 1\n[conventions]\ngoal_test = "{switch}"\n'
    (tmp_path / "course.toml").write_text(toml, encoding="utf-8")
    for number in (3, 4):
        files = write(tmp_path / str(number), number, "--course", tmp_path)
        (sheet,), (key,) = (read(tab, file) for file in files)
        assert ("as soon as G is generated" in sheet["text"]) == (switch == "generation")
        assert re.fullmatch(last, key["rows"][-1][-1])


def test_the_keys_wrong_rows_could_be_written_on_paper():
    assignment = Course(ROOT).assignment("assignment5")
    exercise = Maker(assignment, choose_sheet(assignment, None), "midterm").make("1")
    rows = {it.title: it.first_wrong for it in exercise.mistakes}
    assert re.fullmatch(r"\d: CLOSED [A-Z ]+", rows["A reopened node stays in CLOSED"])
    assert not any(re.search(r"Expands \w \w", row) for row in rows.values())


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    def made(folder, seed):
        options = "--out", folder, "--seed", seed, "--count", 3
        env = os.environ | {"PYTHONHASHSEED": folder}
        run_grade("worksheet", "assignment5", *options, cwd=tmp_path, env=env, check=True)
        return [file.read_bytes() for file in sorted((tmp_path / folder).iterdir())]

    assert made("1", "exam") == made("2", "exam") != made("3", "resit")


def test_a_student_keeps_their_sheet_when_the_roster_changes(tab, tmp_path):
    def sheets(folder, *rows):
        (tmp_path / "roster.csv").write_text("\n".join(["id,name", *rows]), encoding="utf-8")
        return read(tab, write(tmp_path / folder, 3, "--roster", tmp_path / "roster.csv")[0])

    first, second = sheets("a", "007,<b>Student</b> One", "008,学生甲")
    assert "<b>Student</b> One, 007" in first["text"] and "学生甲, 008" in second["text"]
    assert first["edges"] != second["edges"]
    assert sheets("b", "008,学生甲")[0]["edges"] == second["edges"]


def test_a_printed_key_is_not_replaced_by_accident(tmp_path):
    before = write(tmp_path, 3)[1].read_bytes()
    with pytest.raises(KitError, match="holds other sheets"):
        write(tmp_path, 3, "--seed", "other")
    assert write(tmp_path, 3)[1].read_bytes() == before
    assert write(tmp_path, 3, "--seed", "other", "--force")[1].read_bytes() != before


def test_an_unknown_function_is_named(tmp_path):
    with pytest.raises(KitError, match="no worksheet for ids; it has ucs, dls"):
        write(tmp_path, 6, "--function", "ids")
