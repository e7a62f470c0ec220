"""Scores a winning hand by its best-paying view."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from mjscoring.checks import check_count, check_flags, check_table, check_tiles, winning_kind
from mjscoring.definitions import YAKU
from mjscoring.errors import HandError
from mjscoring.fu import FuLine, exact_fu, fu_lines, round_fu
from mjscoring.hand import Hand
from mjscoring.payments import Shares, Value, basic_points, payment
from mjscoring.rules import Rules
from mjscoring.tally import Tally, tally
from mjscoring.tiles import DRAGONS, KINDS, ORPHANS, WINDS, sort_tiles
from mjscoring.view import View, views_of
from mjscoring.yaku import find_bonuses, find_yaku, find_yakuman


class Score(NamedTuple):
    han: int
    fu: int
    yakuman: int
    yaku: dict[str, int]
    """Han, or for a yakuman its multiple, in the order in which they are called."""
    wait: str
    fu_lines: tuple[FuLine, ...]
    liable_yakuman: int
    """How many of the yakuman another player can be liable for."""
    limit: str | None
    shares: Shares
    shares_with_honba: Shares
    points: int
    total: int


@dataclass(slots=True)
class _Candidate:
    value: Value
    yaku: dict[str, int]
    wait: str
    lines: tuple[FuLine, ...] = ()


def score(hand: Hand, rules: Rules) -> Score:
    """Raises `HandError` for a hand that is impossible, incomplete or without yaku."""
    check_count(hand, 14)
    counted = tally(hand)
    check_tiles(hand, counted, rules)
    views = _views(hand, counted, rules)
    if not views:
        raise HandError("no-shape")
    check_table(hand, rules)
    if hand.flags:
        check_flags(hand)
    bonuses = find_bonuses(hand, counted, rules)
    candidates: list[_Candidate] = []
    for view in views:
        candidates += _candidates(view, bonuses)
    if not candidates:
        if any(map(find_yaku, views)):
            raise HandError("too-few-han", allowed=rules.han_needed(hand.honba))
        if views[0].kinds.isdisjoint(ORPHANS):
            raise HandError("open-tanyao")
        raise HandError("only-dora" if bonuses else "no-yaku")
    if len(candidates) > 1:
        candidates.sort(key=lambda each: _rank(each, rules), reverse=True)
    best = candidates[0]
    value = best.value
    paid = payment(
        value,
        rules,
        dealer=hand.seat == "E",
        tsumo=hand.tsumo,
        honba=hand.honba,
        sticks=hand.sticks,
    )
    liable = min(value.yakuman, _liable_yakuman(hand, best.yaku, rules)) if value.yakuman else 0
    return Score._make((*value, best.yaku, best.wait, best.lines, liable, *paid))


def try_score(hand: Hand, rules: Rules) -> Score | HandError:
    """As `score`, but a refusal is returned."""
    try:
        return score(hand, rules)
    except HandError as refusal:
        return refusal


def score_each_win(hand: Hand, rules: Rules) -> dict[str, Score | HandError]:
    """The result for each kind of concealed tile, were it the winning one."""
    one_of_each = {KINDS[tile]: tile for tile in sort_tiles(hand.hand)}
    return {tile: try_score(replace(hand, win=tile), rules) for tile in one_of_each.values()}


def with_any_win(hand: Hand, rules: Rules) -> Hand:
    """Names a winning tile, where each gives the same result. Raises `HandError` elsewhere."""
    results = score_each_win(hand, rules)
    distinct = {
        result.code if isinstance(result, HandError) else (result.fu, *result.yaku.items())
        for result in results.values()
    }
    if len(distinct) > 1:
        raise HandError("win-missing")
    return replace(hand, win=next(iter(results), None))


def _views(hand: Hand, counted: Tally, rules: Rules) -> list[View]:
    win = winning_kind(hand, rules)
    if rules.dealt_best_wait and "tenhou" in hand.flags:
        kinds = sorted({KINDS[tile] for tile in hand.hand})
        return [view for kind in kinds for view in views_of(hand, counted, kind, rules)]
    return views_of(hand, counted, win, rules)


def _candidates(view: View, bonuses: dict[str, int]) -> list[_Candidate]:
    rules = view.rules
    if yakuman := find_yakuman(view):
        multiple = sum(yakuman.values()) if rules.stack_yakuman else max(yakuman.values())
        return [_Candidate(Value(yakuman=multiple), yakuman, view.wait)]
    lines = fu_lines(view)
    fu = round_fu(exact_fu(lines))
    found = []
    yaku = find_yaku(view)
    if sum(yaku.values()) >= rules.han_needed(view.hand.honba):
        yaku |= bonuses
        found.append(_Candidate(Value(sum(yaku.values()), fu), yaku, view.wait, lines))
    if rules.renhou == "mangan" and "renhou" in view.hand.flags:
        han = YAKU["renhou"]["closed"]
        found.append(_Candidate(Value(han, fu), {"renhou": han}, view.wait, lines))
    return found


def _rank(candidate: _Candidate, rules: Rules) -> tuple[int, ...]:
    """At equal pay a true yakuman is shown, and otherwise more han and then more fu."""
    value = candidate.value
    return basic_points(value, rules)[0], value.yakuman, value.han, exact_fu(candidate.lines)


def _liable_yakuman(hand: Hand, yaku: dict[str, int], rules: Rules) -> int:
    """Liability needs all of the yakuman's sets on the table, and at least one of them called."""
    if rules.liability == "none":
        return 0
    liable = 0
    for name, kinds in (("daisangen", DRAGONS), ("daisuushii", WINDS)):
        melds = [meld for meld in hand.melds if KINDS[meld.tiles[0]] in kinds]
        if len(melds) == len(kinds) and any(meld.kind != "ankan" for meld in melds):
            liable += yaku[name]
    if rules.liability_suukantsu and not hand.closed:
        liable += yaku.get("suukantsu", 0)
    return liable
