"""Our stand-ins for what a `search.py` of Berkeley's Pacman project imports."""

import sys
from contextlib import suppress
from functools import cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from grader.recording.pacman import game, util

_STAND_INS = {"util": util, "game": game, "pacman": game, "searchAgents": game}


class StandIns:
    """Goes before the student's folder, which may hold the project's own Python 2 modules."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _STAND_INS else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        ours, names = _STAND_INS[module.__name__], vars(module)
        theirs = cache(partial(_students_own, module.__name__))

        def added_by_student(name: str) -> Any:
            if name.startswith("__") or name not in theirs():
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return theirs()[name]

        names |= {name: getattr(ours, name) for name in ours.__all__}
        names["__getattr__"] = added_by_student
        if ours is util:  # a student may have changed what its containers do
            names |= {name: it for name, it in theirs().items() if not name.startswith("__")}
            names["raiseNotDefined"] = util.raiseNotDefined
            for name in theirs().keys() & {"Stack", "Queue", "PriorityQueue"}:
                with suppress(AttributeError, TypeError):
                    names[name].pop = util.overheard(names[name].pop)


def _students_own(name: str) -> dict[str, Any]:
    """Empty if there is no such file, or it does not load, as those for Python 2 do not."""
    with suppress(Exception):
        if code := _compiled(name):
            exec(code, names := {"__name__": name})
            return names
    return {}


@cache
def _compiled(name: str) -> CodeType | None:
    spec = PathFinder.find_spec(name)
    if spec and isinstance(spec.loader, SourceFileLoader):
        with suppress(SyntaxError):
            return spec.loader.get_code(name)
    return None


def install() -> None:
    if not any(isinstance(it, StandIns) for it in sys.meta_path):
        sys.meta_path.insert(0, StandIns())
