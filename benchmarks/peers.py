"""assignment3 as check50 and Otter would set it: the same cases, one test for each."""

import json
import subprocess
import venv
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.keys.cache import key_for

# Shared by both peers. It runs the submission in the grader's own process, as they usually do.
HARNESS = """
def agrees(bfs, case):
    order, tables = [], []

    class Problem:
        start = case["start"]
        is_goal = staticmethod(lambda state: state in case["goals"])

        def successors(self, state):
            order.append(state)
            assert len(order) < 2000
            return [tuple(edge) for edge in case["edges"].get(state, [])]

    def state(entry):
        if isinstance(entry, (tuple, list)):
            return state(entry[0] if isinstance(entry, tuple) else entry[-1])
        return getattr(entry, "state", entry)

    def trace(*given):
        tables.append([sorted(map(state, getattr(table, "queue", table))) for table in given])

    result = bfs(Problem(), trace)
    result = result and [list(result[0]), result[1]]
    return [order, case["expected"][1] and tables, result] == case["expected"]
"""


def install(folder: Path, *packages: str) -> Path:
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [str(folder / "bin" / "pip"), "install", "--quiet"]
    subprocess.run([*pip, *packages], check=True, stderr=subprocess.DEVNULL)
    return folder / "bin"


def plain_cases() -> list[dict[str, Any]]:
    """Each case as a table of the edges that a right search uses."""
    cases = []
    for case in key_for(Course(Path()).assignment("assignment3")).cases:
        problem, run = case.problem, next(iter(case.expected.values()))
        assert problem
        label, states, edges = problem.label, {problem.label(problem.start): problem.start}, {}
        for name in run.order:
            successors = problem.successors(states[name])
            states |= {label(state): state for _, state, _ in successors}
            edges[name] = [(action, label(state), cost) for action, state, cost in successors]
        tables = [[sorted(table) for table in shot.tables.values()] for shot in run.tables]
        result = run.result and [[label(state) for state in run.result[0]], run.result[1]]
        goals = [name for name, state in states.items() if problem.is_goal(state)]
        expected = [run.order, tables, result]
        cases.append(
            {"start": label(problem.start), "goals": goals, "edges": edges, "expected": expected}
        )
    return cases


def check50_command(programs: Path, folder: Path) -> list[str]:
    folder.mkdir()
    (folder / ".cs50.yaml").write_text("check50: true\n", encoding="utf-8")
    checks = "".join(
        f'\n@check50.check()\ndef case_{n}():\n    """case {n}"""\n'
        f'    if not agrees(check50.py.import_("assignment3.py").bfs, {case!r}):\n'
        '        raise check50.Failure("differs")\n'
        for n, case in enumerate(plain_cases())
    )
    source = f"import check50\nimport check50.py\n{HARNESS}{checks}"
    (folder / "__init__.py").write_text(source, encoding="utf-8")
    return [str(programs / "check50"), "--dev", str(folder), "-o", "json"]


def otter_command(programs: Path, folder: Path) -> list[str]:
    (folder / "tests").mkdir(parents=True)
    for n, case in enumerate(plain_cases()):
        source = (
            f'from otter.test_files import test_case\nOK_FORMAT = False\nname = "case{n}"\n'
            f"{HARNESS}\n@test_case(points=1)\n"
            f"def test_case_{n}(bfs):\n    assert agrees(bfs, {case!r})\n"
        )
        (folder / "tests" / f"case{n}.py").write_text(source, encoding="utf-8")
    (folder / "otter_config.json").write_text(json.dumps({}), encoding="utf-8")
    otter = str(programs / "otter")
    subprocess.run([otter, "generate"], cwd=folder, check=True, capture_output=True)
    return [otter, "run", "-a", str(folder / "autograder.zip"), "--no-logo", "assignment3.py"]
