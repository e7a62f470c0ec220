"""Typed access to JSON objects. A key that is absent or null takes its default."""

import reprlib
from collections.abc import Mapping
from typing import Any

from mjscoring.errors import InputError

Json = Mapping[str, Any]

_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "a list",
    dict: "an object",
}


def optional[T](source: Json, key: str, kind: type[T]) -> T | None:
    value = source.get(key)
    return None if value is None else _as(key, value, kind)


def required[T](source: Json, key: str, kind: type[T]) -> T:
    if source.get(key) is None:
        raise InputError(f"{key} is missing")
    return _as(key, source[key], kind)


def listed[T](source: Json, key: str, kind: type[T]) -> tuple[T, ...]:
    items = optional(source, key, list) or ()
    return tuple(_as(f"each of {key}", item, kind) for item in items)


def whole(value: object) -> object:
    """Spreadsheets and data frames write 2 as 2.0, and JSON does not tell them apart."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_tenths(value: object, most: int) -> bool:
    """Whether it is a number from `-most` to `most` with at most one decimal."""
    if not isinstance(value, int | float) or isinstance(value, bool):
        return False
    return abs(value) <= most and round(value * 10) / 10 == value


def _as[T](name: str, value: object, kind: type[T]) -> T:
    if kind is int:
        value = whole(value)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise InputError(f"{name} must be {_NAMES[kind]}, not {reprlib.repr(value)}")
    return value
