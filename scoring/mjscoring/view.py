"""Each way to see a winning hand, with the facts that yaku and fu are read from."""

from dataclasses import dataclass
from typing import Literal

from mjscoring.hand import SEATS, Hand
from mjscoring.rules import Rules
from mjscoring.shapes import Wait, divide, is_orphans, is_seven_pairs, waits_in
from mjscoring.tally import Tally
from mjscoring.tiles import DRAGONS, EAST, KINDS, NORTH, SUIT_KINDS

_WIND_KINDS = {wind: EAST + number for number, wind in enumerate(SEATS)}


@dataclass(slots=True)
class View:
    """The sets include the melds, and are named by their lowest kind."""

    hand: Hand
    rules: Rules
    win: int
    counts: list[int]
    """The concealed tiles by kind."""
    kinds: set[int]
    """The kinds in the hand and its melds."""
    suits: int
    closed: bool
    seat: int
    round: int
    form: Literal["sets", "pairs", "orphans"]
    wait: Wait = "tanki"
    pair: int | None = None
    runs: tuple[int, ...] = ()
    triplets: tuple[int, ...] = ()
    """With the kans."""
    open_triplets: tuple[int, ...] = ()
    kans: tuple[int, ...] = ()

    @property
    def concealed_triplets(self) -> int:
        return len(self.triplets) - len(self.open_triplets)

    @property
    def pair_fu(self) -> int:
        pair = self.pair
        if pair == self.seat or pair == self.round:
            return self.rules.double_wind_fu if self.seat == self.round else 2
        return 2 if pair in DRAGONS or (pair == NORTH and self.rules.north_is_value) else 0

    @property
    def pinfu_shape(self) -> bool:
        return len(self.runs) == 4 and self.wait == "ryanmen" and not self.pair_fu


def views_of(hand: Hand, counted: Tally, win: int, rules: Rules) -> list[View]:
    """Each division into sets, once for each place that the winning tile can have in it.

    Empty unless the hand is a winning shape.
    """
    counts = counted.concealed
    kinds = {KINDS[tile] for tile in counted.tiles}
    suits = 3 - sum(map(kinds.isdisjoint, SUIT_KINDS))
    chis: tuple[int, ...] = ()
    pons = called = kans = chis
    closed = True
    for meld in hand.melds:
        kind = (min(map(KINDS.__getitem__, meld.tiles)),)
        closed = closed and meld.kind == "ankan"
        if meld.kind == "chi":
            chis += kind
        else:
            pons += kind
            called += () if meld.kind == "ankan" else kind
            kans += () if meld.kind == "pon" else kind
    seat, round_ = _WIND_KINDS[hand.seat], _WIND_KINDS[hand.round]
    common = (hand, rules, win, counts, kinds, suits, closed, seat, round_)
    views = []
    for division in divide(counts):
        (pair,), runs, triplets = division
        for wait in waits_in(division, win):
            # A triplet that a discard completes is an open one.
            opened = (*called, win) if wait == "shanpon" and not hand.tsumo else called
            views.append(
                View(*common, "sets", wait, pair, runs + chis, triplets + pons, opened, kans)
            )
    if not hand.melds:
        if is_seven_pairs(counts):
            views.append(View(*common, "pairs"))
        elif not views and is_orphans(counts):
            views.append(View(*common, "orphans"))
    return views
