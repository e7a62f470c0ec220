"""The data that both engines read: yaku, options, presets, the keys of records, and texts."""

import json
from pathlib import Path
from typing import Any

Rows = dict[str, dict[str, Any]]

_DATA = Path(__file__).parent / "data"


def _read(name: str) -> Any:
    return json.loads((_DATA / f"{name}.json").read_bytes())


YAKU: Rows = _read("yaku")
EXAMPLES: Rows = _read("examples")
OPTIONS: Rows = _read("options")
PRESETS: Rows = _read("presets")
FU_REASONS: Rows = _read("fu")
REFUSALS: Rows = _read("refusals")
PROBLEMS: Rows = _read("problems")
KEYS: dict[str, list[str]] = _read("keys")
# English stands in the rows above. Only the app reads the other languages.
LANGUAGES = ("en", *sorted(path.stem for path in (_DATA / "languages").glob("*.json")))
