"""Reading TOML files and checking documents against the schemas that ship with the kit."""

import json
import re
import tomllib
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
def _validator(schema: str) -> Any:
    from jsonschema import Draft202012Validator

    file = PACKAGE / "schemas" / f"{schema}.json"
    return Draft202012Validator(json.loads(file.read_text(encoding="utf-8")))


def validate(data: Any, schema: str, source: object) -> None:
    for error in _validator(schema).iter_errors(data):
        message = _explained(error)
        place = ".".join(map(str, error.absolute_path))
        raise KitError(f"{source}: {place}: {message}" if place else f"{source}: {message}")


def _explained(error: Any) -> str:
    """jsonschema's own messages are in English only."""
    rule, value = error.validator_value, repr(error.instance)
    match error.validator:
        case "additionalProperties":
            known = error.schema.get("properties", {})
            unknown = repr(next(key for key in error.instance if key not in known))
            return _(
                "unknown key {key}; the keys here are {keys}", key=unknown, keys=", ".join(known)
            )
        case "required":
            absent = next(key for key in rule if key not in error.instance)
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
    return str(error.message)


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
        data = tomllib.loads(read_text(file))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise KitError(f"{file}: {error}") from None
    if schema:
        validate(data, schema, file)
    return data
