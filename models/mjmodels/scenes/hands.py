"""Deals legal hands, and the rest of the tiles for the table around them."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Literal

from mjmodels.classes import FIVES, KINDS, plain
from mjscoring.shapes import is_winning_shape
from mjscoring.tiles import count_kinds

# "near" is fourteen tiles that one exchange would turn into a win.
Shape = Literal["win", "waiting", "near"]
ORPHANS = [kind for kind in KINDS if kind[0] in "19" or kind[1] == "z"]


@dataclass(frozen=True)
class Meld:
    kind: str
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class Hand:
    concealed: tuple[str, ...]
    melds: tuple[Meld, ...]
    # The tile of `concealed` that came last, if there are fourteen.
    last: str | None
    # For each tile of `concealed`, the number of the set or pair that it belongs to.
    sets: tuple[int, ...] = ()

    @property
    def wins(self) -> bool:
        return self.last is not None and is_winning_shape(count_kinds(self.concealed))

    @property
    def tiles(self) -> list[str]:
        return [*self.concealed, *(tile for meld in self.melds for tile in meld.tiles)]


def deal_hand(rng: Random, shape: Shape, melds: int) -> Hand:
    while True:
        groups, called = _winning_tiles(rng, melds)
        numbered = [(tile, number) for number, group in enumerate(groups) for tile in group]
        rng.shuffle(numbered)
        concealed = [tile for tile, _ in numbered]
        if shape == "near":
            concealed[-1] = _confusable(rng, concealed[-1])
        elif shape == "waiting":
            concealed.pop()
        sets = tuple(number for _, number in numbered[: len(concealed)])
        last = None if shape == "waiting" else concealed[-1]
        hand = Hand(tuple(concealed), tuple(called), last, sets)
        if max(Counter(hand.tiles).values()) <= 4 and hand.wins == (shape == "win"):
            return _with_red_fives(rng, hand)


def remaining_tiles(rng: Random, hand: Hand) -> list[str]:
    """The rest of the set, shuffled."""
    rest = list((Counter(KINDS * 4) - Counter(map(plain, hand.tiles))).elements())
    for five in FIVES:
        if five in rest and "0" + five[1] not in hand.tiles:
            rest[rest.index(five)] = "0" + five[1]
    rng.shuffle(rest)
    return rest


def _winning_tiles(rng: Random, melds: int) -> tuple[list[list[str]], list[Meld]]:
    # Flushes put look-alike tiles side by side, and white dragons are the hardest to find.
    suits = rng.choice(["mpsz"] * 9 + ["mz", "pz", "sz", "m", "p", "s"])
    pool = [kind for kind in KINDS if kind[1] in suits] + ["5z"] * 3 * ("z" in suits)
    draw = rng.random()
    if not melds and draw < 0.05:
        orphans = sorted([*ORPHANS, rng.choice(ORPHANS)], key=KINDS.index)
        return [[tile for tile in orphans if tile[1] == suit] for suit in "mpsz"], []
    if not melds and draw < 0.15:
        return [[tile] * 2 for tile in rng.sample(sorted(set(pool)), 7)], []
    concealed, called = [[rng.choice(pool)] * 2], []
    for index in range(4):
        first = rng.choice(pool)
        if first[1] != "z" and rng.random() < 0.62:
            low = min(int(first[0]), 7)
            kind, tiles = "chi", [f"{low + step}{first[1]}" for step in range(3)]
        else:
            kind = rng.choices(["pon", "kan", "ankan"], [6, 2, 2])[0] if index < melds else "pon"
            tiles = [first] * (3 if kind == "pon" else 4)
        if index < melds:
            called.append(Meld(kind, tuple(tiles)))
        else:
            concealed.append(tiles)
    return concealed, called


def _confusable(rng: Random, tile: str) -> str:
    """Mostly a tile of the same suit, which a reader is most tempted to bend."""
    return rng.choice([kind for kind in KINDS if kind[1] == tile[1] or rng.random() < 0.15])


def _with_red_fives(rng: Random, hand: Hand) -> Hand:
    groups = [list(hand.concealed), *(list(meld.tiles) for meld in hand.melds)]
    for five in FIVES:
        places = [(group, i) for group in groups for i, tile in enumerate(group) if tile == five]
        if places and rng.random() < 0.5:
            group, index = rng.choice(places)
            group[index] = "0" + five[1]
    melds = tuple(Meld(m.kind, tuple(g)) for m, g in zip(hand.melds, groups[1:], strict=True))
    return Hand(tuple(groups[0]), melds, groups[0][-1] if hand.last else None, hand.sets)
