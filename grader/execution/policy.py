"""Decides what a student's process may read, and tells staff when it could not be confined."""

import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from grader.execution import seccomp
from grader.messages import N_, _, joined
from grader.paths import PACKAGE, ROOT

STAFF_PACKAGES = ("reference", "assignments", "grader/scaffold", "grader/exercises")
LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
SYSTEM_DATA = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
)
# What a submission can do for want of each protection. Memory is also watched from outside.
RISKS = {
    "files": N_("One could read the answers, and read or change your files."),
    "network": N_("One could use the network."),
    "signals": N_("One could stop the grader."),
    "processes": N_("One could leave programs running."),
}


def plan(private: Sequence[Path] = (), withheld: Collection[str] = ()) -> dict[str, Any]:
    """The plan for `child.confine`, as JSON data; `["path"]` is the child's `sys.path`.

    Only Python, system libraries, installed packages and `grader` are readable. `private` matters
    where it lies among those. An environment inside a private folder stays readable.
    `withheld` names modules of `grader.problems`.
    """
    return _policy(frozenset(path.resolve() for path in private), frozenset(withheld))


def warning(protections: Collection[str]) -> str | None:
    """What to tell someone who grades other people's code with only these protections."""
    risks = [_(risk) for name, risk in RISKS.items() if name not in protections]
    if not risks:
        return None
    advice = _(
        "For marks of record, grade on Linux 5.13 or later with Landlock enabled (x86-64 or "
        "arm64), such as a GitHub Actions Ubuntu runner or a virtual machine."
    )
    return str(joined([_("Submissions are not fully confined on this system."), *risks, advice]))


@lru_cache(maxsize=16)
def _policy(private: frozenset[Path], withheld: frozenset[str]) -> dict[str, Any]:
    imports = [folder for folder in _import_folders() if folder not in private]
    readable = list(_readable(imports, private, withheld)) if sys.platform == "linux" else []
    return {
        # The kit's own place comes last. It is for importing `grader` before confinement.
        "path": [str(folder) for folder in dict.fromkeys([*imports, ROOT])],
        "folders": [str(path) for path in readable if os.path.isdir(path)],  # noqa: PTH112
        "files": [str(path) for path in readable if not os.path.isdir(path)],  # noqa: PTH112
        "listings": [str(folder) for folder in (*imports, PACKAGE) if folder.is_dir()],
        "seccomp": seccomp.program().hex(),
    }


@cache
def _import_folders() -> list[Path]:
    """The entries of `sys.path` that hold the standard library or installed packages.

    The rest (the current folder, a checkout, most of PYTHONPATH) may hold anything at all.
    """
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    extensions = sysconfig.get_config_var("DESTSHARED") or Path(sys.base_exec_prefix, "DLLs")
    sites = [*site.getsitepackages(), site.getusersitepackages()]
    known = {standard, *(Path(folder).resolve() for folder in [extensions, *sites])}

    def installed(folder: Path) -> bool:
        if folder in known or folder.name == "lib-dynload":
            return True
        return folder != Path.cwd() and any(folder.glob("*.dist-info"))  # pip install --target

    folders = dict.fromkeys(Path(entry).resolve() for entry in sys.path)
    return [folder for folder in folders if installed(folder)]


def _readable(
    imports: list[Path], private: frozenset[Path], withheld: frozenset[str]
) -> Iterator[Path]:
    libraries = {Path(folder).resolve() for folder in (*LIBRARIES, f"{sys.base_prefix}/lib")}
    # Any Python on the machine may have a copy of the kit.
    sites = [found for folder in libraries for found in folder.glob("python*/*-packages")]
    homes = dict.fromkeys((*imports, *sites, ROOT))
    copies = [home / name for home in homes for name in STAFF_PACKAGES]
    for name in withheld:  # its source, and whatever was compiled from that
        copies += [it for home in homes for it in (home / "grader/problems").rglob(f"{name}.*")]
    secrets = private | {copy.resolve() for copy in copies if os.access(copy, os.F_OK)}
    for root in sorted({*libraries, *imports, *(Path(data).resolve() for data in SYSTEM_DATA)}):
        yield from _without(root, secrets)
    yield from _without(PACKAGE, secrets - {PACKAGE})


def _without(root: Path, secrets: Collection[Path]) -> Iterator[Path]:
    """Paths that cover `root` but for the secrets in it: Landlock can only allow whole trees."""
    inside = [secret for secret in secrets if secret.is_relative_to(root)]
    if not inside:
        yield root
    elif root not in inside:
        for child in root.glob("*"):
            if not child.is_symlink():  # A rule would apply to wherever the link leads.
                yield from _without(child, inside)
