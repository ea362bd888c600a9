"""`grade trace`. Expected values are typed in from textbooks and course notes."""

import re

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, run_grade

from grader.cli import cli
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED
from grader.errors import KitError
from grader.exercises.edgelist import parse_inputs, read_text
from grader.model.table import Table
from grader.release.kit import released_kit
from grader.report.table import latex, markdown

REOPENING = """start: s
goal: G
s→A 6, s→B 3, s→C 1, C→B 1, B→A 1, A→G 8.
h: s 10, A 1, B 5, C 8, G 0.
"""
NILSSON = """start: s
goal: n4
s→n3 3, s→n6 3, s→n1 1, n3→n2 1, n2→n4 1, n2→n5 1, n6→n4 1, n6→n7 1, n1→n2 1
priority: h
h: s 1, n3 2, n2 3, n6 4, n1 5, n4 6, n5 7, n7 8
"""
TREE = "start: A\ngoal: none\n" + "\n".join(
    f"{'ABCDEFG'[(n - 1) // 2]} -> {'ABCDEFGHIJKLMNO'[n]}" for n in range(1, 15)
)


@pytest.fixture
def trace(tmp_path):
    """The table's columns by heading, and the result line. `source` is a case or a file's text."""

    def run(number, source, *options):
        if ":" in source:
            (tmp_path / "own.txt").write_text(source, encoding="utf-8")
            source = str(tmp_path / "own.txt")
        arguments = ["trace", f"assignment{number}", source, "--format", "markdown", *options]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        heading, _, *rows, _, last = result.stdout.splitlines()
        columns = zip(*(line[2:-2].split(" | ") for line in [heading, *rows]), strict=True)
        return {name: cells for name, *cells in columns}, last

    return run


@pytest.mark.parametrize("source", ["reopening", REOPENING])
def test_a_star_with_reopening(trace, source):
    columns, result = trace(5, source)
    assert columns["Expands"] == [*"sABACBA", "-"]
    assert [re.sub("[()]", "", it) for it in columns["OPEN (f)"][1:]] == [
        *("A7 B8 C9", "B8 C9 G14", "A5 C9 G14", "C9 G12", "B7 G12", "A4 G12", "G11")
    ]
    closed = [set(it.split()) for it in columns["CLOSED"][1:]]
    assert closed == [*map(set, ["s", "sA", "sB", "sAB", "sAC", "sBC", "sABC"])]
    assert result == "Result: s C B A G, cost 11. Expanded 7, generated 4."


@pytest.mark.parametrize("source", ["nilsson", NILSSON])
def test_ggs_redirects_pointers(trace, source):
    columns, result = trace(2, source)
    assert columns["Expands"] == ["s", "n3", "n2", "n6", "n1", "-"]
    changed = [set(it.split()) for it in columns["Changed pointers (g)"]]
    assert "n2->n3(4)" in changed[2] and "n4->n2(5)" in changed[3] and "n4->n6(4)" in changed[4]
    assert {"n2->n1(2)", "n4->n2(3)"} <= changed[5]
    assert result.startswith("Result: s n1 n2 n4, cost 3.")


def test_queens(trace):
    heads = [it[: it.index(")") + 1] for it in trace(1, "four-queens")[0]["DATALIST"]]
    assert ", ".join(heads) == "(), (1), (1 3), (1 4), (1 4 2), (2), (2 4), (2 4 1), (2 4 1 3)"
    columns, result = trace(1, "queens: 8\nbound: 8")
    assert len(columns["Pass"]) == 114 and "(1 5 8 6 3 7 2 4), by" in result


def test_bfs_and_dfs(trace):
    assert trace(3, "tree")[0]["Expands"] == [*"ABCDEFG"]
    assert trace(4, f"{TREE}\nbound: 9")[0]["Expands"] == [*"ABDHIEJKCFLMGNO"]
    assert "cost 6." in trace(3, "jugs: 4 3 2")[1]


