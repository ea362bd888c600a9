"""Python values as plain JSON and back. Decoding a student's data never runs code."""

import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence, Set
from importlib import import_module
from itertools import islice
from typing import Any, TypeGuard

from grader.problems.base import Portable

MAX_ITEMS = 1_000_000
MAX_DEPTH = 100
_SMALL = 10**100
_MANY = 100
_NUMBERS = {int, float}


class TooLarge(ValueError):
    """The value holds too many items, is nested too deeply or contains itself."""


class Opaque:
    """Stands for an object that is not plain data. It equals nothing but itself."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


def encode(value: Any, *, trusted: bool = False) -> Any:
    """Only `trusted` values, which staff wrote, may hold problems."""
    room = MAX_ITEMS

    def each(items: Any, depth: int) -> list[Any]:
        nonlocal room
        listed = list(items if type(items) is tuple else islice(items, room + 1))
        room -= len(listed)
        if room < 0 or depth > MAX_DEPTH:
            raise TooLarge
        if len(listed) >= _MANY and _all_numbers(listed):
            return listed
        return [
            x if type(x) is str or (type(x) is int and abs(x) < _SMALL) else one(x, depth + 1)
            for x in listed
        ]

    def one(item: Any, depth: int) -> Any:
        if type(item) is tuple:
            return {"tuple": each(item, depth)}
        if item is None or item is True or item is False:
            return item
        if isinstance(item, int):
            return int(item) if abs(item) < _SMALL else {"opaque": "huge int"}
        if isinstance(item, float):
            return float(item) if math.isfinite(item) else {"float": repr(float(item))}
        if isinstance(item, str):
            return str.__str__(item)
        if isinstance(item, tuple):
            return {"tuple": each(item, depth)}
        if isinstance(item, list | deque | Sequence | Iterator):
            return each(item, depth)
        if isinstance(item, Mapping):
            return {"dict": each(map(list, item.items()), depth)}
        if isinstance(item, Set):
            return {"set": sorted(each(item, depth), key=repr)}
        if trusted and isinstance(item, Portable):
            kind = type(item)
            return {"portable": [kind.__module__, kind.__name__, one(item.arguments(), depth)]}
        if type(item).__module__ == "numpy" and hasattr(item, "tolist"):
            return one(item.tolist(), depth + 1)
        if type(item).__module__ in ("fractions", "decimal"):
            return one(float(item), depth)
        return {"opaque": item.type_name if type(item) is Opaque else type(item).__name__}

    return one(value, 0)


def decode(data: Any, *, trusted: bool = False) -> Any:
    """Raises ValueError or TypeError on anything that `encode` cannot have written."""

    def each(items: Any, depth: int) -> list[Any]:
        if type(items) is not list or depth > MAX_DEPTH + 1:
            raise ValueError("not an encoded value")
        if len(items) >= _MANY and _all_numbers(items):
            return list(items)
        return [
            x if type(x) is str or (type(x) is int and abs(x) < _SMALL) else one(x, depth + 1)
            for x in items
        ]

    def one(item: Any, depth: int) -> Any:
        if type(item) is list:
            return each(item, depth)
        if type(item) is int and abs(item) >= _SMALL:
            raise ValueError("not an encoded value")
        if type(item) is not dict:
            return item
        ((tag, body),) = item.items()
        if tag == "tuple":
            return tuple(each(body, depth))
        if tag == "set":
            return frozenset(_well_spread(each(body, depth)))
        if tag == "dict":
            pairs = each(body, depth)
            _well_spread([key for key, _ in pairs])
            return dict(pairs)
        if tag == "float":
            return float(str(body))
        if tag == "opaque":
            return Opaque(str(body)[:60].encode("utf-8", "replace").decode("utf-8"))
        if tag == "portable" and trusted:
            module, name, arguments = body
            return getattr(import_module(module), name)(**one(arguments, depth))
        raise ValueError("not an encoded value")

    return one(data, 0)


def _all_numbers(items: list[Any]) -> bool:
    """A long list of ordinary numbers is its own encoding, and need not be gone through."""
    if not set(map(type, items)) <= _NUMBERS:
        return False
    return -1e15 < min(items) <= max(items) < 1e15 and not math.isnan(sum(items))


def _well_spread(keys: list[Any]) -> list[Any]:
    """Keys chosen to share one hash would take the grader minutes to put in a set."""
    if len(keys) > 64 and max(Counter(map(hash, keys)).values()) > 64:
        raise ValueError("not an encoded value")
    return keys


def show(value: object, limit: int = 160) -> str:
    text = repr(value)
    return text if len(text) <= limit else f"{text[:limit]}..."


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def spelled(value: Any, depth: int = 4) -> str:
    """As a textbook would write it, without Python's brackets and quotes."""
    if not depth:
        return "..."
    if isinstance(value, dict):
        pairs = list(value.items())[:100]
        return "; ".join(f"{spelled(k, depth - 1)}: {spelled(it, depth - 1)}" for k, it in pairs)
    if isinstance(value, list | tuple | set | frozenset):
        parts = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        words = [spelled(it, depth - 1) for it in parts[:100]]
        return ", ".join(words) or "-" if isinstance(value, list) else f"({' '.join(words)})"
    return value if isinstance(value, str) else f"{value:g}" if is_number(value) else show(value)
