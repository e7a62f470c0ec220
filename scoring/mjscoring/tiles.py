"""Tiles in mpsz notation.

A tile is a name such as `3p`, `7z` or `0m` (a red five). Its kind is a number from 0 to 33, in
the order 1-9m, 1-9p, 1-9s, 1-7z, and is the same for a red and a plain five.
"""

import itertools
import re
import reprlib
from collections.abc import Iterable

from mjscoring.errors import InputError, NoSuchTileError

KIND_NAMES = tuple(f"{rank}{suit}" for suit in "mpsz" for rank in range(1, 10))[:34]
KINDS = {name: kind for kind, name in enumerate(KIND_NAMES)} | {"0m": 4, "0p": 13, "0s": 22}
TILES = tuple(sorted(KINDS, key=lambda tile: (KINDS[tile], tile)))
TILES_OF_KIND = tuple(tuple(tile for tile in TILES if KINDS[tile] == kind) for kind in range(34))
RED_FIVES = frozenset(("0m", "0p", "0s"))

EAST, NORTH, HAKU, HATSU, CHUN = 27, 30, 31, 32, 33
WINDS = frozenset(range(EAST, HAKU))
DRAGONS = frozenset((HAKU, HATSU, CHUN))
HONOURS = WINDS | DRAGONS
SUIT_KINDS = tuple(frozenset(range(first, first + 9)) for first in (0, 9, 18))
TERMINALS = frozenset((0, 8, 9, 17, 18, 26))
ORPHANS = TERMINALS | HONOURS
REMOVED_WITH_THREE = range(1, 8)

MAX_LENGTH = 500
UNCLEAR_RED = "it is unclear which five this r makes red; write a red five as 0, as in 406p"

_NOTATION = re.compile(r"(?:[0-9]+[mpsz])*")
_GROUP = re.compile(r"([0-9]+)([mpsz])")


def parse_tiles(text: str) -> tuple[str, ...]:
    """`"120m1z"` gives `("1m", "2m", "0m", "1z")`. `parse_typed` takes looser input."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"{len(text)} characters are more than any hand needs ({MAX_LENGTH})")
    plain = text
    while (at := plain.find("r")) >= 0:
        if (five := five_marked_red(plain, at)) is None:
            raise InputError(f"in {reprlib.repr(text)}, {UNCLEAR_RED}")
        plain = f"{plain[:five]}0{plain[five + 1 :]}".replace("r", "", 1)
    if not _NOTATION.fullmatch(plain):
        raise InputError(f"{reprlib.repr(text)} is not in mpsz notation, such as 123m055p11z")
    tiles = tuple([rank + suit for ranks, suit in _GROUP.findall(plain) for rank in ranks])
    for tile in tiles:
        if tile not in KINDS:
            raise NoSuchTileError(f"there is no tile {tile}: honours run from 1z to 7z")
    return tiles


def five_marked_red(text: str, at: int) -> int | None:
    """Where the five stands that the `r` at `at` makes red, as in `r5p`, `5rp` and `5pr`.

    None if there is no such five, or if it could be one of two suits, as in `5mr5p`.
    """
    before = re.search(r"5([mps]?)\Z", text[:at])
    after = re.match(r"5[0-9r\s]*([mps])", text[at + 1 :])
    if before and after and before[1] not in ("", after[1]):
        return None
    return before.start() if before else at + 1 if after else None


def format_tiles(tiles: Iterable[str]) -> str:
    """The inverse of `parse_tiles`; it keeps the order."""
    groups = itertools.groupby(tiles, key=lambda tile: tile[1])
    return "".join("".join(tile[0] for tile in group) + suit for suit, group in groups)


def sort_tiles(tiles: Iterable[str]) -> tuple[str, ...]:
    """By kind, a red five before the plain ones."""
    return tuple(sorted(tiles, key=lambda tile: (KINDS[tile], tile)))


def kind_name(kind: int) -> str:
    return KIND_NAMES[kind]


def count_kinds(tiles: Iterable[str]) -> list[int]:
    counts = [0] * 34
    for tile in tiles:
        counts[KINDS[tile]] += 1
    return counts


def dora_kind(indicator: int, players: int) -> int:
    """The kind that an indicator points to. Suits, winds and dragons each wrap around."""
    if indicator >= HAKU:
        return HAKU + (indicator - HAKU + 1) % 3
    if indicator >= EAST:
        return EAST + (indicator - EAST + 1) % 4
    if indicator == 0 and players == 3:
        return 8
    return indicator - 8 if indicator % 9 == 8 else indicator + 1
