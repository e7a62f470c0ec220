"""Rules by name, or from a TOML file of house rules."""

import os
import reprlib
import tomllib
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mjscoring.definitions import PRESETS
from mjscoring.errors import InputError
from mjscoring.fields import optional, required
from mjscoring.rules import Rules, rule_warnings, rules_of

MAX_BYTES = 100_000

RulesName = str | os.PathLike[str]


def resolve_rules(
    preset: RulesName = "tenhou", options: Mapping[str, object] | None = None, **more: object
) -> Rules:
    """A preset, or a `.toml` file of house rules, with some options changed.

    A likely slip, such as an uma that does not sum to zero, gives a `UserWarning`.
    """
    if not isinstance(preset, str | os.PathLike):
        raise InputError(
            f"rules are a preset's name or a .toml file, not {reprlib.repr(preset)}:"
            ' write resolve_rules("tenhou", {"kiriage": True})'
        )
    base: dict[str, Any] = {}
    # Only a .toml name is taken for a file, so that a name from a stranger opens no other.
    if isinstance(preset, os.PathLike) or preset.lower().endswith(".toml"):
        preset, base = read_house_rules(Path(preset))
    rules = rules_of(preset.lower(), {**base, **(options or {}), **more})
    for warning in rule_warnings(rules):
        warnings.warn(warning, stacklevel=2)
    return rules


def read_house_rules(path: Path) -> tuple[str, dict[str, Any]]:
    """The file's preset and options, checked."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{path} is neither a preset ({', '.join(PRESETS)})"
            f" nor a file of house rules ({error.strerror})"
        ) from error
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 1000} kB, too large for house rules")
    try:
        return _choice(tomllib.loads(content.decode("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML: {error}") from error


def _choice(document: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Options stand beside `preset` or in an `[options]` table."""
    if "preset" not in document:
        raise InputError('name the rules to start from, as in preset = "tenhou"')
    preset = required(document, "preset", str).lower()
    table = optional(document, "options", dict) or {}
    beside = {key: value for key, value in document.items() if key not in ("preset", "options")}
    if twice := sorted(beside.keys() & table.keys()):
        raise InputError(f"{twice[0]} is set twice")
    rules_of(preset, beside | table)
    return preset, beside | table
