"""Reads `--rules`: a preset's name, or a TOML file of house rules."""

from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError
from mjscoring import InputError
from mjscoring.definitions import PRESETS
from mjscoring.house_rules import read_house_rules


def load_rules(name_or_path: str) -> dict[str, Any]:
    """Gives `{"preset": ..., "options": ...}`, checked."""
    if name_or_path.lower() in PRESETS:
        return {"preset": name_or_path.lower(), "options": {}}
    try:
        preset, options = read_house_rules(Path(name_or_path))
    except InputError as error:
        raise RefusedError(str(error)) from error
    return {"preset": preset, "options": options}