def test_the_8_puzzle(trace):
    assert " ".join(trace(5, "puzzle")[0]["Expands (f)"]) == (
        "283164705(4) 283104765(4) 283014765(5) 203184765(5) 023184765(5) 123084765(5)"
    )
    assert trace(5, "puzzle")[1].endswith("cost 5. Expanded 6, generated 13.")
    assert trace(5, "puzzle", "--ties", "newer")[1].endswith("cost 5. Expanded 5, generated 11.")
    manhattan = "puzzle: 283164705 123804765"
    assert trace(5, manhattan)[1].endswith("cost 5. Expanded 5, generated 11.")
    assert trace(3, manhattan)[1].endswith("cost 5. Expanded 26.")
    columns, result = trace(5, "puzzle: 103724685 123804765 misplaced")
    assert " ".join(columns["Expands"]) == (
        "103724685 123704685 123074685 123784605 123784065 123084765 -"
    )
    assert result.endswith("cost 5. Expanded 6, generated 13.")


def test_romania(trace):
    columns, result = trace(5, "romania")
    firsts = " ".join(it.split()[0] for it in columns["OPEN (f)"])
    assert firsts == "Arad(366) Sibiu(393) Rimnicu(413) Fagaras(415) Pitesti(417) Bucharest(418)"
    assert "cost 418." in result
    assert "Arad Sibiu Fagaras Bucharest, cost 450." in trace(7, "greedy-romania")[1]
    assert "cost 278." in trace(6, "ucs-romania")[1]


@pytest.mark.parametrize(
    ("number", "function"),
    [
        *[(2, "ggs"), (5, "astar"), (6, "ucs"), (6, "tree_search"), (6, "bidirectional")],
        *[(7, "greedy"), (7, "local_best_first"), (7, "improved_astar")],
    ],
)
def test_ties(trace, number, function):
    text = "start: S\ngoal: G\nS A 1, S B 1, A C 5, B C 5, C G 9\nh: S 1, A 1, B 1, C 2\n"
    text += "priority: g+h" if function == "ggs" else ""
    for ties, first in (("older", "A"), ("newer", "B")):
        order = trace(number, text, "--function", function, "--ties", ties)[0]["Expands"]
        assert next(node for node in order if node in "AB") == first


def test_a_search_without_h_shows_none(trace):
    assert trace(6, REOPENING)[0]["OPEN (f)"][1] == "C(1) B(3) A(6)"


@pytest.mark.parametrize(
    ("number", "source", "options", "message"),
    [
        (5, "nonesuch", [], "no file and no public case"),
        (5, "hidden-1", [], "no file and no public case"),
        (3, "tree", ["--ties", "newer"], "bfs has no ties"),
        (5, REOPENING, ["--function", "manhattan"], "must be one of astar"),
        (4, REOPENING, [], "needs a line such as 'bound: "),
        (2, f"{REOPENING}priority: luck", [], "luck"),
        (9, REOPENING, [], "no function of assignment9 searches a graph"),
        (6, "start: A\ngoal:\nA -- B", ["--function", "tree_search"], "never ends"),
        (3, "puzzle: 123456780 213456780", [], "over 400 passes"),
        (5, "reopening", ["--html", "assignment5.py"], "would be overwritten"),
    ],
)
def test_refusals(trace, number, source, options, message):
    with pytest.raises(KitError, match=message):
        trace(number, source, *options)


def test_formats_keep_text_as_text():
    table = Table(["Pass", "OPEN_BACK"], [["1", r"a|b <i> 5% $x A->B \z"]])
    assert markdown(table, "*").splitlines() == [
        *(r"| Pass | OPEN\_BACK |", "|---|---|", r"| 1 | a\|b \<i> 5% \$x A->B \\z |", "", r"\*")
    ]
    assert latex(table, "#").splitlines() == [
        r"\begin{tabular}{rl}",
        r"Pass & OPEN\_BACK \\",
        r"\hline",
        r"1 & a\textbar{}b \textless{}i\textgreater{} 5\% \$x A$\to$B \textbackslash{}z \\",
        *(r"\end{tabular}", "", r"\#"),
    ]


