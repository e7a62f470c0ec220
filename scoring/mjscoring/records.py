"""Hand, wait and settlement records: reading them, and comparing a result with `expect`."""

import json
import reprlib
from collections.abc import Mapping
from typing import Any

from mjscoring.engine import Score, score
from mjscoring.errors import HandError, InputError, NoSuchTileError
from mjscoring.fields import Json, listed, optional, required
from mjscoring.hand import Hand, Meld
from mjscoring.keys import warn_of_foreign_keys
from mjscoring.payments import Value
from mjscoring.rules import Rules, rules_of
from mjscoring.settlement import Draw, Outcome, Stakes, Win, settle
from mjscoring.tiles import format_tiles, parse_tiles, sort_tiles
from mjscoring.waits import Waits, find_waits

Result = dict[str, Any]

EXPECT_KEYS = (
    *("han", "fu", "yakuman", "points", "total", "yaku"),
    *("limit", "wait", "pays", "fu_lines", "liable_yakuman"),
    *("error", "detail", "fault"),
    *("waits", "shanten", "wait_values"),
    *("changes", "sticks_left", "winners"),
)


def hand_from_record(record: Json) -> Hand:
    """Reads the hand and its conditions.

    An unknown key that may bear on the score raises `InputError`, and any other gives a warning.
    """
    if not isinstance(record, Mapping):
        raise InputError('a record is a dict, such as {"hand": "123m..."}; parse_hand reads text')
    warn_of_foreign_keys(record, "hand")

    def tiles(key: str) -> tuple[str, ...]:
        return parse_tiles(optional(record, key, str) or "")

    win = tiles("win")
    if len(win) > 1:
        raise InputError(f"win must be one tile, not {len(win)}")
    return Hand(
        hand=parse_tiles(required(record, "hand", str)),
        win=win[0] if win else None,
        melds=tuple(
            Meld(required(meld, "kind", str), parse_tiles(required(meld, "tiles", str)))
            for meld in listed(record, "melds", dict)
        ),
        tsumo=optional(record, "tsumo", bool) or False,
        seat=optional(record, "seat", str) or "S",
        round=optional(record, "round", str) or "E",
        dora=tiles("dora"),
        ura=tiles("ura"),
        flags=frozenset(listed(record, "flags", str)),
        honba=optional(record, "honba", int) or 0,
        sticks=optional(record, "sticks", int) or 0,
        kita=optional(record, "kita", int) or 0,
    )


def hand_to_record(hand: Hand) -> Result:
    """Empty and zero keys are left out."""
    record = {
        "hand": format_tiles(hand.hand),
        "win": hand.win,
        "melds": [{"kind": meld.kind, "tiles": format_tiles(meld.tiles)} for meld in hand.melds],
        "tsumo": hand.tsumo,
        "seat": hand.seat,
        "round": hand.round,
        "dora": format_tiles(hand.dora),
        "ura": format_tiles(hand.ura),
        "flags": sorted(hand.flags),
        "honba": hand.honba,
        "sticks": hand.sticks,
        "kita": hand.kita,
    }
    return {key: value for key, value in record.items() if value}


def rules_from_record(record: Json) -> Rules:
    return rules_of(required(record, "rules", str), optional(record, "options", dict))


def kind_of_record(record: Json) -> str:
    return "hand" if record.get("settle") is None else "settlement"


def evaluate(record: Json) -> Result:
    """Every key that the record's `expect` may ask for. Raises `InputError` if it is malformed."""
    rules = rules_from_record(record)
    if (deal := optional(record, "settle", dict)) is not None:
        warn_of_foreign_keys(record, "settlement")
        changes, sticks, winners = settle(outcome_from_record(deal), _stakes(deal), rules)
        return {"changes": list(changes), "sticks_left": sticks, "winners": list(winners)}
    try:
        hand = hand_from_record(record)
        return as_result(score(hand, rules) if hand.win else find_waits(hand, rules))
    except NoSuchTileError:
        return as_result(HandError("no-such-tile"))
    except HandError as refusal:
        return as_result(refusal)


def as_result(found: Score | Waits | HandError) -> Result:
    if isinstance(found, HandError):
        fault = [found.tiles, list(found.flags), found.count, found.allowed]
        return {"error": found.code, "detail": found.detail, "fault": fault}
    if isinstance(found, Waits):
        return {
            "waits": format_tiles(wait.tile for wait in found.waits),
            "shanten": found.shanten,
            "wait_values": {
                wait.tile: {"left": wait.left, "ron": _total(wait.ron), "tsumo": _total(wait.tsumo)}
                for wait in found.waits
            },
        }
    return {
        "han": found.han,
        "fu": found.fu,
        "yakuman": found.yakuman,
        "points": found.points,
        "total": found.total,
        "yaku": dict(found.yaku),
        "limit": found.limit,
        "wait": found.wait,
        "pays": {payer: due for payer, due in found.shares_with_honba._asdict().items() if due},
        "fu_lines": [list(line) for line in found.fu_lines],
        "liable_yakuman": found.liable_yakuman,
    }


def expectation(record: Json) -> Result:
    """The record's `expect`, checked, and in the form that `evaluate` gives."""
    expect = dict(required(record, "expect", dict))
    if not expect:
        raise InputError("expect is empty")
    for key in expect:
        if key not in EXPECT_KEYS:
            raise InputError(f"expect has the unknown key {reprlib.repr(key)}")
    if "waits" in expect:
        expect["waits"] = format_tiles(sort_tiles(parse_tiles(required(expect, "waits", str))))
    if "yaku" in expect:
        yaku = required(expect, "yaku", dict)
        expect["yaku"] = {name: worth for name, worth in yaku.items() if worth != 0}
    return expect


def differences(expect: Json, result: Json) -> list[str]:
    """One phrase for each expected key that the result does not match."""
    if "error" in result and "error" not in expect:
        return [f"refused with {result['error']} ({result['detail']})"]
    return [
        f"{key} is {json.dumps(result[key]) if key in result else 'absent'},"
        f" expected {json.dumps(wanted)}"
        for key, wanted in expect.items()
        if key not in result or result[key] != wanted
    ]


def _total(found: Score | HandError) -> int | str:
    return found.code if isinstance(found, HandError) else found.total


def _stakes(deal: Json) -> Stakes:
    return Stakes(*(optional(deal, key, int) or 0 for key in Stakes._fields))


def outcome_from_record(deal: Json) -> Outcome:
    draw = optional(deal, "draw", dict)
    return Outcome(
        riichi=listed(deal, "riichi", int),
        wins=tuple(_win(win) for win in listed(deal, "wins", dict)),
        draw=None if draw is None else _draw(draw),
        chombo=listed(deal, "chombo", int),
    )


def _draw(draw: Json) -> Draw:
    kind = required(draw, "kind", str)
    return Draw(kind, listed(draw, "tenpai", int), listed(draw, "nagashi", int))


def _win(win: Json) -> Win:
    return Win(
        winner=required(win, "winner", int),
        discarder=optional(win, "from", int),
        value=Value(*(optional(win, key, int) or 0 for key in Value._fields)),
        liable=optional(win, "liable", int),
        liable_yakuman=optional(win, "liable_yakuman", int) or 1,
    )
