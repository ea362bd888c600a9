"""Gradescope starts the grader as root, in a container whose kernel may offer no sandbox."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

NOBODY = 65534
_CAN_WORK = "import os, sys, grader; os.listdir(sys.argv[1])"


def give_up_root(submission: Path, secrets: Sequence[Path]) -> bool:
    """Closes `secrets` to other users and becomes one, if such a user can run this Python.

    Open files stay open. Linux also shuts the memory and descriptors of a process that has changed
    its user to the processes that it starts.
    """
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    trial = [sys.executable, "-I", "-c", _CAN_WORK, str(submission.resolve())]
    try:
        subprocess.run(trial, user=NOBODY, group=NOBODY, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    for secret in secrets:
        secret.chmod(0o700)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    return True
