"""From han and fu to points."""

import functools
from typing import NamedTuple

from mjscoring.rules import Rules

STICK = 1000
MANGAN = 2000
YAKUMAN = 8000
LIMITS = ((11, "sanbaiman", 6000), (8, "baiman", 4000), (6, "haneman", 3000), (5, "mangan", MANGAN))


class Value(NamedTuple):
    """A true yakuman has `han` and `fu` 0; a counted one has `yakuman` 0."""

    han: int = 0
    fu: int = 0
    yakuman: int = 0


class Shares(NamedTuple):
    """What each payer hands over; 0 where there is no such payer. `others` is each non-dealer."""

    discarder: int = 0
    dealer: int = 0
    others: int = 0


class Payment(NamedTuple):
    limit: str | None
    shares: Shares
    shares_with_honba: Shares
    points: int
    """What the winner receives for the hand."""
    total: int
    """With honba and sticks."""


def basic_points(value: Value, rules: Rules) -> tuple[int, str | None]:
    """What one non-dealer pays another for a tsumo, before rounding, and the limit's name."""
    if value.yakuman:
        return YAKUMAN * value.yakuman, "yakuman"
    if value.han >= 13 and rules.counted_yakuman != "sanbaiman":
        multiple = value.han // 13 if rules.counted_yakuman == "multiple" else 1
        return YAKUMAN * multiple, "counted-yakuman"
    if value.han >= 5:
        for han, limit, points in LIMITS:
            if value.han >= han:
                return points, limit
    points = value.fu << (value.han + 2)
    if points >= (1920 if rules.kiriage else MANGAN):
        return MANGAN, "mangan"
    return points, None


def payment(
    value: Value, rules: Rules, *, dealer: bool, tsumo: bool, honba: int = 0, sticks: int = 0
) -> Payment:
    basic, limit = basic_points(value, rules)
    bonus = honba * rules.honba_value
    return _payment(basic, limit, dealer, tsumo, bonus, sticks, rules.players, rules.tsumo_loss)


@functools.lru_cache(maxsize=1 << 12)
def _payment(
    basic: int,
    limit: str | None,
    dealer: bool,
    tsumo: bool,
    bonus: int,
    sticks: int,
    players: int,
    tsumo_loss: bool,
) -> Payment:
    if tsumo:
        shares = _tsumo_shares(basic, dealer, split_absent=players == 3 and not tsumo_loss)
        each = bonus // (players - 1)
        with_honba = Shares(0, 0 if dealer else shares.dealer + each, shares.others + each)
        points = shares.dealer + shares.others * (players - (1 if dealer else 2))
    else:
        points = _round_up(basic * (6 if dealer else 4))
        shares, with_honba = Shares(points), Shares(points + bonus)
    return Payment(limit, shares, with_honba, points, points + bonus + sticks * STICK)


def _tsumo_shares(basic: int, dealer: bool, split_absent: bool) -> Shares:
    others = _round_up(basic * (2 if dealer else 1))
    absent_half = _round_up(others // 2) if split_absent else 0
    return Shares(0, 0 if dealer else _round_up(basic * 2) + absent_half, others + absent_half)


def _round_up(points: int) -> int:
    return -(-points // 100) * 100
