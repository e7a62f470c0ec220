"""The package's calls on a hand, which take hands and rules in each form that people have them."""

from collections.abc import Mapping
from typing import Any

from mjscoring import engine, report, waits
from mjscoring.definitions import PRESETS
from mjscoring.engine import Score
from mjscoring.errors import HandError, InputError
from mjscoring.hand import Hand
from mjscoring.house_rules import RulesName, resolve_rules
from mjscoring.records import hand_from_record, rules_from_record
from mjscoring.rules import Rules, rules_of
from mjscoring.typed_hand import parse_hand
from mjscoring.waits import Waits

# A hand, text for `parse_hand`, or a hand record.
AnyHand = Hand | str | Mapping[str, Any]
# Rules, or a name for `resolve_rules`. None means a record's own rules, or else Tenhou's.
AnyRules = Rules | RulesName | None


def score(hand: AnyHand, rules: AnyRules = None) -> Score:
    """Raises `HandError` for a hand that is impossible, incomplete or without yaku.

    The winning tile may be left out where it changes nothing.
    """
    hand, rules = _hand(hand), _rules(rules, hand)
    return engine.score(hand if hand.win else engine.with_any_win(hand, rules), rules)


def score_each_win(hand: AnyHand, rules: AnyRules = None) -> dict[str, Score | HandError]:
    """The result for each kind of concealed tile, were it the winning one."""
    return engine.score_each_win(_hand(hand), _rules(rules, hand))


def find_waits(hand: AnyHand, rules: AnyRules = None) -> Waits:
    """For a hand one tile short. A tile of which it and its melds hold all four is no wait."""
    return waits.find_waits(_hand(hand), _rules(rules, hand))


def describe(result: Score | Waits, hand: AnyHand, rules: AnyRules = None) -> str:
    """The result for that hand under those rules, in the words of `mjbuild score`."""
    if not isinstance(result, Score | Waits):
        raise InputError("write describe(score(hand, rules), hand, rules)")
    resolved = _rules(rules, hand)
    name = next((name for name in PRESETS if rules_of(name) == resolved), "of the house")
    return report.describe(result, _hand(hand), resolved, rules if isinstance(rules, str) else name)


def _hand(hand: AnyHand) -> Hand:
    if isinstance(hand, Hand):
        return hand
    if isinstance(hand, str):
        return parse_hand(hand)
    if isinstance(hand, Mapping):
        return hand_from_record(hand)
    raise InputError(
        f"a {type(hand).__name__} is no hand: write Hand(tiles, win=...), or reading.to_record()"
    )


def _rules(rules: AnyRules, hand: AnyHand) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if rules is None and isinstance(hand, Mapping):
        return rules_from_record({**hand, "rules": hand.get("rules") or "tenhou"})
    return resolve_rules("tenhou" if rules is None else rules)
