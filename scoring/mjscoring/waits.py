"""A hand one tile short: how far it is from ready, what completes it, and what that pays."""

from dataclasses import dataclass, replace

from mjscoring.checks import RON_ONLY, TSUMO_ONLY, check_count, check_table, check_tiles
from mjscoring.engine import Score, try_score
from mjscoring.errors import HandError
from mjscoring.hand import Hand
from mjscoring.rules import Rules
from mjscoring.shapes import is_winning_shape
from mjscoring.tally import tally
from mjscoring.tiles import EAST, KIND_NAMES, ORPHANS, REMOVED_WITH_THREE, count_kinds


@dataclass(frozen=True, slots=True)
class Wait:
    tile: str
    left: int
    """Copies that are not in the hand, its melds, its norths or the indicators."""
    ron: Score | HandError
    tsumo: Score | HandError


@dataclass(frozen=True, slots=True)
class Waits:
    shanten: int
    waits: tuple[Wait, ...]


def find_waits(hand: Hand, rules: Rules) -> Waits:
    """A tile of which the hand and its melds hold all four is no wait."""
    check_count(hand, 13)
    counted = tally(hand)
    check_tiles(hand, counted, rules)
    check_table(hand, rules)
    counts = counted.concealed
    melded = count_kinds(tile for meld in hand.melds for tile in meld.tiles)
    removed = REMOVED_WITH_THREE if rules.players == 3 else ()
    limits = [0 if kind in removed else 4 - melded[kind] for kind in range(34)]
    waits = tuple(
        _wait(hand, kind, rules)
        for kind, count in enumerate(counts)
        if count < limits[kind]
        and is_winning_shape([*counts[:kind], count + 1, *counts[kind + 1 :]])
    )
    return Waits(0 if waits else shanten(counts, limits), waits)


def _wait(hand: Hand, kind: int, rules: Rules) -> Wait:
    """A five is priced as a plain one, unless only red ones are left."""
    name = tile = KIND_NAMES[kind]
    seen = hand.seen
    if kind < EAST and name[0] == "5" and seen.count(name) >= 4 - rules.red_fives(name[1]):
        tile = f"0{name[1]}"
    won = replace(hand, hand=(*hand.hand, tile), win=tile)
    return Wait(
        name,
        left=4 - count_kinds(seen)[kind],
        ron=try_score(replace(won, tsumo=False, flags=hand.flags - TSUMO_ONLY), rules),
        tsumo=try_score(replace(won, tsumo=True, flags=hand.flags - RON_ONLY), rules),
    )


def shanten(counts: list[int], limits: list[int]) -> int:
    """One less than the tiles missing from the nearest winning shape that keeps within `limits`."""
    size = sum(counts)
    missing = _missing_from_sets(counts, limits, size // 3)
    if size >= 13:
        most = sorted((min(count, 2) for count in counts), reverse=True)
        orphans = [counts[kind] for kind in ORPHANS]
        missing = min(missing, 14 - sum(most[:7]), 1 + orphans.count(0) - (max(orphans) > 1))
    return missing - 1


def _missing_from_sets(counts: list[int], limits: list[int], wanted: int) -> int:
    # Builds every target hand kind by kind. A state is (runs begun one kind back, runs begun two
    # back, sets, pairs). Three equal runs use the tiles of three triplets, so two are enough.
    fewest = {(0, 0, 0, 0): 0}
    for kind, (count, limit) in enumerate(zip(counts, limits, strict=True)):
        starts = (0, 1, 2) if kind < EAST and kind % 9 < 7 else (0,)
        following: dict[tuple[int, int, int, int], int] = {}
        for (one_back, two_back, sets, pairs), missing in fewest.items():
            for runs in starts:
                for triplet, pair in ((0, 0), (1, 0), (0, 1)):
                    copies = one_back + two_back + runs + 3 * triplet + 2 * pair
                    state = (runs, one_back, sets + runs + triplet, pairs + pair)
                    if copies <= limit and state[2] <= wanted and state[3] <= 1:
                        cost = missing + max(0, copies - count)
                        following[state] = min(cost, following.get(state, cost))
        fewest = following
    return fewest[0, 0, wanted, 1]
