"""Reading TOML files and checking documents against the schemas that ship with the kit."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import KitError
from grader.paths import PACKAGE


@cache
def _validator(schema: str) -> Any:
    from jsonschema import Draft202012Validator

    file = PACKAGE / "schemas" / f"{schema}.json"
    return Draft202012Validator(json.loads(file.read_text(encoding="utf-8")))


def validate(data: Any, schema: str, source: object) -> None:
    for error in _validator(schema).iter_errors(data):
        message = error.message
        if error.validator == "additionalProperties":
            known = error.schema.get("properties", {})
            unknown = next(key for key in error.instance if key not in known)
            message = f"unknown key {unknown!r}; the keys here are {', '.join(known)}"
        place = ".".join(map(str, error.absolute_path))
        raise KitError(f"{source}: {place}: {message}" if place else f"{source}: {message}")


def read_toml(file: Path, schema: str | None) -> dict[str, Any]:
    try:
        data = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise KitError(f"{file} is not UTF-8; save it with that encoding") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise KitError(f"{file}: {error}") from None
    if schema:
        validate(data, schema, file)
    return data