def test_the_students_copy_shows_public_cases_only(tmp_path):
    files = released_kit(Course(ROOT), [Course(ROOT).assignment("assignment5")], PRACTICE_SEED)
    for name, data in (files | {"own.txt": REOPENING.encode()}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    shown = run_grade("trace", "assignment5", "reopening", "--html", "run.html", cwd=tmp_path)
    assert re.search(r"4 +A\(5\) C\(9\) G\(14\) +s B +A", shown.stdout)
    assert (tmp_path / "run.html").exists()
    refused = run_grade("trace", "assignment5", "own.txt", cwd=tmp_path)
    assert refused.returncode == 2 and "only the staff's kit" in refused.stderr
    refused = run_grade("worksheet", "assignment5", "--out", "out", cwd=tmp_path)
    assert refused.returncode == 2 and "has no worksheets" in refused.stderr


def test_the_manuals_example(trace):
    manual = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
    example = re.search(r"```text\n(# reopening.*?)```", manual, re.DOTALL)[1]
    assert trace(5, example)[1] in manual


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("A B", "an edge is"),
        ("A G -1", "a cost of 0 or more"),
        ("A G 1,5", "cannot read '5'"),
        ("A G nan", "an edge is|cannot read"),
        ("A - G 2", "cannot read"),
        ("A -> G 2x", "cannot read"),
        ("S A 7", "from S to A already"),
        ("h: Z 1", "no edge has the node 'Z'"),
        ("h: S 1, S 2", "S has a value already"),
        ("h: S", "h takes nodes and values"),
        ("start: A", "set already, in line 1"),
        ("dead end: Q", "no edge has the node 'Q'"),
        ("colour: red", "'colour' is no setting"),
        ("queens: 4", "one problem"),
    ],
)
def test_a_malformed_line_is_named(line, reason):
    with pytest.raises(KitError, match=f"g.txt, line 4: .*({reason}).*\n  {re.escape(line)}"):
        parse_inputs(f"start: S\ngoal: G\nS A 1, S G 2\n{line}\n", {}, "g.txt")


def test_nothing_is_guessed():
    with pytest.raises(KitError, match="gives no h for A"):
        parse_inputs("start: S\ngoal: G\nS A 1, A G 2\nh: S 1", {}, "g.txt")
    with pytest.raises(KitError, match="needs a line such as 'start: S'"):
        parse_inputs("S G 1", {}, "g.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = "# 从北京到上海的道路\r\nStart： 北京\r\nGOAL: 上海\r\n\r\n"
    text += "北京\t济南\t４\r\n济南，上海，2.5；\r\n"
    (tmp_path / "g.txt").write_bytes(text.encode(encoding))
    graph = parse_inputs(read_text(tmp_path / "g.txt"), {}, "g.txt")["problem"]
    assert graph.edges == [("北京", "济南", 4), ("济南", "上海", 2.5)]


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "g.txt").write_bytes(b"#" * 100_001)
    with pytest.raises(KitError, match="over 100 kB"):
        parse_inputs(read_text(tmp_path / "g.txt"), {}, "g.txt")


NAMES = st.sampled_from(["S", "h", "start", "n1", "7", "12", "Iași", "a_b", "B'"])
FORMS = ["{} {} {}", "{}->{} {}", "{} → {}, {}", "{},{},{}", " {}\t{}\t{} "]


@given(
    st.dictionaries(st.tuples(NAMES, NAMES), st.integers(0, 400), min_size=1),
    st.sampled_from(FORMS),
    st.sampled_from(["\n", "\r\n", ", ", " # a note: 1\n\n"]),
)
def test_a_written_graph_is_read_back(costs, form, between):
    edges = [(source, target, cost / 4) for (source, target), cost in costs.items()]
    text = between.join(form.format(*edge) for edge in edges)
    graph = parse_inputs(f"start: {edges[0][0]}\ngoal:\n{text}", {}, "g.txt")["problem"]
    assert (graph.edges, graph.start, graph.goals) == (edges, edges[0][0], [])


WORDS = ["A", "B", "3", "٣", "²", "1.5", "-", "->", "--", ",", " ", ":", "\n", "\0", "9" * 30]
KEYS = ["h:", "start:", "goal:", "bound:", "queens:", "puzzle:", "jugs:", "1230", "0"]


@given(st.text() | st.lists(st.sampled_from(WORDS + KEYS), max_size=12).map(" ".join))
def test_any_text_gives_a_problem_or_names_the_file(text):
    for before in ("", "bound: 2\n", "start: A\ngoal: B\nA B 1\n"):
        try:
            assert parse_inputs(before + text, {"bound": 1}, "g.txt")["bound"] >= 0
        except KitError as error:
            assert str(error).startswith("g.txt")
