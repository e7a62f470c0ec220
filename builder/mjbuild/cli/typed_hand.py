"""Turns what was typed after `mjbuild score` into a hand, and answers it."""

import re
import reprlib
from dataclasses import replace

from mjscoring import (
    Hand,
    HandError,
    InputError,
    Meld,
    Rules,
    Score,
    Waits,
    find_waits,
    parse_typed,
    score,
    score_each_win,
)
from mjscoring.hand import MELD_KINDS
from mjscoring.tiles import KINDS, format_tiles
from mjscoring.typed import half_width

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
_MELD = re.compile(rf"\s*(?:({'|'.join(MELD_KINDS)})[\s:=]*)?(.*)", re.IGNORECASE | re.DOTALL)


def typed_wind(text: str) -> str:
    wind = _WINDS.get(half_width(text).strip().lower())
    if wind is None:
        raise InputError(f"{reprlib.repr(text)} is not a wind: use E, S, W or N")
    return wind


def typed_win(text: str | None) -> str | None:
    if text is None:
        return None
    tiles = parse_typed(text)
    if len(tiles) != 1:
        raise InputError(f"the winning tile must be one tile, not {len(tiles)}")
    return tiles[0]


def typed_melds(text: str) -> list[Meld]:
    """`pon:555z,chi:340m`. Three tiles need no kind."""
    melds = []
    for part in filter(str.strip, half_width(text).split(",")):
        match = _MELD.fullmatch(part)
        assert match is not None
        tiles = parse_typed(match[2])
        if match[1] is None and len(tiles) == 4:
            name = format_tiles(tiles)
            raise InputError(f"is {name} open or closed? Write kan:{name} or ankan:{name}")
        kind = match[1] or ("pon" if len({KINDS[tile] for tile in tiles}) == 1 else "chi")
        melds.append(Meld(kind.lower(), tiles))
    return melds


def answer(hand: Hand, rules: Rules) -> tuple[Hand, Score | Waits]:
    """The waits of a hand one tile short, or else its score.

    The winning tile may be left out only where it makes no difference.
    """
    if hand.win is None:
        if len(hand.hand) + 3 * len(hand.melds) == 13:
            return hand, find_waits(hand, rules)
        results = score_each_win(hand, rules)
        outcomes = {
            result.code if isinstance(result, HandError) else (result.fu, *result.yaku.items())
            for result in results.values()
        }
        if len(outcomes) > 1:
            raise HandError("win-missing")
        hand = replace(hand, win=next(iter(results), None))
    return hand, score(hand, rules)
