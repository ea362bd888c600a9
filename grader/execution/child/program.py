"""Loading a submission one top-level statement at a time, so that script code can fail alone."""

import __future__

import ast
import sys
import time
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from grader.recording.perform import explain, frames
from grader.recording.watch import Place

# A reload slower than this is the last: the cases then share one copy of the module.
SLOW_CPU_SECONDS = 0.1
SLOW_WALL_SECONDS = 1.0
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Program:
    """`chunks` are (file name, source) pairs. `skip` lists statements that ended a process."""

    def __init__(
        self, name: str, chunks: list[list[str]], graded: list[str], skip: list[int], own: list[str]
    ) -> None:
        self.name = name
        self.faults: list[dict[str, Any]] = []
        self.module = ModuleType(name)
        self._own_modules = own
        self._statements: list[tuple[CodeType, ast.stmt]] = []
        self._flags = 0
        self._reloads = True
        for file, source in chunks:
            self._compile(file, source)
        self._skip = set(skip)
        # Once one try-out of a graded function has hung, the later ones are not worth the wait.
        for index, (_, node) in enumerate(self._statements):
            if skip and index > min(skip) and not isinstance(node, _DEFINITIONS):
                calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
                defines = any(isinstance(part, _DEFINITIONS) for part in ast.walk(node))
                if not defines and any(getattr(call, "id", "") in graded for call in calls):
                    self._skip.add(index)

    def _compile(self, file: str, source: str) -> None:
        statements = []
        try:
            for node in ast.parse(source, file).body:
                code = compile(ast.Module([node], []), file, "exec", self._flags, dont_inherit=True)
                self._flags |= code.co_flags & __future__.annotations.compiler_flag
                statements.append((code, node))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            detail = getattr(error, "msg", None) or str(error) or "it is nested too deeply"
            line = getattr(error, "lineno", None) or 1
            self.faults.append({"cause": "syntax", "detail": detail, "places": [(file, line)]})
        else:
            self._statements += statements

    def load(self, announce: Callable[[int, Place], None] | None = None) -> None:
        """`announce` hears of each statement before it runs, in case it is the process's last."""
        self.module = sys.modules[self.name] = ModuleType(self.name)
        self.module.__file__ = f"{self.name}.py"
        for index, (code, node) in enumerate(self._statements):
            if index in self._skip:
                continue
            if announce:
                announce(index, (code.co_filename, node.lineno))
            try:
                exec(code, vars(self.module))
            except BaseException as error:
                if announce:
                    cause, detail = explain(error)
                    self.faults.append({"cause": cause, "detail": detail, "places": frames(error)})

    def reload(self) -> None:
        """Starts afresh, so that what one case leaves in a global cannot fail the next."""
        if not self._reloads:
            return
        cpu, wall = time.process_time(), time.monotonic()
        if self._own_modules:
            for name in [name for name in sys.modules if name.split(".")[0] in self._own_modules]:
                del sys.modules[name]
        self.load()
        self._reloads = (
            time.process_time() - cpu < SLOW_CPU_SECONDS
            and time.monotonic() - wall < SLOW_WALL_SECONDS
        )

    def signature(self, name: str, arguments: int) -> dict[str, Any]:
        """Whether the function exists and can be called with so many arguments."""
        function = vars(self.module).get(name)
        code = getattr(function, "__code__", None)
        if not isinstance(code, CodeType) or hasattr(function, "__self__"):
            return {"found": callable(function), "fits": True, "places": []}
        positional = code.co_argcount - len(getattr(function, "__defaults__", None) or ())
        keywords = code.co_kwonlyargcount - len(getattr(function, "__kwdefaults__", None) or ())
        takes_any_number = bool(code.co_flags & 0x04)
        enough = arguments <= code.co_argcount or takes_any_number
        fits = positional <= arguments and enough and not keywords
        return {"found": True, "fits": fits, "places": [(code.co_filename, code.co_firstlineno)]}

    def loops_around(self, places: list[Place]) -> list[Place]:
        """The `while` loops that hold these places, innermost first: where a hang is stuck."""
        return [
            (file, loop.lineno)
            for file, line in places
            for code, node in self._statements
            if code.co_filename == file
            for loop in reversed(list(ast.walk(node)))
            if isinstance(loop, ast.While) and loop.lineno <= line <= (loop.end_lineno or 0)
        ]
