"""Reading TOML files and checking documents against the schemas that ship with the kit."""

import json
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import KitError
from grader.messages import _, languages
from grader.paths import PACKAGE, SHIPPED
from grader.text import read_text

# A released kit has no course folder. What it needs of course.toml is kept in this file.
RELEASED = SHIPPED / "course.toml"


@cache
def validator(schema: str) -> Callable[[Any], object]:
    import fastjsonschema

    rules = json.loads((PACKAGE / "schemas" / f"{schema}.json").read_bytes())
    compiled: Callable[[Any], object] = fastjsonschema.compile(rules, use_default=False)
    return compiled


def validate(data: Any, schema: str, source: object) -> None:
    from fastjsonschema import JsonSchemaValueException

    try:
        validator(schema)(data)
    except JsonSchemaValueException as error:
        message, place = _explained(error), ".".join(error.path[1:])
        raise KitError(
            f"{source}: {place}: {message}" if place else f"{source}: {message}"
        ) from None


def _explained(error: Any) -> str:
    """The library's own messages are in English only."""
    rule, value = error.rule_definition, repr(error.value)
    match error.rule:
        case "additionalProperties":
            known = error.definition.get("properties", {})
            unknown = repr(next(key for key in error.value if key not in known))
            return _(
                "unknown key {key}; the keys here are {keys}", key=unknown, keys=", ".join(known)
            )
        case "required":
            absent = next(key for key in rule if key not in error.value)
            return _("{key} is a required property", key=repr(absent))
        case "type":
            return _("{value} is not of type {type}", value=value, type=repr(rule))
        case "enum":
            return _("{value} is not one of {choices}", value=value, choices=repr(rule))
        case "const":
            return _("{value} was expected", value=repr(rule))
        case "minimum":
            return _("{value} is less than the minimum of {limit}", value=value, limit=rule)
        case "exclusiveMinimum":
            return _(
                "{value} is less than or equal to the minimum of {limit}", value=value, limit=rule
            )
        case "maximum":
            return _("{value} is greater than the maximum of {limit}", value=value, limit=rule)
        case "minItems" | "minProperties":
            return _("{value} should be non-empty", value=value)
    return f"{value} {error.message.removeprefix(error.name).strip()}"


def known_language(name: str) -> str:
    """`zh`, for `zh_CN.UTF-8` or `ZH-cn` too."""
    if (language := re.split(r"[-_.:]", name.strip().lower())[0]) not in languages():
        known = ", ".join(languages())
        raise KitError(
            _("there is no language {name}; there are {known}", name=repr(name), known=known)
        )
    return language


def released_settings() -> dict[str, Any]:
    return read_toml(RELEASED, None) if RELEASED.exists() else {}


def read_toml(file: Path, schema: str | None) -> dict[str, Any]:
    try:
        # The kit's own files are no user's text, so the key need not wait for a detector to load.
        is_own = file.is_relative_to(SHIPPED)
        data = tomllib.loads(file.read_text(encoding="utf-8-sig") if is_own else read_text(file))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise KitError(f"{file}: {error}") from None
    if schema:
        validate(data, schema, file)
    return data
