"""Lays a hand out as players do."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from mjmodels.classes import plain
from mjmodels.scenes.blocks import QUARTER, Block, TileMould, footprint, moved
from mjmodels.scenes.hands import Hand, Meld
from mjmodels.scenes.player import Player, lined_up, stacked

# How often the concealed tiles lie in each way. The last three pull the hand apart into its sets.
SPREADS = {"row": 62, "spaced": 8, "two-rows": 5, "line": 9, "stack": 9, "scatter": 7}
# How the last tile is told from the rest: of a row, and of separate sets.
ROW_MARKS = {"none": 30, "turned": 20, "apart": 22, "above": 15, "below": 4, "top": 5, "within": 4}
SET_MARKS = {"none": 55, "apart": 30, "turned": 9, "within": 6}
MELD_PLACES = {"beside": 58, "corner": 28, "second-row": 14}


@dataclass(frozen=True)
class LaidHand:
    blocks: list[Block]
    # The tile that is set apart or turned.
    marked: str | None
    # The melds as far as they can be seen.
    melds: tuple[Meld, ...]
    standing: bool
    # The melds lie in the table's right corner.
    cornered: bool = False


def pick[T](rng: Random, weights: dict[T, int]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def lay_hand(rng: Random, mould: TileMould, hand: Hand) -> LaidHand:
    player, spread = Player(rng, mould), pick(rng, SPREADS)
    if spread in ("row", "spaced", "two-rows") or not hand.last:
        return _as_row(player, hand, spread)
    return _as_sets(player, hand, spread)


def _melds(
    player: Player, hand: Hand, turn: bool = True
) -> tuple[list[list[Block]], tuple[Meld, ...]]:
    laid = [player.meld(meld, turn=turn) for meld in hand.melds]
    groups = [[replace(b, meld=number) for b in blocks] for number, (blocks, _) in enumerate(laid)]
    return groups, tuple(meld for _, meld in laid)


def _as_row(player: Player, hand: Hand, spread: str) -> LaidHand:
    rng = player.rng
    standing = spread != "two-rows" and rng.random() < (0.18 if hand.last else 0.4)
    mark = pick(rng, ROW_MARKS) if hand.last else "none"
    mark = "apart" if standing and mark == "within" else mark
    order = rng.sample("mps", 3)
    order.insert(rng.choice([3, 3, 3, 0, 1]), "z")
    tiles, last = hand.concealed, len(hand.concealed) - 1
    places = sorted(range(last + 1), key=lambda i: (order.index(tiles[i][1]), plain(tiles[i])))
    if rng.random() < 0.15 and hand.sets:
        places.sort(key=lambda i: hand.sets[i])
    elif rng.random() < 0.04:
        rng.shuffle(places)
    if hand.last and hand.sets and rng.random() < 0.2:
        # Some show the wait, by moving the winning tile's set to the end.
        places.sort(key=lambda i: hand.sets[i] == hand.sets[last])
    if hand.last and mark != "within" and (mark != "none" or rng.random() < 0.4):
        places.remove(last)
        places += [last] * (mark == "none")
    turned = last if mark == "within" else None
    loose = [player.tile(tiles[i], "hand", i == turned, standing) for i in places]
    loose = [replace(b, winning=i == turned) for i, b in zip(places, loose, strict=True)]
    if spread == "two-rows" and len(loose) > 6:
        cut = rng.randint(len(loose) // 2, len(loose) - 2)
        rows = rng.sample([player.row(loose[:cut]), player.row(loose[cut:])], 2)
        blocks = stacked(rows, rng.choice([0.02, rng.uniform(0.1, 1.3)]), rng.choice([0, 0, 0.5]))
    else:
        blocks = player.row(loose, _gaps(rng, len(loose)) if spread == "spaced" else None)
    if hand.last and mark not in ("none", "within"):
        blocks.append(
            replace(_marked_tile(player, hand.last, mark, blocks, standing), winning=True)
        )
    place = pick(rng, MELD_PLACES)
    groups, melds = _melds(player, hand, turn=place != "second-row" or rng.random() < 0.8)
    if groups:
        # A winning tile that touched the melds could not be told from them.
        clearance = 0.5 if mark != "none" or standing else 0
        blocks += _placed_melds(rng, groups, blocks, place, clearance, 2.2 * standing)
    marked = hand.last if mark != "none" else None
    return LaidHand(blocks, marked, melds, standing, bool(groups) and place == "corner")


def _as_sets(player: Player, hand: Hand, spread: str) -> LaidHand:
    rng = player.rng
    mark, last = pick(rng, SET_MARKS), len(hand.concealed) - 1
    groups = []
    for number in sorted(set(hand.sets)):
        places = [i for i, of in enumerate(hand.sets) if of == number]
        places = [i for i in places if i != last or mark in ("none", "within")]
        places.sort(key=lambda i: plain(hand.concealed[i])[::-1])
        marks = [mark == "within" and i == last for i in places]
        tiles = [
            player.tile(hand.concealed[i], "hand", m) for i, m in zip(places, marks, strict=True)
        ]
        groups.append(
            player.row([replace(b, winning=m) for b, m in zip(tiles, marks, strict=True)])
        )
    called, melds = _melds(player, hand)
    rng.shuffle(groups)
    groups += called
    if rng.random() < 0.3:
        rng.shuffle(groups)
    if mark in ("apart", "turned"):
        alone = replace(player.tile(hand.last, "hand", mark == "turned"), winning=True)
        groups.insert(rng.choice([0, len(groups), len(groups)]), player.row([alone]))
    gap = rng.choice([rng.uniform(0.25, 0.7), rng.uniform(0.5, 1.6)])
    if spread == "scatter":
        blocks = _scattered(rng, groups)
    else:
        across = len(groups) if spread == "line" else rng.choice([1, 2, 2, 3, 3])
        parts = [groups[start : start + across] for start in range(0, len(groups), across)]
        lines = [lined_up(part, [gap * rng.uniform(0.7, 1.4) for _ in part]) for part in parts]
        blocks = stacked(lines[::-1], gap * rng.uniform(0.3, 1.2), rng.choice([0, 0.5, 0.5, 1]))
    (left, near), _ = footprint(blocks)
    return LaidHand(
        moved(blocks, -left, -near), hand.last if mark != "none" else None, melds, False
    )


def _scattered(rng: Random, groups: list[list[Block]]) -> list[Block]:
    askew, reach = rng.choice([0.05, 0.2, 0.7]), rng.uniform(3, 7)
    placed: list[list[Block]] = []
    while len(placed) < len(groups):
        x, y = rng.uniform(-reach, reach), rng.uniform(-reach, reach) * 0.65
        group = moved(groups[len(placed)], x, y, rng.gauss(0, askew))
        low, high = footprint(group) + np.array([[-0.3], [0.3]])
        if any((low < b).all() and (a < high).all() for a, b in map(footprint, placed)):
            reach += 0.1
        else:
            placed.append(group)
    return [block for group in placed for block in group]


def _gaps(rng: Random, count: int) -> dict[int, float]:
    """Some players space their tiles out, and not always by sets. No tile is left alone by it."""
    gaps, index, share = {}, 0, rng.choice([0.3, 0.6, 1])
    while (index := index + rng.choice([2, 3, 3, 3, 4])) < count - 1:
        if rng.random() < share:
            gaps[index] = rng.uniform(0.2, 1.3)
    return gaps


def _marked_tile(player: Player, tile: str, mark: str, row: list[Block], standing: bool) -> Block:
    rng, mould = player.rng, player.mould
    (left, near), (right, far) = footprint(row)
    x = rng.uniform(left + 0.5, right - 0.5)
    if mark == "top" and standing and rng.random() < 0.6:
        # It stands on its side on the row, and faces the same way.
        upright = mould.standing(tile, "hand", x, (near + far) / 2, 0, QUARTER)
        return replace(upright, centre=upright.centre + np.array([0, 0, mould.height / 2 + 0.5]))
    if mark == "top" and standing:
        return mould.lying(tile, "hand", x, (near + far) / 2 + 0.1, QUARTER, mould.height)
    if mark == "top":
        return moved([player.tile(tile, "hand", turned=True)], x, far + 0.53)[0]
    if mark in ("above", "below"):
        angle = rng.choice([0, QUARTER]) + rng.gauss(0, 0.3)
        x, distance = rng.uniform(left, right + 1.5), rng.uniform(1.0, 3.6)
        y = far + distance + 2.5 * standing if mark == "above" else near - distance
        return mould.lying(tile, "hand", x, y, angle)
    turned = mark == "turned"
    apart = rng.uniform(0.35, rng.choice([1.2, 2.2, 2.2, 5]))
    gap = rng.choice([0, 0, rng.uniform(0, 1.2)]) if turned else apart
    block = player.tile(tile, "hand", turned, standing and not turned and rng.random() < 0.5)
    blocks = moved([block], 0, 0, rng.gauss(0, 0.2) * (gap > 0.5))
    low, high = footprint(blocks)
    x = right + gap - low[0] if rng.random() < 0.78 else left - gap - high[0]
    return moved(blocks, x, near - low[1] + rng.gauss(0.05, 0.25) * gap)[0]


def _placed_melds(
    rng: Random,
    melds: list[list[Block]],
    hand: list[Block],
    place: str,
    clearance: float,
    shadow: float,
) -> list[Block]:
    """`shadow` is how much of the table behind them standing tiles hide."""
    right = place == "corner" or rng.random() < 0.82
    spacing = rng.choice([0, rng.uniform(0, 0.25), rng.uniform(0.2, 0.8)])
    piled = len(melds) > 1 and rng.random() < (0.5 if place == "corner" else 0.3)
    placed = stacked(melds, spacing, right) if piled else lined_up(melds, [spacing] * len(melds))
    (left_end, near), (right_end, far) = footprint(hand)
    low, high = footprint(placed)
    if place == "second-row":
        x = rng.uniform(left_end - low[0] - 1, right_end - high[0] + 2)
        gap = rng.uniform(0.3, 2)
        return moved(placed, x, far + gap + shadow if rng.random() < 0.7 else near - gap - high[1])
    if place == "corner":
        return moved(placed, right_end + rng.uniform(2, 10) - low[0], -rng.uniform(0, 3.5))
    # Players keep their melds apart, so few touch the hand.
    gap = rng.choices([0, rng.uniform(0.2, 1), rng.uniform(0.5, 3)], [1, 5, 6])[0]
    gap += clearance + 0.3 * piled
    x = right_end + gap - low[0] if right else left_end - gap - high[0]
    return moved(placed, x, rng.choice([0, rng.uniform(-1.6, 0.8)]) * (gap > 0.4))
