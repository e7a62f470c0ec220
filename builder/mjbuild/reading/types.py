"""What the reader reports: `pwa/src/reader/types.ts` as frozen Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

HINTS = {
    "closer": "the tiles are small",
    "light": "the light is dim",
    "cut-off": "the hand may go on outside the picture",
    "covered": "a tile is covered",
    "count": "a tile may be missing, or one too many",
    "unclear": "a tile is unclear",
    "call": "it is unclear which tiles are melds",
    "colour": "a five may be red or plain",
}


@dataclass(frozen=True, slots=True)
class Alternative:
    tile: str
    probability: float


@dataclass(frozen=True, slots=True)
class ReadTile:
    """A face-up tile, and where it lies in the upright photo."""

    tile: str
    box: tuple[int, int, int, int]
    """Left, top, width and height, in pixels."""
    corners: tuple[tuple[float, float], ...]
    """The face's outline, clockwise."""
    confidence: float
    role: Literal["hand", "meld", "indicator", "north", "clutter"]
    meld: int | None
    """The index into `Reading.melds`, for the role `meld`."""
    turned: bool
    """It lies sideways to its row."""
    winning: bool
    doubtful: bool
    """It is unclear, or was changed to fit the rules."""
    alternatives: tuple[Alternative, ...]
    """The likeliest other tiles, best first."""


@dataclass(frozen=True, slots=True)
class ReadMeld:
    kind: Literal["chi", "pon", "kan", "ankan"]
    tiles: str


@dataclass(frozen=True, slots=True)
class Reading:
    """The hand in a photo, with tiles as in `123m055p11z`. `str` gives what `scan` prints."""

    hand: str
    """The concealed tiles with the winning tile. Empty if no hand was found."""
    melds: tuple[ReadMeld, ...]
    win: str | None
    dora: str
    """Tiles that could be dora indicators."""
    kita: int
    """How many tiles could be extracted norths."""
    probability: float
    """That the tiles of `hand` and `melds`, and which are called, are all right."""
    sure: bool
    """The probability has reached the threshold of the models folder."""
    hints: tuple[str, ...]
    """Why it is not sure, the most useful first."""
    tiles: tuple[ReadTile, ...] = field(repr=False)
    """The face-up tiles of `hand` and `melds`, in the order in which they lie."""
    others: tuple[ReadTile, ...] = field(repr=False)

    def to_record(self) -> dict[str, Any]:
        """`hand`, `melds` and `win`, for `mjscoring.hand_from_record`."""
        melds = [{"kind": meld.kind, "tiles": meld.tiles} for meld in self.melds]
        return {"hand": self.hand, "melds": melds, "win": self.win}

    def __str__(self) -> str:
        if not self.tiles:
            return "no hand"
        parts = [self.hand, *(f"{meld.kind} {meld.tiles}" for meld in self.melds)]
        extras = {"win": self.win, "dora": self.dora, "kita": self.kita}
        parts += [f"{name} {value}" for name, value in extras.items() if value]
        doubts = "; ".join(HINTS[hint] for hint in self.hints)
        return ", ".join(filter(None, parts)) + (
            " (sure)" if self.sure else f" (not sure: {doubts})"
        )


@dataclass(frozen=True, slots=True)
class Indicators:
    """The face-up tiles of a dead wall. `str` gives what `scan --indicators` prints."""

    dora: str
    probability: float
    sure: bool
    tiles: tuple[ReadTile, ...] = field(repr=False)

    def __str__(self) -> str:
        return (
            f"dora {self.dora} ({'sure' if self.sure else 'not sure'})"
            if self.dora
            else "no indicators"
        )


def indicators_from_json(answer: Mapping[str, Any]) -> Indicators:
    tiles = tuple(map(_tile, answer["tiles"]))
    return Indicators(answer["dora"], answer["probability"], answer["sure"], tiles)


def reading_from_json(answer: Mapping[str, Any]) -> Reading:
    return Reading(
        hand=answer["hand"],
        melds=tuple(ReadMeld(meld["kind"], meld["tiles"]) for meld in answer["melds"]),
        win=answer["win"],
        dora=answer["dora"],
        kita=answer["kita"],
        probability=answer["probability"],
        sure=answer["sure"],
        hints=tuple(answer["hints"]),
        tiles=tuple(map(_tile, answer["tiles"])),
        others=tuple(map(_tile, answer["others"])),
    )


def _tile(tile: Mapping[str, Any]) -> ReadTile:
    frozen = {
        "box": tuple(tile["box"]),
        "corners": tuple(map(tuple, tile["corners"])),
        "alternatives": tuple(Alternative(**other) for other in tile["alternatives"]),
    }
    return ReadTile(**{**tile, **frozen})
