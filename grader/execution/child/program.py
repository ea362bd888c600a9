"""Loading a submission one top-level statement at a time, so that script code can fail alone."""

import __future__

import ast
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.recording.perform import explain, frames
from grader.recording.watch import Place

# A slower statement is not run again, but what it made is put back. Either way the code is
# graded alike, so the speed of the machine decides nothing.
SLOW_SECONDS = 0.05
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_CONTAINERS = (list, dict, set, deque)


class Program:
    """`chunks` are (file name, source) pairs."""

    def __init__(
        self, name: str, chunks: list[list[str]], graded: list[str], own: list[str]
    ) -> None:
        self.name = name
        self.faults: list[dict[str, Any]] = []
        self.module = ModuleType(name)
        self.has_trials = False  # a statement tried a graded function, and may have left state
        self._graded = set(graded)
        self._own_modules = set(own) - sys.stdlib_module_names - {"grader"}
        self._statements: list[tuple[CodeType, ast.stmt]] = []
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT  # as in a notebook
        self._left_out: set[int] = set()
        self._first_fatal = sys.maxsize
        self._made: dict[int, dict[str, Any]] = {}  # by the statements that are run only once
        for file, source in chunks:
            self._compile(file, source)

    def leave_out(self, fatal: list[int], idle: list[int]) -> None:
        """These statements ended an earlier process, or did nothing for it."""
        self._left_out = {*fatal, *idle}
        self._first_fatal = min(fatal, default=sys.maxsize)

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

    def load(self, announce: Callable[[int, Place], None]) -> None:
        """`announce` hears of each statement before it runs, in case it is the process's last."""
        names = self._fresh_names()
        for index, (code, node) in enumerate(self._statements):
            is_script = not isinstance(node, _DEFINITIONS + _IMPORTS) and not _is_main_guard(node)
            used = self._reach(code.co_names, code, self._graded) if is_script else set()
            is_trial = bool(used & self._graded) and _calls(node)
            # Once one try-out has hung, the later ones are not worth the wait.
            if is_trial and index > self._first_fatal and isinstance(node, ast.Expr):
                self._left_out.add(index)
            if index in self._left_out:
                continue
            announce(index, (code.co_filename, node.lineno))
            before, began = names.copy(), time.perf_counter()
            try:
                _execute(code, names)
            except BaseException as error:
                cause, detail = explain(error)
                self.faults.append({"cause": cause, "detail": detail, "places": frames(error)})
            is_slow = time.perf_counter() - began > SLOW_SECONDS
            if is_trial or (is_slow and is_script):
                self.has_trials |= is_trial
                self._made[index] = self._made_since(before, used)
            elif is_slow and isinstance(node, _IMPORTS):
                roots = {it.name for it in node.names} | {getattr(node, "module", None) or ""}
                self._own_modules -= {it.split(".")[0] for it in roots}

    def reload(self) -> None:
        """Starts afresh, so that what one case or try-out leaves in a global fails no other."""
        if self._own_modules:
            for name in [name for name in sys.modules if name.split(".")[0] in self._own_modules]:
                del sys.modules[name]
        names = self._fresh_names()
        for index, (code, _) in enumerate(self._statements):
            if index in self._made:
                names.update(_copies(self._made[index]))
            elif index not in self._left_out:
                with suppress(BaseException):  # it was reported the first time
                    _execute(code, names)

    def idle(self) -> list[int]:
        """The statements that are run once, and make nothing that a graded function could use."""
        needed, found = self._reach(self._graded) if self._made else set(), []
        for index, (code, node) in reversed(list(enumerate(self._statements))):
            if index in self._made and needed.isdisjoint(self._made[index]):
                found.append(index)
            elif needed and not _is_main_guard(node):
                used = self._reach(code.co_names, code)
                needed |= used if used & (needed - self._graded) or index in self._made else set()
        return found

    def _fresh_names(self) -> dict[str, Any]:
        """Always the same dict, which the functions that are put back still refer to."""
        sys.modules[self.name] = self.module
        names = vars(self.module)
        names.clear()
        names.update(vars(ModuleType(self.name)), __file__=f"{self.name}.py")
        return names

    def _reach(
        self, roots: Iterable[str], code: CodeType | None = None, ends: Iterable[str] = ()
    ) -> set[str]:
        """The global names that this code and those names lead to, short of what `ends` use."""
        names = vars(self.module)
        found = list(dict.fromkeys([*roots, *(_mentioned(code) if code else ())]))
        seen = set(found)
        for name in found:
            for inner in () if name in ends else _functions_in(names.get(name), self.name):
                new = set(_mentioned(inner)) - seen
                found += new
                seen |= new
        return seen & (names.keys() | {*roots})

    def _made_since(self, before: dict[str, Any], used: set[str]) -> dict[str, Any]:
        """What a statement has bound, and the data that it may have changed."""
        names = vars(self.module)
        made = {
            name: value
            for name, value in names.items()
            if before.get(name, names) is not value
            or (name in used and not isinstance(value, FunctionType | ModuleType | type))
        }
        # An object is of no use without the very class that it was made from.
        kinds = {type(it) for value in made.values() for it in _parts(value)}
        classes = {k: it for k, it in names.items() if isinstance(it, type)}
        filled = {k for k in used & classes.keys() if used.isdisjoint(self._graded)}
        return _copies(made) | {k: it for k, it in classes.items() if it in kinds or k in filled}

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


def _execute(code: CodeType, names: dict[str, Any]) -> None:
    if awaited := eval(code, names):
        import asyncio

        asyncio.run(awaited)


def _is_main_guard(node: ast.stmt) -> bool:
    """Its body never runs here."""
    test = node.test if isinstance(node, ast.If) and not node.orelse else None
    return test is not None and ast.unparse(test) == "__name__ == '__main__'"


def _calls(node: ast.stmt) -> bool:
    return any(isinstance(it, ast.Call) for it in ast.walk(node))


def _mentioned(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _mentioned(constant)


def _functions_in(value: Any, module: str) -> Iterator[CodeType]:
    """The code of a function, or of the methods of the student's class or object."""
    kind = value if isinstance(value, type) else type(value)
    members = [it for k in kind.__mro__ if k.__module__ == module for it in vars(k).values()]
    for member in (value, *members):
        with suppress(Exception):  # an object of the student's may do anything when asked
            member = getattr(member, "__wrapped__", member)
            if isinstance(member, FunctionType):
                yield member.__code__


def _parts(value: Any) -> list[Any]:
    if not isinstance(value, (*_CONTAINERS, tuple)):
        return [value]
    inside = list(islice(value.items() if isinstance(value, dict) else value, 20))
    return [value, *inside, *(it for part in inside if type(part) is tuple for it in part[:20])]


def _copies(made: dict[str, Any]) -> dict[str, Any]:
    return {k: it.copy() if type(it) in _CONTAINERS else it for k, it in made.items()}
