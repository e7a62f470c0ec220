"""A hand and the conditions under which it was won."""

import reprlib
from dataclasses import dataclass

from mjscoring.errors import InputError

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


@dataclass(frozen=True, slots=True)
class Meld:
    kind: str
    tiles: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Hand:
    """The fields are a hand record's keys. `hand` is the concealed tiles with the winning tile."""

    hand: tuple[str, ...]
    win: str | None = None
    melds: tuple[Meld, ...] = ()
    tsumo: bool = False
    seat: str = "S"
    round: str = "E"
    dora: tuple[str, ...] = ()
    ura: tuple[str, ...] = ()
    flags: frozenset[str] = frozenset()
    honba: int = 0
    sticks: int = 0
    kita: int = 0

    def __post_init__(self) -> None:
        for name, wind in (("seat", self.seat), ("round", self.round)):
            if wind not in SEATS:
                raise InputError(f"{name} must be E, S, W or N, not {reprlib.repr(wind)}")
        for flag in sorted(self.flags):
            if flag not in FLAGS:
                raise InputError(f"{reprlib.repr(flag)} is not a flag: use {', '.join(FLAGS)}")
        for name, number in (("honba", self.honba), ("sticks", self.sticks), ("kita", self.kita)):
            if not 0 <= number <= MAX_COUNTERS:
                raise InputError(f"{name} must be from 0 to {MAX_COUNTERS}, not {number}")

    @property
    def closed(self) -> bool:
        return not self.melds or all(meld.kind == "ankan" for meld in self.melds)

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
