"""Our stand-ins for what a `search.py` of Berkeley's Pacman project imports."""

import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from types import ModuleType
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
        ours, theirs = _STAND_INS[module.__name__], dict[str, Any]()

        def added_by_student(name: str) -> Any:
            spec = (
                None if theirs or name.startswith("__") else PathFinder.find_spec(module.__name__)
            )
            if spec and spec.loader:
                theirs["__name__"] = module.__name__
                with suppress(Exception):
                    spec.loader.exec_module(own := module_from_spec(spec))
                    theirs.update(vars(own))
            if name not in theirs:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return theirs[name]

        vars(module).update({name: getattr(ours, name) for name in ours.__all__})
        vars(module)["__getattr__"] = added_by_student


def install() -> None:
    if not any(isinstance(it, StandIns) for it in sys.meta_path):
        sys.meta_path.insert(0, StandIns())
