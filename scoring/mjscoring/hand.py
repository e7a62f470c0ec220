"""A hand and the conditions under which it was won."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Never, Protocol

from mjscoring.errors import InputError
from mjscoring.tiles import KINDS
from mjscoring.typed import parse_typed

MELD_KINDS = ("chi", "pon", "kan", "ankan")
SEATS = ("E", "S", "W", "N")
FLAGS = (
    "riichi",
    "double-riichi",
    "ippatsu",
    "rinshan",
    "chankan",
    "haitei",
    "houtei",
    "tenhou",
    "chiihou",
    "renhou",
    "open-riichi",
)
MAX_COUNTERS = 999


# Text as `parse_typed` takes it, or tiles such as ("3p", "0m").
Tiles = str | Iterable[str]


class MeldLike(Protocol):
    """A `Meld`, or a meld that the reader found."""

    @property
    def kind(self) -> str: ...
    @property
    def tiles(self) -> Tiles: ...


@dataclass(frozen=True, slots=True, init=False)
class Meld:
    kind: str
    tiles: tuple[str, ...]

    def __init__(self, kind: str, tiles: Tiles) -> None:
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "tiles", _as_tiles("a meld", tiles))


@dataclass(frozen=True, slots=True, init=False)
class Hand:
    """The fields are a hand record's keys. `hand` is the concealed tiles with the winning tile.

    Tiles and flags may be given as text: `Hand("234567m345p22678s", "8s", flags="riichi")`.
    """

    hand: tuple[str, ...]
    win: str | None
    melds: tuple[Meld, ...]
    tsumo: bool
    seat: str
    round: str
    dora: tuple[str, ...]
    ura: tuple[str, ...]
    flags: frozenset[str]
    honba: int
    sticks: int
    kita: int

    def __init__(
        self,
        hand: Tiles,
        win: str | None = None,
        melds: Iterable[MeldLike] = (),
        tsumo: bool = False,
        seat: str = "S",
        round: str = "E",
        dora: Tiles = (),
        ura: Tiles = (),
        flags: str | Iterable[str] = (),
        honba: int = 0,
        sticks: int = 0,
        kita: int = 0,
        **unknown: Never,
    ) -> None:
        for name in unknown:
            flag = name.removeprefix("is_").replace("_", "-")
            fields = ", ".join(self.__dataclass_fields__)
            advice = f'write flags="{flag}"' if flag in FLAGS else f"its fields are {fields}"
            raise InputError(f"a Hand has no {name}: {advice}")
        if tsumo not in (True, False):
            raise InputError(f"tsumo must be True or False, not {reprlib.repr(tsumo)}")
        for name, wind in (("seat", seat), ("round", round)):
            if wind not in SEATS:
                raise InputError(f"{name} must be E, S, W or N, not {reprlib.repr(wind)}")
        for name, number in (("honba", honba), ("sticks", sticks), ("kita", kita)):
            if number not in range(MAX_COUNTERS + 1):
                raise InputError(f"{name} must be from 0 to {MAX_COUNTERS}, not {number!r}")
        values = (
            *(_as_tiles("hand", hand), _as_win(win), tuple(map(_as_meld, melds))),
            *(bool(tsumo), seat, round, _as_tiles("dora", dora), _as_tiles("ura", ura)),
            *(_as_flags(flags), int(honba), int(sticks), int(kita)),
        )
        for name, value in zip(self.__dataclass_fields__, values, strict=True):
            object.__setattr__(self, name, value)

    @property
    def closed(self) -> bool:
        return not self.melds or {meld.kind for meld in self.melds} == {"ankan"}

    @property
    def riichi(self) -> bool:
        return "riichi" in self.flags or "double-riichi" in self.flags

    @property
    def held(self) -> tuple[str, ...]:
        """The concealed and the melded tiles."""
        tiles = self.hand
        for meld in self.melds:
            tiles += meld.tiles
        return tiles

    @property
    def seen(self) -> tuple[str, ...]:
        """Every tile that the record places: held, set aside, or turned as an indicator."""
        return self.held + ("4z",) * self.kita + self.dora + self.ura


def _as_tiles(name: str, given: Tiles) -> tuple[str, ...]:
    if isinstance(given, str):
        return parse_typed(given)
    try:
        tiles = tuple(given)
        if KINDS.keys() >= set(tiles):
            return tiles
    except TypeError:
        pass
    raise InputError(
        f'{name} must be tiles, as in "123m" or ["1m", "2m"], not {reprlib.repr(given)}'
    )


def _as_win(given: str | None) -> str | None:
    if given is None or (isinstance(given, str) and given in KINDS):
        return given
    tiles = _as_tiles("win", given)
    if len(tiles) != 1:
        raise InputError(f"the winning tile must be one tile, not {len(tiles)}")
    return tiles[0]


def _as_meld(given: MeldLike) -> Meld:
    if not hasattr(given, "tiles"):
        raise InputError('write melds=[Meld("pon", "555z")], or parse_hand("123m... pon 555z")')
    return given if isinstance(given, Meld) else Meld(given.kind, given.tiles)


def _as_flags(given: str | Iterable[str]) -> frozenset[str]:
    flags = frozenset(given.replace(",", " ").lower().split() if isinstance(given, str) else given)
    if unknown := flags.difference(FLAGS):
        flag = min(unknown, key=str)
        advice = "tsumo is a field of its own" if flag == "tsumo" else f"use {', '.join(FLAGS)}"
        raise InputError(f"{reprlib.repr(flag)} is not a flag: {advice}")
    return flags
