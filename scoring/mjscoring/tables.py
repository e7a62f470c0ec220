"""The data that both engines read: yaku, options, presets, fu reasons and refusals."""

import json
from importlib import resources
from typing import Any

Table = dict[str, dict[str, Any]]


def _table(name: str) -> Table:
    table: Table = json.loads((resources.files("mjscoring") / "data" / f"{name}.json").read_bytes())
    return table


YAKU = _table("yaku")
OPTIONS = _table("options")
PRESETS = _table("presets")
FU_REASONS = _table("fu")
REFUSALS = _table("refusals")
