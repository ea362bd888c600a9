"""The system calls left to a submission. Anything not named here fails, new calls included."""

import errno
import os
import sys
from contextlib import suppress
from functools import cache

from grader.execution.child.confine import OWN_PID

# Landlock decides which files these may touch.
FILES = """
    access chdir close close_range copy_file_range dup dup2 dup3 faccessat faccessat2 fadvise64
    fchdir fdatasync fstat fstatfs fsync ftruncate getcwd getdents getdents64 lseek lstat mkdir
    mkdirat newfstatat open openat pread64 preadv preadv2 pwrite64 pwritev pwritev2 read readlink
    readlinkat readv rename renameat renameat2 rmdir sendfile stat statfs statx unlink unlinkat
    write writev
"""
MEMORY = "brk get_mempolicy madvise mbind membarrier mmap mprotect mremap msync munmap"
THREADS = """
    arch_prctl exit exit_group futex futex_waitv rseq sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_max sched_get_priority_min sched_yield set_robust_list
    set_tid_address
"""
WAITING = """
    alarm clock_nanosleep epoll_create1 epoll_ctl epoll_pwait epoll_pwait2 epoll_wait eventfd2
    getitimer nanosleep pause pipe pipe2 poll ppoll pselect6 restart_syscall rt_sigaction
    rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait select setitimer
    sigaltstack wait4 waitid
"""
FACTS = """
    clock_getres clock_gettime getcpu getegid geteuid getgid getgroups getpgrp getpid getppid
    getrandom getresgid getresuid getrlimit getrusage gettid gettimeofday getuid sysinfo time times
    uname
"""
# For the connected pair of sockets that asyncio wakes itself with. No other socket can be made.
SOCKET_PAIR = "getpeername getsockname getsockopt recvfrom sendto shutdown"
# These fail as "not permitted", which tells a student more than "not implemented" would.
REFUSED = """
    chmod chown clone execve fchmod fchmodat fchown fchownat fork kill prlimit64 setpriority
    socket socketpair tgkill truncate utimensat vfork
"""

CLONE_THREAD = 0x10000
# Leaves out the requests that make the kernel signal another process, or type into a terminal.
FCNTL_REQUESTS = (0, 1, 2, 3, 4, 5, 6, 7, 1030)  # duplicate, flags, locks
IOCTL_REQUESTS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # isatty, sizes, flags
PRCTL_REQUESTS = (15, 16)  # a thread's name


@cache
def program() -> bytes:
    """The compiled filter; empty unless this is 64-bit Linux on x86-64 or arm64."""
    if sys.platform != "linux" or sys.maxsize < 2**32:
        return b""
    if os.uname().machine not in ("x86_64", "aarch64"):
        return b""
    from seccompy import Action, CmpOp, Filter

    rules = Filter(default=Action.ERRNO | errno.ENOSYS)  # The first rule that matches wins.

    # Before Linux 6.2, Landlock lets a file opened without write access be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            truncating = (flags, CmpOp.MASKED_EQ, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE)
            with suppress(ValueError):  # arm64 lacks the older calls.
                rules.errno(name, errno.EACCES, args=[truncating])

    rules.allow("clone", args=[(0, CmpOp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)])
    rules.allow("socketpair", args=[(0, CmpOp.EQ, 1), (1, CmpOp.MASKED_EQ, 1, 0xF)])  # Unix stream
    for name, position, values in (
        ("kill", 0, [OWN_PID]),
        ("tgkill", 0, [OWN_PID]),
        ("prlimit64", 0, [0]),
        ("fcntl", 1, FCNTL_REQUESTS),
        ("ioctl", 1, IOCTL_REQUESTS),
        ("prctl", 0, PRCTL_REQUESTS),
    ):
        for value in values:
            rules.allow(name, args={position: value})

    for name in " ".join([FILES, MEMORY, THREADS, WAITING, FACTS, SOCKET_PAIR]).split():
        with suppress(ValueError):
            rules.allow(name)
    for name in REFUSED.split():
        with suppress(ValueError):
            rules.errno(name, errno.EPERM)
    return rules.program
