"""Lays a hand out as players do."""

import math
from dataclasses import dataclass
from random import Random

from mjmodels.classes import plain
from mjmodels.scenes.blocks import QUARTER, Block, TileMould, footprint, moved
from mjmodels.scenes.hands import Hand, Meld

# How the last tile is told from the rest, and how often.
MARKS = {"none": 30, "turned": 22, "apart": 20, "above": 18, "below": 5, "on-top": 5}


@dataclass(frozen=True)
class LaidHand:
    blocks: list[Block]
    # The tile that is set apart or turned.
    marked: str | None
    # The melds as far as they can be seen.
    melds: tuple[Meld, ...]
    standing: bool


class Hands:
    """One player's habits: how tidy, and how many tiles end up upside down."""

    def __init__(self, rng: Random, mould: TileMould) -> None:
        self.rng, self.mould = rng, mould
        self.ragged = rng.choice([0, 0.01, 0.02, 0.04, rng.uniform(0.04, 0.16)])
        self.slack = rng.choice([0, 0, 0.01, rng.uniform(0, 0.08)])
        self.upside_down = rng.choice([0, 0.15, 0.5])

    def tile(
        self, tile: str | None, role: str, turned: bool = False, standing: bool = False
    ) -> Block:
        """A tile at the origin; None is one face down."""
        flip = math.pi * (self.rng.random() < self.upside_down)
        angle = self.rng.gauss(0, self.ragged * 0.4)
        if tile is None:
            return self.mould.face_down(role, 0, 0, angle)
        if standing:
            return self.mould.standing(tile, role, 0, 0, angle, flip)
        return self.mould.lying(tile, role, 0, 0, angle + flip + QUARTER * turned)

    def row(self, blocks: list[Block], gaps: dict[int, float] | None = None) -> list[Block]:
        """Side by side from x = 0, with their near edges on y = 0."""
        placed, x = [], 0.0
        for index, block in enumerate(blocks):
            low, high = footprint([block])
            x += (gaps or {}).get(index, 0) + self.rng.uniform(0, self.slack)
            placed += moved([block], x - low[0], self.rng.gauss(0, self.ragged) - low[1])
            x += (high[0] - low[0] - 1) * (0.6 if high[0] - low[0] < 1.2 else 1) + 1
        return placed

    def meld(self, meld: Meld) -> tuple[list[Block], Meld]:
        rng, tiles = self.rng, list(meld.tiles)
        rng.shuffle(tiles)
        if meld.kind == "ankan":
            shown = rng.choice([(1, 2), (1, 2), (1, 2), (0, 3)])
            seen = [tile if i in shown else None for i, tile in enumerate(tiles)]
            named = tuple(tile or plain(tiles[0]) for tile in seen)
            return self.row([self.tile(tile, "meld") for tile in seen]), Meld("ankan", named)
        added = [tiles.pop()] if meld.kind == "kan" and rng.random() < 0.5 else []
        turned = rng.randrange(len(tiles))
        if meld.kind == "chi":
            tiles[1:] = sorted(tiles[1:], key=plain)
            turned = turned if rng.random() < 0.1 else 0
        blocks = self.row([self.tile(t, "meld", i == turned) for i, t in enumerate(tiles)])
        x, y, _ = blocks[turned].centre
        above = [self.tile(tile, "meld", True) for tile in added]
        return blocks + moved(above, x, y + 1.02 + self.ragged), meld


