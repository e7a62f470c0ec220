"""A hand's tiles, counted once for the checks, the shapes and the dora."""

from dataclasses import dataclass

from mjscoring.hand import Hand
from mjscoring.tiles import KINDS, NORTH, count_kinds


@dataclass(slots=True)
class Tally:
    """The counts are by kind."""

    tiles: tuple[str, ...]
    """The concealed and the melded tiles."""
    concealed: list[int]
    owned: list[int]
    """With the melds and the norths set aside."""
    seen: list[int]
    """With the indicators too."""


def tally(hand: Hand) -> Tally:
    tiles = hand.held
    concealed = count_kinds(hand.hand)
    owned = concealed.copy()
    for tile in tiles[len(hand.hand) :]:
        owned[KINDS[tile]] += 1
    owned[NORTH] += hand.kita
    seen = owned.copy()
    for tile in hand.dora + hand.ura:
        seen[KINDS[tile]] += 1
    return Tally(tiles, concealed, owned, seen)
