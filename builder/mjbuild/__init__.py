"""Reads riichi mahjong hands from photos, and builds the app that does so on a phone."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mjbuild.reading.api import Reader
    from mjbuild.reading.types import Alternative, Indicators, Reading, ReadMeld, ReadTile
    from mjmodels.errors import RefusedError

__all__ = ["Alternative", "Indicators", "ReadMeld", "ReadTile", "Reader", "Reading", "RefusedError"]

# Each name is imported when it is first used, so that `mjbuild score` never waits for NumPy.
_MODULES = dict.fromkeys(__all__, "mjbuild.reading.types") | {
    "Reader": "mjbuild.reading.api",
    "RefusedError": "mjmodels.errors",
}

# A type checker that saw this function would accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'mjbuild' has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
