"""Gives up, for good, everything a submission has no need of. Runs in the student's process.

`grader.execution.policy.plan` does the thinking. The system calls are made directly, because each
binding takes longer to import than the whole interpreter takes to start.
"""

import os
import sys
from contextlib import suppress
from typing import Any

FILE_LIMIT_MB = 16
OPEN_FILES = 64
# Threads and numpy reserve far more than they touch. The grader watches what is really used.
ADDRESS_HEADROOM_MB = 1536
# Stands for the process's own id in the seccomp program, which is compiled before there is one.
OWN_PID = 0x7FED_CBA9

# From linux/landlock.h, linux/prctl.h and linux/capability.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = 2, 4, 8, 16, 32
MAKE_DIR, MAKE_FILE, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS = 1, 22, 38
CAPABILITY_VERSION, CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
# From winnt.h.
EXTENDED_LIMITS, KILL_ON_JOB_CLOSE = 9, 0x2000

READ = READ_FILE | READ_DIR
SCRATCH = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | REFER | TRUNCATE


def confine(policy: dict[str, Any], memory_mb: int) -> list[str]:
    """Confine this process, which must have one thread. Returns the protections that hold."""
    limited = _limit_resources(memory_mb)
    protections: list[str] = []
    if sys.platform == "linux":
        with suppress(ImportError, OSError):  # A Python built without ctypes, or statically.
            protections = _confine_linux(policy)
    # Forget what was seen beside `grader`, so that a checkout's `reference` is no such module.
    sys.path_importer_cache.pop(policy["path"][-1], None)
    return [*protections, "memory"] if limited else protections


def _limit_resources(memory_mb: int) -> bool:
    """Set each limit that the system accepts, and say whether memory is among them."""
    if sys.platform == "win32":
        with suppress(ImportError, OSError):
            _end_children_too()
        return False
    import resource

    def lower(limit: int, value: int) -> bool:
        with suppress(OSError, ValueError):
            hard = resource.getrlimit(limit)[1]
            value = value if hard == resource.RLIM_INFINITY else min(value, hard)
            resource.setrlimit(limit, (value, value))
            return True
        return False

    lower(resource.RLIMIT_CORE, 0)
    lower(resource.RLIMIT_FSIZE, FILE_LIMIT_MB << 20)
    lower(resource.RLIMIT_NOFILE, OPEN_FILES)
    limited = lower(resource.RLIMIT_AS, (memory_mb + ADDRESS_HEADROOM_MB) << 20)
    return limited and sys.platform == "linux"  # macOS may accept the limit and ignore it.


def _end_children_too() -> None:
    """Windows ends a job's processes when its last handle closes, and only this one holds it."""
    import ctypes

    kernel, handle = vars(ctypes)["windll"].kernel32, ctypes.c_void_p
    kernel.CreateJobObjectW.restype = handle
    job = handle(kernel.CreateJobObjectW(None, None))
    limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
    limits[4] = KILL_ON_JOB_CLOSE
    kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, handle(-1))  # this process


def _confine_linux(policy: dict[str, Any]) -> list[str]:
    import ctypes
    from struct import pack

    libc = ctypes.CDLL(None)

    def call(function: str, *arguments: int | bytes | None) -> int:
        words = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
        return int(getattr(libc, function)(*words))

    def drop_capabilities() -> None:
        # Root keeps the right to read, or it could not import from another user's environment.
        for kept in (CAP_DAC_READ_SEARCH, 0):
            sets = pack("6I", kept, kept, 0, 0, 0, 0)
            if call("capset", pack("Ii", CAPABILITY_VERSION, 0), sets) == 0:
                return

    def restrict_files() -> bool:
        abi = call("syscall", CREATE_RULESET, None, 0, 1)
        known = (1 << {1: 13, 2: 14}.get(abi, 15)) - 1
        ruleset = call("syscall", CREATE_RULESET, pack("Q", known), 8, 0)
        if ruleset < 0:
            return False
        for paths, rights in (
            (policy["folders"], READ),
            (policy["files"], READ_FILE),
            (policy["listings"], READ_DIR),
            (["/proc/self"], READ),
            ([os.devnull], READ_FILE | WRITE_FILE),
            (["."], SCRATCH & known),
        ):
            for path in paths:
                with suppress(OSError):  # What cannot be opened now simply stays closed.
                    target = os.open(path, 0o10000000)  # O_PATH
                    call("syscall", ADD_RULE, ruleset, 1, pack("=Qi", rights, target), 0)
                    os.close(target)
        restricted = call("syscall", RESTRICT_SELF, ruleset, 0) == 0
        os.close(ruleset)
        return restricted

    def restrict_calls() -> bool:
        program = bytes.fromhex(policy["seccomp"])
        program = program.replace(pack("I", OWN_PID), pack("I", os.getpid()))
        buffer = ctypes.create_string_buffer(program)
        header = pack("HP", len(program) // 8, ctypes.addressof(buffer))
        return call("prctl", SET_SECCOMP, 2, header, 0, 0) == 0

    drop_capabilities()
    call("prctl", SET_PDEATHSIG, 9, 0, 0, 0)
    call("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    files = restrict_files()
    if not restrict_calls():
        return []  # Landlock alone leaves chmod and the like open, so it is not claimed.
    return ["files"] * files + ["network", "signals", "processes"]