def lay_hand(rng: Random, mould: TileMould, hand: Hand) -> LaidHand:
    hands = Hands(rng, mould)
    standing = rng.random() < 0.17
    mark = rng.choices(list(MARKS), list(MARKS.values()))[0] if hand.last else "none"
    tiles = list(hand.concealed[:-1] if hand.last else hand.concealed)
    order = rng.sample("mps", 3)
    order.insert(rng.choice([3, 3, 3, 0, 1]), "z")
    if hand.last and mark == "none" and rng.random() < 0.6:
        tiles.append(hand.last)
    tiles.sort(key=lambda tile: (order.index(tile[1]), plain(tile)))
    if mark == "none" and len(tiles) < len(hand.concealed):
        tiles.append(hand.concealed[-1])
    blocks = hands.row([hands.tile(t, "hand", standing=standing) for t in tiles], _gaps(rng, tiles))
    melds_right = rng.random() < 0.85
    if hand.last and mark != "none":
        blocks += _marked_tile(hands, hand.last, mark, blocks, standing)
    laid = [hands.meld(meld) for meld in hand.melds]
    if laid:
        # A winning tile that touched the melds could not be told from them.
        clearance = 0.5 if mark != "none" or standing else 0
        blocks += _placed_melds(rng, [b for b, _ in laid], blocks, melds_right, clearance)
    marked = hand.last if mark != "none" else None
    return LaidHand(blocks, marked, tuple(meld for _, meld in laid), standing)


def _gaps(rng: Random, tiles: list[str]) -> dict[int, float]:
    """Some players space their concealed sets out. No tile is left alone by it."""
    gaps, index = {}, 0
    spaced = rng.choice([0, 0, 0, 0, 0, 0.3, 1])
    while (index := index + rng.choice([2, 3, 3, 3, 4])) < len(tiles) - 1:
        if rng.random() < spaced:
            gaps[index] = rng.uniform(0.2, 1.1)
    return gaps


def _marked_tile(
    hands: Hands, tile: str, mark: str, row: list[Block], standing: bool
) -> list[Block]:
    rng, mould = hands.rng, hands.mould
    (left, near), (right, far) = footprint(row)
    if mark == "on-top" and standing:
        x = rng.uniform(left + 0.5, right - 0.5)
        return [mould.lying(tile, "hand", x, (near + far) / 2 + 0.1, QUARTER, mould.height)]
    if mark == "on-top":
        x = rng.uniform(left + 0.5, right - 0.5)
        return moved([hands.tile(tile, "hand", turned=True)], x, far + 0.53)
    if mark in ("above", "below"):
        angle = rng.choice([0, QUARTER]) + rng.gauss(0, 0.3)
        x, distance = rng.uniform(left, right + 0.5), rng.uniform(1.0, 3.6)
        y = far + distance + 2.5 * standing if mark == "above" else near - distance
        return [mould.lying(tile, "hand", x, y, angle)]
    turned = mark == "turned"
    gap = rng.choice([0, 0, rng.uniform(0, 1.2)]) if turned else rng.uniform(0.35, 2.2)
    block = hands.tile(tile, "hand", turned, standing and not turned and rng.random() < 0.5)
    blocks = moved([block], 0, 0, rng.gauss(0, 0.2) * (gap > 0.5))
    low, high = footprint(blocks)
    x = right + gap - low[0] if rng.random() < 0.85 else left - gap - high[0]
    return moved(blocks, x, near - low[1] + rng.gauss(0, 0.25) * gap)


def _placed_melds(
    rng: Random, melds: list[list[Block]], hand: list[Block], right: bool, clearance: float
) -> list[Block]:
    stacked = len(melds) > 1 and rng.random() < 0.35
    spacing = rng.choice([0, rng.uniform(0, 0.25), rng.uniform(0.2, 0.8)])
    placed: list[Block] = []
    for meld in melds:
        low, high = footprint(meld)
        end = footprint(placed)[1] if placed else (0, -spacing)
        if stacked:
            placed += moved(meld, -high[0] * right, end[1] + spacing - min(low[1], 0))
        else:
            placed += moved(meld, end[0] + spacing - low[0], 0)
    (left_end, _), (right_end, far) = footprint(hand)
    low, high = footprint(placed)
    if not stacked and not clearance and rng.random() < 0.12:
        # A second row, to fit the picture.
        return moved(placed, right_end - high[0] + rng.uniform(-2, 2), far + rng.uniform(0.3, 1.5))
    gap = clearance + rng.choice([0, rng.uniform(0.2, 1), rng.uniform(0.5, 3)]) + 0.3 * stacked
    x = right_end + gap - low[0] if right else left_end - gap - high[0]
    return moved(placed, x, rng.choice([0, rng.uniform(-1.6, 0.6)]) * (gap > 0.4))
