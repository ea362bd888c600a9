"""The browser gives the score and diagnoses that the command gives."""

import sys

import pytest
from as_files import solutions
from browsers import Chromium
from sites import Student, hosted
from support import ROOT, Course, diagnosed, grade_source, run_grade

NAMES = list(Course(ROOT).assignments())


def compare(browser, folder, name, step):
    built = run_grade("site", "www", name, cwd=folder)
    assert built.returncode == 0, built.stderr
    student, different, named = Student(Chromium(browser, "light")), [], []
    with hosted(folder / "www") as host:
        student.visit(f"{host.address}/{name}.html")
        for label, mistake, code in list(solutions(name))[::step]:
            got, wanted = student.ask("grade", code), grade_source(name, code).document
            assert "document" in got, (label, mistake, got)
            pair = [(it["score"], diagnosed(it)) for it in (got["document"], wanted)]
            different += [(label, mistake, *pair)] if pair[0] != pair[1] else []
            named += [mistake in diagnosed(wanted) if mistake else wanted["score"] == 100]
    student.tab.close()
    print(
        name,
        len(named),
        "compared,",
        sum(named),
        "as meant,",
        len(different),
        "differ",
        file=sys.stderr,
    )
    assert different == []
    assert sum(named) > 0.8 * len(named), "these files are not the solutions that they stand for"


@pytest.mark.lengthy
@pytest.mark.parametrize("name", ["assignment5", "assignment10"])
def test_a_sample(browser, tmp_path, name):
    compare(browser, tmp_path, name, 9)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_every_solution_and_misconception(browser, tmp_path, name):
    compare(browser, tmp_path, name, 1)
