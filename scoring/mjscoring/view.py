"""Each split of a winning hand, with the facts that yaku and fu are read from."""

from typing import NamedTuple

from mjscoring.hand import SEATS, Hand
from mjscoring.rules import Rules
from mjscoring.shapes import Split, splits
from mjscoring.tiles import DRAGONS, EAST, KINDS, NORTH, count_kinds


class View(NamedTuple):
    hand: Hand
    rules: Rules
    split: Split
    win: int
    counts: list[int]
    """The concealed tiles by kind."""
    kinds: frozenset[int]
    """The kinds in the hand and its melds."""
    suits: int
    triplets: frozenset[int]
    concealed_triplets: int
    kans: int
    closed: bool
    seat: int
    round: int

    @property
    def pair_fu(self) -> int:
        pair = self.split.pair
        if pair == self.seat == self.round:
            return self.rules.double_wind_fu
        north = pair == NORTH and self.rules.north_is_value
        return 2 if pair in DRAGONS or pair in (self.seat, self.round) or north else 0

    @property
    def pinfu_shape(self) -> bool:
        return len(self.split.runs) == 4 and self.split.wait == "ryanmen" and not self.pair_fu


def views_of(hand: Hand, win: int, rules: Rules) -> list[View]:
    """Empty unless the hand is a winning shape."""
    counts = count_kinds(hand.hand)
    kinds = frozenset(map(KINDS.__getitem__, hand.held))
    suits = len({kind // 9 for kind in kinds if kind < EAST})
    winds = EAST + SEATS.index(hand.seat), EAST + SEATS.index(hand.round)
    views = []
    for split in splits(counts, hand.melds, win, hand.tsumo):
        triplets, concealed, kans = (
            zip(*split.triplets, strict=True) if split.triplets else [()] * 3
        )
        sets = frozenset(triplets), sum(concealed), sum(kans)
        views.append(
            View(hand, rules, split, win, counts, kinds, suits, *sets, hand.closed, *winds)
        )
    return views
