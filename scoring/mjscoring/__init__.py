"""The reference scoring engine for riichi mahjong. `docs/rules.md` is its manual.

>>> result = score(Hand("234567m345p22678s", win="8s", flags="riichi"), "tenhou")
>>> result.yaku, result.fu, result.points
({'riichi': 1, 'pinfu': 1, 'tanyao': 1}, 30, 3900)
"""

from mjscoring.api import describe, find_waits, score, score_each_win
from mjscoring.engine import Score
from mjscoring.errors import HandError, InputError
from mjscoring.hand import Hand, Meld
from mjscoring.house_rules import resolve_rules
from mjscoring.payments import Payment, Value, payment
from mjscoring.records import hand_from_record, hand_to_record
from mjscoring.rules import Rules
from mjscoring.settlement import Draw, Outcome, Settlement, Stakes, Win, settle
from mjscoring.tiles import format_tiles, parse_tiles
from mjscoring.typed import parse_typed
from mjscoring.typed_hand import parse_hand
from mjscoring.waits import Wait, Waits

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
    "describe",
    "find_waits",
    "format_tiles",
    "hand_from_record",
    "hand_to_record",
    "parse_hand",
    "parse_tiles",
    "parse_typed",
    "payment",
    "resolve_rules",
    "score",
    "score_each_win",
    "settle",
]
