"""Labelled hands, as `hands.jsonl` lists them, and how a reading compares with one."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from PIL import Image

from mjmodels.arrays import Floats
from mjmodels.classes import plain
from mjmodels.errors import RefusedError
from mjmodels.manifest import Manifest
from mjscoring.hand import MELD_KINDS
from mjscoring.typed import parse_typed

LABELS, WALL_LABELS = "hands.jsonl", "walls.jsonl"
KEYS = {"file", "hand", "melds", "win", "winning", "dora", "boxes"}
Reading = dict[str, Any]


class Reader(Protocol):
    manifest: Manifest

    def photo(self, picture: Image.Image) -> Reading: ...

    def indicators(self, picture: Image.Image) -> Reading: ...

    def live(self, frame: Image.Image, first: bool) -> Reading: ...

    def classify(
        self, model: str, picture: Image.Image, views: Sequence[Sequence[float]]
    ) -> Floats: ...


@dataclass(frozen=True)
class Box:
    tile: str
    x: float
    y: float
    width: float
    height: float
    in_hand: bool

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True)
class Tiles:
    """A hand in a form that compares equal whatever the order of its tiles and melds."""

    concealed: tuple[str, ...]
    melds: tuple[tuple[str, tuple[str, ...]], ...]

    @classmethod
    def of(cls, record: dict[str, Any]) -> Tiles:
        melds = ((_meld_kind(m["kind"]), _sorted(m["tiles"])) for m in record.get("melds") or [])
        return cls(_sorted(record["hand"]), tuple(sorted(melds)))

    @property
    def count(self) -> int:
        """A kan counts as three."""
        return len(self.concealed) + 3 * len(self.melds)

    @property
    def all(self) -> list[str]:
        return sorted([*self.concealed, *(tile for _, tiles in self.melds for tile in tiles)])


def _sorted(tiles: str) -> tuple[str, ...]:
    if not isinstance(tiles, str):
        raise ValueError(f'tiles are text such as "123m", not {json.dumps(tiles)}')
    return tuple(sorted(parse_typed(tiles)))


def _one_tile(text: str) -> str:
    if len(tiles := _sorted(text)) != 1:
        raise ValueError(f"{text!r} is not one tile")
    return tiles[0]


def _meld_kind(text: str) -> str:
    if (kind := str(text).strip().lower()) not in MELD_KINDS:
        raise ValueError(f"a meld is one of {', '.join(MELD_KINDS)}, not {text!r}")
    return kind


def _flag(record: dict[str, Any], key: str) -> bool:
    if (value := record.get(key, True)) not in (True, False):
        raise ValueError(f"{key} must be true or false, not {json.dumps(value)}")
    return bool(value)


@dataclass(frozen=True)
class Label:
    path: Path
    tiles: Tiles
    win: str | None
    winning: bool
    # None where the label does not say.
    dora: tuple[str, ...] | None
    boxes: tuple[Box, ...]
    # A scene says so if it hides a part of the hand.
    obscured: bool

    def has_indicators_of(self, reading: Reading) -> bool:
        return _sorted(reading["dora"]) == (self.dora or ())

    def tile_width(self, picture: Image.Image) -> float:
        widths = sorted(min(box.width, box.height) for box in self.boxes if box.in_hand)
        return widths[len(widths) // 2] if widths else max(picture.size) / 16


def read_labels(folder: Path) -> list[Label]:
    file = folder / (LABELS if (folder / LABELS).is_file() else WALL_LABELS)
    if not file.is_file():
        raise RefusedError(f"{folder} holds no {LABELS}, and no {WALL_LABELS}")
    implied = {"hand": "", "winning": False} if file.name == WALL_LABELS else {}
    labels = []
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        try:
            if text := line.decode("utf-8-sig").strip():
                labels.append(_label(folder, {**implied, **json.loads(text)}))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            if isinstance(error, json.JSONDecodeError):
                cause = f"each line must be one JSON object ({error.msg}, column {error.colno})"
            raise RefusedError(f"{file} line {number} is not a hand's label: {cause}") from error
    if not labels:
        raise RefusedError(f"{file} holds no label")
    return labels


def _label(folder: Path, record: dict[str, Any]) -> Label:
    # Other keys are the user's own, but one of ours that is misspelt would count as a miss.
    for key in record.keys() - KEYS:
        if meant := {key.strip().lower() + ending for ending in ("", "s", "es")} & KEYS:
            raise ValueError(f"{key!r} should be {min(meant)!r}")
    boxes = []
    for box in record.get("boxes") or []:
        x, y, width, height = map(float, box["box"])
        if not math.isfinite(x + y + width + height) or min(width, height) <= 0:
            raise ValueError(f"{box['box']} is no box")
        boxes.append(Box(_one_tile(box["tile"]), x, y, width, height, _flag(box, "in_hand")))
    tiles = Tiles.of(record)
    win = _one_tile(record["win"]) if record.get("win") else None
    if win and win not in tiles.concealed:
        raise ValueError(f"the winning tile {win} is not in its hand")
    return Label(
        path=folder / record["file"].replace("\\", "/"),
        tiles=tiles,
        win=win,
        winning=_flag(record, "winning"),
        dora=None if record.get("dora") is None else _sorted(record["dora"]),
        boxes=tuple(boxes),
        obscured=bool(record.get("obscured")),
    )


def failed_stage(label: Label, reading: Reading) -> str:
    """The first stage that went wrong: detector, kind, red, or else layout."""
    found = [*reading["tiles"], *reading["others"]]

    def holds(box: Box, tile: dict[str, Any]) -> bool:
        x, y, width, height = tile["box"]
        away = max(abs(x + width / 2 - box.centre[0]), abs(y + height / 2 - box.centre[1]))
        return bool(away < 0.4 * min(box.width, box.height))

    named = [
        (box.tile, next((tile["tile"] for tile in found if holds(box, tile)), None))
        for box in label.boxes
        if box.in_hand
    ]
    if any(read is None for _, read in named):
        return "detector"
    if any(plain(tile) != plain(read or "") for tile, read in named):
        return "kind"
    if any(tile != read for tile, read in named):
        return "red"
    invented = any(not any(holds(box, t) for box in label.boxes) for t in reading["tiles"])
    return "detector" if invented else "layout"
