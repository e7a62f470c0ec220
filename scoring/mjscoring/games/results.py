"""Places and results. Sums are made in points, and given in thousands, so no fraction drifts."""

from collections.abc import Sequence
from typing import NamedTuple

from mjscoring.payments import STICK
from mjscoring.rules import Rules


class Extras(NamedTuple):
    """What is added to a player's result after uma, in thousands."""

    chombo: float
    yakitori: float
    bust: float
    adjustment: float


class Standing(NamedTuple):
    place: int
    """From 1; equal where a place is shared."""
    score: int
    """With leftover sticks."""
    uma: float
    penalty: float
    """The sum of the player's `Extras`."""
    result: float
    """In thousands, with uma, oka and `penalty`."""


def in_points(thousands: float) -> int:
    return round(thousands * 1000)


def result_unit(rules: Rules) -> int:
    return 1000 if rules.rounded else 100


def share(points: int, unit: int, group: Sequence[int], player: int) -> int:
    """Shares out points in whole units; what is over goes to the earliest seats: 400, 300, 300."""
    each, over = divmod(points // unit, len(group))
    return (each + (group.index(player) < over)) * unit


def standings(
    scores: Sequence[int], sticks: int, extras: Sequence[Extras], rules: Rules
) -> tuple[Standing, ...]:
    """By player."""
    groups = _ranking(scores, rules)
    afloat = sum(score >= rules.return_points for score in scores)
    umas = rules.floating_uma[afloat - 1] if 0 < afloat <= len(rules.floating_uma) else rules.uma
    if rules.leftover_sticks == "lost":
        sticks = 0
    unit = result_unit(rules)
    counted = [_to_thousands(score) if rules.rounded else score for score in scores]
    found: dict[int, Standing] = {}
    for group in groups:
        above = len(found)
        uma = sum(map(in_points, umas[above : above + len(group)]))
        oka = 0 if above else (rules.return_points - rules.start_points) * rules.players
        for player in group:
            score = scores[player] + (0 if above else _sticks_taken(sticks, group, player, rules))
            if not rules.rounded:
                earned = score + share(uma + oka, unit, group, player)
            elif above:
                earned = counted[player] + share(uma, unit, group, player)
            else:
                # First place takes what the others' rounding leaves, so the total is unchanged.
                others = sum(counted) - sum(counted[each] for each in group)
                left = _to_thousands(sum(scores) + sticks * STICK - others)
                earned = share(left + uma + oka, unit, group, player)
            penalty = sum(map(in_points, extras[player]))
            result = earned - rules.return_points + penalty
            own_uma = share(uma, unit, group, player)
            found[player] = Standing(
                above + 1, score, own_uma / 1000, penalty / 1000, result / 1000
            )
    return tuple(found[player] for player in range(rules.players))


def _ranking(scores: Sequence[int], rules: Rules) -> list[list[int]]:
    """The players by place; those who share a place are one group, in seat order."""
    order = sorted(range(rules.players), key=lambda player: -scores[player])
    if rules.ties == "seat":
        return [[player] for player in order]
    distinct = sorted(set(scores), reverse=True)
    return [[player for player in order if scores[player] == score] for score in distinct]


def _sticks_taken(sticks: int, first: Sequence[int], player: int, rules: Rules) -> int:
    if rules.leftover_sticks == "first-by-stick":
        return sticks * share(STICK, 100, first, player)
    return share(sticks * STICK, 100, first, player)


def _to_thousands(points: int) -> int:
    """Halves go away from zero."""
    return (abs(points) + 500) // 1000 * (1000 if points > 0 else -1000)
