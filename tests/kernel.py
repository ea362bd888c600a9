"""What this system can enforce. The kernel is asked: a broken sandbox must not skip its tests."""

import ctypes
import errno
import platform
import sys

import pytest

LANDLOCK_CREATE_RULESET, LANDLOCK_VERSION = 444, 1
PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 22, 2


def can_confine():
    is_supported = platform.machine() in ("x86_64", "aarch64") and sys.maxsize > 2**32
    if sys.platform != "linux" or not is_supported:
        return False
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.syscall(*map(ctypes.c_long, (LANDLOCK_CREATE_RULESET, 0, 0, LANDLOCK_VERSION))) < 1:
        return False
    # Given no filter, a kernel that takes filters complains of the address, and changes nothing.
    libc.prctl(*map(ctypes.c_long, (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0, 0, 0)))
    return ctypes.get_errno() == errno.EFAULT


confinable = pytest.mark.skipif(not can_confine(), reason="needs Landlock and seccomp")
