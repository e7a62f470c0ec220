"""The reference scoring engine for riichi mahjong. `docs/rules.md` is its manual.

>>> hand = hand_from_record({"hand": "234567m345p22678s", "win": "8s", "flags": ["riichi"]})
>>> result = score(hand, resolve_rules("tenhou"))
>>> result.yaku, result.fu, result.points
({'riichi': 1, 'pinfu': 1, 'tanyao': 1}, 30, 3900)
"""

from mjscoring.engine import Score, score, score_each_win
from mjscoring.errors import HandError, InputError
from mjscoring.hand import Hand, Meld
from mjscoring.house_rules import resolve_rules
from mjscoring.payments import Payment, Value, payment
from mjscoring.records import hand_from_record, hand_to_record
from mjscoring.rules import Rules
from mjscoring.settlement import Draw, Outcome, Settlement, Stakes, Win, settle
from mjscoring.tiles import format_tiles, parse_tiles
from mjscoring.typed import parse_typed
from mjscoring.waits import Wait, Waits, find_waits

__all__ = [
    "Draw",
    "Hand",
    "HandError",
    "InputError",
    "Meld",
    "Outcome",
    "Payment",
    "Rules",
    "Score",
    "Settlement",
    "Stakes",
    "Value",
    "Wait",
    "Waits",
    "Win",
    "find_waits",
    "format_tiles",
    "hand_from_record",
    "hand_to_record",
    "parse_tiles",
    "parse_typed",
    "payment",
    "resolve_rules",
    "score",
    "score_each_win",
    "settle",
]
