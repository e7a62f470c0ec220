"""Reads `--rules`: a preset's name, or a TOML file of house rules."""

import tomllib
from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError
from mjscoring import InputError, resolve_rules
from mjscoring.fields import optional, required
from mjscoring.tables import PRESETS

MAX_BYTES = 100_000


def load_rules(name_or_path: str) -> dict[str, Any]:
    """Gives `{"preset": ..., "options": ...}`, checked."""
    if name_or_path.lower() in PRESETS:
        return {"preset": name_or_path.lower(), "options": {}}
    path = Path(name_or_path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RefusedError(
            f"{name_or_path} is neither a preset ({', '.join(PRESETS)})"
            f" nor a file of house rules ({error.strerror})"
        ) from error
    if len(content) > MAX_BYTES:
        raise RefusedError(f"{path} is over {MAX_BYTES // 1000} kB, too large for house rules")
    try:
        return _choice(tomllib.loads(content.decode("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise RefusedError(f"{path} is not UTF-8 text") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RefusedError(f"{path} is not TOML: {error}") from error
    except InputError as error:
        raise RefusedError(f"{path}: {error}") from error


def _choice(document: dict[str, Any]) -> dict[str, Any]:
    """Options stand beside `preset` or in an `[options]` table."""
    if "preset" not in document:
        raise InputError('name the rules to start from, as in preset = "tenhou"')
    preset = required(document, "preset", str).lower()
    table = optional(document, "options", dict) or {}
    beside = {key: value for key, value in document.items() if key not in ("preset", "options")}
    if twice := sorted(beside.keys() & table.keys()):
        raise InputError(f"{twice[0]} is set twice")
    resolve_rules(preset, beside | table)
    return {"preset": preset, "options": beside | table}
