"""A whole hand as people type it, and as `mjbuild scan` prints it."""

import re
import reprlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mjscoring.errors import InputError
from mjscoring.hand import FLAGS, MELD_KINDS, Hand, Meld
from mjscoring.tiles import KINDS, format_tiles
from mjscoring.typed import half_width, parse_typed

# Room for the longest path before a reading.
MAX_LINE = 5000

_WINDS = {
    spelling: names[0].upper()
    for names in (
        ("e", "east", "東", "东", "1z"),
        ("s", "south", "南", "2z"),
        ("w", "west", "西", "3z"),
        ("n", "north", "北", "4z"),
    )
    for spelling in names
}
_COUNTERS = ("honba", "sticks", "kita")
_WORDS = (*MELD_KINDS, *FLAGS, *_COUNTERS, "win", "dora", "ura", "seat", "round", "tsumo", "ron")
# The longest first, so that chiihou is not read as chi.
_ANY_WORD = "|".join(sorted(_WORDS, key=len, reverse=True)).replace("-", "[- ]")
_WORD = re.compile(rf"({_ANY_WORD})[\s:=]*")
_CERTAINTY = re.compile(r"\((?:sure|not sure\b[^()]*)\)\s*\Z")
# A file's name has a dot or a slash, which no hand has.
_FILE_NAME = re.compile(r".*[./\\][^./\\:]*:\s")


def parse_hand(text: str, **conditions: Any) -> Hand:
    """Reads `"123m456p11789s, pon 777z, win 9s, dora 4p, tsumo"`: tiles, then named parts.

    Keywords are fields of `Hand`, and replace what the text says.

    >>> hand = parse_hand("a.jpg: 123m456p11789s, pon 777z, win 9s (sure)", seat="E")
    >>> hand.melds, hand.win, hand.seat
    ((Meld(kind='pon', tiles=('7z', '7z', '7z')),), '9s', 'E')
    """
    if len(text) > MAX_LINE:
        raise InputError(f"{len(text)} characters are more than any hand needs")
    text = _CERTAINTY.sub("", half_width(text))
    if name := _FILE_NAME.match(text):
        text = text[name.end() :]
    tiles, *parts = _WORD.split(text.lower())
    fields: dict[str, Any] = {"melds": [], "flags": [], "dora": (), "ura": ()}
    for word, rest in zip(parts[::2], parts[1::2], strict=True):
        for field, value in _fields(word.replace(" ", "-"), rest.strip(", \t\r\n")):
            if isinstance(value, list | tuple):
                fields[field] += value
            elif fields.setdefault(field, value) != value:
                raise InputError(f"{field} is given twice")
    return replace(Hand(parse_typed(tiles), **fields), **conditions)


def _fields(word: str, rest: str) -> Iterator[tuple[str, object]]:
    if word in MELD_KINDS:
        yield "melds", [Meld(word, rest)]
    elif word in ("dora", "ura"):
        yield word, parse_typed(rest)
    elif word in ("seat", "round"):
        yield word, parse_wind(rest)
    elif word in _COUNTERS:
        if not re.fullmatch("[0-9]{1,9}", rest):
            raise InputError(f"{word} must be followed by a number, as in {word} 1")
        yield word, int(rest)
    elif word == "win":
        yield "win", rest
    elif word in ("tsumo", "ron"):
        yield "tsumo", word == "tsumo"
        if rest:
            yield "win", rest.removeprefix("on ")
    elif rest:
        raise InputError(f"{reprlib.repr(rest)} follows {word}: put the concealed tiles first")
    else:
        yield "flags", [word]


def parse_wind(text: str) -> str:
    wind = _WINDS.get(half_width(text).strip().lower())
    if wind is None:
        raise InputError(f"{reprlib.repr(text)} is not a wind: use E, S, W or N")
    return wind


def parse_melds(text: str) -> list[Meld]:
    """`pon:555z,chi:340m`. Three tiles need no kind."""
    melds = []
    for part in filter(str.strip, half_width(text).lower().split(",")):
        kind = next(filter(part.strip().startswith, MELD_KINDS), "")
        tiles = parse_typed(part.strip().removeprefix(kind).lstrip(":= "))
        if not kind and len(tiles) == 4:
            name = format_tiles(tiles)
            raise InputError(f"is {name} open or closed? Write kan:{name} or ankan:{name}")
        alike = len({KINDS[tile] for tile in tiles}) == 1
        melds.append(Meld(kind or ("pon" if alike else "chi"), tiles))
    return melds
