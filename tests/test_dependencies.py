"""Students need no compiler. This asks the package index, so it is slow."""

import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from grader.release import dependencies

PLATFORMS = {
    "win_amd64": "win32",
    "win_arm64": "win32",
    "macosx_11_0_arm64": "darwin",
    "macosx_11_0_x86_64": "darwin",
    "manylinux2014_x86_64": "linux",
    "manylinux2014_aarch64": "linux",
}


@pytest.mark.slow
@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_library_that_students_get_has_a_wheel(tmp_path, platform, python):
    students, _ = dependencies.split(dependencies.declared()[1])
    # pip would judge the markers by this machine.
    wanted = [
        f"{it.name}{it.specifier}"
        for it in map(Requirement, students)
        if not it.marker or it.marker.evaluate({"sys_platform": PLATFORMS[platform]})
    ]
    options = [f"--platform={platform}", f"--python-version={python}", f"--dest={tmp_path}"]
    command = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", *options, *wanted]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
