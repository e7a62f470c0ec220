"""Everything on the table but the hand: indicators, discards, walls, sticks, dice and junk."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from mjmodels.scenes.arrange import Hands, LaidHand
from mjmodels.scenes.blocks import QUARTER, Block, Colour, TileMould, about_z, footprint, moved


class Table:
    """Takes groups of blocks where there is room for them."""

    def __init__(self, hand: LaidHand) -> None:
        self.blocks = list(hand.blocks)
        self.low, self.high = footprint(hand.blocks)
        # Standing tiles hide what lies close behind them.
        self.high[1] += 2.5 * hand.standing
        self._taken = [(self.low - 0.45, self.high + 0.45)]

    def put(self, group: list[Block], x: float, y: float, angle: float = 0) -> bool:
        """Centres the group on (x, y), unless something is in the way."""
        middle = footprint(group).mean(0)
        group = moved(moved(group, -middle[0], -middle[1]), x, y, angle)
        low, high = footprint(group)
        if any((low < b).all() and (a < high).all() for a, b in self._taken):
            return False
        self._taken.append((low - 0.15, high + 0.15))
        self.blocks += group
        return True

    def put_beyond(self, rng: Random, group: list[Block], reach: float, angle: float) -> bool:
        depth = np.ptp(footprint(moved(group, 0, 0, angle))[:, 1])
        for _ in range(5):
            x = rng.uniform(self.low[0] + 1, self.high[0] - 1)
            if self.put(group, x, self.high[1] + depth / 2 + rng.uniform(0.7, reach), angle):
                return True
        return False


def set_table(rng: Random, mould: TileMould, hand: LaidHand, rest: list[str]) -> list[Block]:
    """The hand and its surroundings. Tiles are drawn from `rest`."""
    table, hands = Table(hand), Hands(rng, mould)
    hands.ragged = min(hands.ragged, 0.05)
    busy = rng.random() < 0.5
    if rng.random() < 0.45:
        shown = [rest.pop() for _ in range(rng.choice([1, 1, 1, 1, 2, 2, 3]))]
        if busy or rng.random() < 0.75:
            group = _wall(hands, rng.randint(len(shown) + 2, 8), shown)
        else:
            group = hands.row([hands.tile(tile, "indicator") for tile in shown])
        table.put_beyond(rng, group, 4, rng.gauss(0, 0.12))
    if rng.random() < 0.06 and "4z" in rest:
        norths = [rest.pop(rest.index("4z")) for _ in range(rng.randint(1, rest.count("4z")))]
        group = hands.row([hands.tile(tile, "north") for tile in norths])
        table.put(group, table.high[0] + rng.uniform(0, 2), table.high[1] + rng.uniform(1.5, 2.5))
    if busy:
        _rest_of_game(rng, table, hands, rest)
    for _ in range(rng.choice([0, 0, 1, 2, 4, 7])):
        x = rng.uniform(table.low[0] - 4, table.high[0] + 4)
        table.put(_prop(rng, mould), x, rng.uniform(-6, 9), rng.choice([0, rng.uniform(0, 6.3)]))
    if rng.random() < 0.3:
        rim = _thing(mould, (60, 4, rng.uniform(0.15, 0.55)), _any_colour(rng), "blank", 0.15)
        table.blocks += moved([rim], 8, table.low[1] - 2 - rng.choice([0.02, rng.uniform(0, 2)]))
    return table.blocks


def _wall(hands: Hands, length: int, indicators: list[str]) -> list[Block]:
    rng, mould = hands.rng, hands.mould
    first = rng.randint(0, length - len(indicators))
    top = [hands.tile(None, "clutter") for _ in range(length)]
    top[first : first + len(indicators)] = [hands.tile(tile, "indicator") for tile in indicators]
    row = hands.row(top)
    if rng.random() < 0.15 and length != 4:
        return row
    lower = [mould.face_down("clutter", b.centre[0], mould.height / 2) for b in row]
    upper = [replace(b, centre=b.centre + np.array([0, 0, mould.thickness])) for b in row]
    return lower + (upper[1:] if first and rng.random() < 0.3 else upper)


def _river(hands: Hands, rest: list[str]) -> list[Block]:
    rng, blocks = hands.rng, []
    tiles = [rest.pop() for _ in range(rng.randint(3, 17))]
    riichi = rng.randrange(40)
    for start in range(0, len(tiles), 6):
        line = enumerate(tiles[start : start + 6], start)
        row = hands.row([hands.tile(tile, "clutter", i == riichi) for i, tile in line])
        blocks += moved(row, 0, -start / 6 * (hands.mould.height + 0.02 + 2 * hands.ragged))
    return blocks


def _rest_of_game(rng: Random, table: Table, hands: Hands, rest: list[str]) -> None:
    x, y = rng.uniform(table.low[0] + 3, table.high[0] - 3), table.high[1] + rng.uniform(8, 13)
    table.put([_thing(hands.mould, (5.4, 5.4, 0.12), _any_colour(rng), "panel", 0.05)], x, y)

    def put_around(group: list[Block], distance: float, angle: float) -> None:
        table.put(group, x + distance * math.sin(angle), y - distance * math.cos(angle), angle)

    for side in range(4):
        angle = side * QUARTER + rng.gauss(0, 0.04)
        if side == 0 or rng.random() < 0.6:
            river = _river(hands, rest)
            distance = 3.3 + np.ptp(footprint(river)[:, 1]) / 2
            put_around(river, distance, angle)
        if rng.random() < 0.45:
            wall = _wall(hands, rng.randint(3, 13), [])
            distance = rng.uniform(8.5, 11)
            put_around(wall, distance, angle + rng.gauss(0, 0.1))
        if side and rng.random() < 0.25:
            others = [hands.tile(rest.pop(), "clutter", standing=True) for _ in range(10)]
            put_around(hands.row(others), rng.uniform(12, 15), angle)
    if rng.random() < 0.3:
        table.put_beyond(rng, _river(hands, rest)[:8], 3, rng.gauss(0, 0.15))


def _any_colour(rng: Random) -> Colour:
    grey, spread = rng.uniform(0.08, 0.9), rng.choice([0.03, 0.1, 0.5])
    red, green, blue = (min(max(grey + rng.uniform(-spread, spread), 0.02), 1) for _ in range(3))
    return red, green, blue


def _thing(
    mould: TileMould, size: tuple[float, float, float], colour: Colour, face: str, bevel: float
) -> Block:
    centre = np.array([0, 0, size[2] / 2])
    return Block(centre, about_z(0), size, colour, colour, 0.5, bevel, face, "prop")


def _prop(rng: Random, mould: TileMould) -> list[Block]:
    pale = rng.choice([mould.blank.colour, (0.95, 0.95, 0.95), (0.85, 0.85, 0.8)])
    kind = rng.choice(["sticks", "sticks", "dice", "card", "card", "box", "keys"])
    if kind == "sticks":
        colour = rng.choice([pale, _any_colour(rng), mould.blank.back_colour])
        stick = _thing(mould, (rng.uniform(0.3, 0.42), 3.4, 0.15), colour, "stick", 0.05)
        places = [(i * rng.uniform(0.45, 0.7), rng.gauss(0, 0.4)) for i in range(rng.randint(1, 4))]
        return [b for x, y in places for b in moved([stick], x, y)]
    if kind == "dice":
        side = rng.uniform(0.5, 0.8)
        die = _thing(mould, (side, side, side), pale, "die", 0.1)
        return [die, *moved([die], rng.uniform(1, 2), rng.uniform(-1, 1), rng.random())]
    if kind == "keys":
        side = rng.uniform(0.7, 1.0)
        key = _thing(
            mould, (side, side, 0.25), rng.choice([pale, _any_colour(rng)]), "letter", 0.08
        )
        return [
            b for i in range(12) for b in moved([key], i % 6 * side * 1.15, i // 6 * side * 1.15)
        ]
    # Pale and rectangular, but of no tile's size or shape.
    width = rng.choice([rng.uniform(0.8, 1.4), rng.uniform(1.7, 5)])
    length = width * (rng.uniform(1.9, 3) if width < 1.5 else rng.uniform(1, 1.8))
    height = 0.02 if kind == "card" else rng.uniform(0.2, 0.6)
    return [
        _thing(mould, (width, length, height), pale, rng.choice(["blank", "text", "panel"]), 0.06)
    ]
