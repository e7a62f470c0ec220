"""Everything on the table but the hand: indicators, the rest of the game, the rim and junk."""

import numpy as np

from mjmodels.scenes.blocks import QUARTER, Block, footprint, moved
from mjmodels.scenes.hands import deal_hand
from mjmodels.scenes.player import Player, lined_up, stacked
from mjmodels.scenes.props import any_colour, prop, raised, thing
from mjmodels.scenes.table import Table

RIM_PIECES = 6


def set_table(table: Table, game: bool, indicators: bool) -> None:
    rng = table.rng
    if game:
        _centre_and_ponds(table)
    if indicators:
        _indicators(table, game)
    if rng.random() < 0.07 and "4z" in table.rest:
        _norths(table)
    if game:
        _other_seats(table)
    if rng.random() < (0.3 if game else 0.12):
        _strays(table)
    if rng.random() < (0.85 if game else 0.25):
        _rim(table)
    if rng.random() < 0.2:
        marker = prop(rng, table.mould, "marker")
        x = table.high[0] + marker[0].size[0] / 2 + 0.46
        table.put(marker, x, table.low[1] + marker[0].size[1] / 2)
    for _ in range(rng.choice([0, 0, 1, 2, 4, 6])):
        x, y = rng.uniform(table.low[0] - 5, table.high[0] + 5), rng.uniform(-7, 10)
        table.put(prop(rng, table.mould), x, y, rng.choice([0, QUARTER, rng.uniform(0, 6.3)]))


def wall(player: Player, length: int, indicators: list[str]) -> list[Block]:
    """Two tiles high as a rule. Ura dora are drawn from below, and laid on top or beside."""
    rng, mould = player.rng, player.mould
    first = rng.randint(0, length - len(indicators))
    top = [player.tile(None, "clutter") for _ in range(length)]
    top[first : first + len(indicators)] = [player.tile(tile, "indicator") for tile in indicators]
    row = player.row(top)
    if rng.random() < 0.12 and length != 4:
        return row
    shift = rng.choice([0, rng.gauss(0, 0.15)])
    lower = [mould.face_down("clutter", b.centre[0] + shift, b.centre[1]) for b in row]
    upper = raised(row, mould.thickness)
    if first and rng.random() < 0.45:
        # The first replacement tile is put down, so that it cannot be knocked off.
        lower += [mould.face_down("clutter", -0.52, row[0].centre[1])] * (rng.random() < 0.6)
        upper = upper[1:]
    return lower + upper


def _indicators(table: Table, game: bool) -> None:
    rng, player = table.rng, table.player
    shown = table.draw(rng.choice([1, 1, 1, 1, 2, 2, 2, 3, 4]))
    if rng.random() < 0.25:
        tiles = [player.tile(tile, "indicator") for tile in shown]
        loose = {index: rng.uniform(0.2, 2) for index in range(4) if rng.random() < 0.3}
        table.put_beyond(player.row(tiles, loose), 5, rng.gauss(0, 0.25))
        return
    group = wall(player, rng.randint(len(shown) + 2, rng.choice([7, 7, 12])), shown)
    if game and rng.random() < 0.5:
        seat, out = rng.randrange(4), rng.uniform(8.5, 11.5)
        if table.put_for(seat, group, rng.uniform(-5, 5), out, 0.15):
            return
    table.put_beyond(group, 4, rng.gauss(0, 0.15))


def _norths(table: Table) -> None:
    rng, count = table.rng, table.rng.randint(1, table.rest.count("4z"))
    table.rest = [tile for tile in table.rest if tile != "4z"]
    group = table.player.row([table.player.tile("4z", "north") for _ in range(count)])
    if rng.random() < 0.5:
        table.put(group, table.high[0] + rng.uniform(-2, 3), table.high[1] + rng.uniform(1.2, 3))
    else:
        table.put(group, table.high[0] + count / 2 + rng.uniform(1, 5), rng.uniform(0.5, 1.5))


def _pond(player: Player, tiles: list[str]) -> list[Block]:
    riichi = player.rng.randrange(25)
    blocks = [player.tile(tile, "clutter", i == riichi) for i, tile in enumerate(tiles)]
    rows = [player.row(part) for part in (blocks[12:], blocks[6:12], blocks[:6]) if part]
    return stacked(rows, -0.01, 0)


def _centre_and_ponds(table: Table) -> None:
    rng, side = table.rng, table.rng.uniform(4.8, 6.2)
    if rng.random() < 0.65:
        table.put([thing((side, side, 0.12), any_colour(rng), "panel", 0.05)], *table.centre)
    turns = rng.randint(3, 17)
    for seat in range(4):
        pond = _pond(table.player, table.draw(max(turns + rng.randint(-2, 1), 1)))
        depth = np.ptp(footprint(pond)[:, 1])
        table.put_for(seat, pond, rng.gauss(0, 0.2), 3.7 + depth / 2 + rng.uniform(0, 0.6), 0.03)


def _other_seats(table: Table) -> None:
    rng, player, edge = table.rng, table.player, table.side / 2
    for seat in range(4):
        if rng.random() < 0.45:
            stacks = wall(player, rng.randint(2, 13), [])
            table.put_for(seat, stacks, rng.uniform(-4, 4), rng.uniform(8.8, 11.5), 0.15)
        if seat == 0:
            continue
        hand = deal_hand(rng, "waiting", rng.choice([0, 0, 0, 1, 1, 2, 3]))
        pose = rng.choices(["standing", "down", "open", "gone"], [55, 20, 8, 17])[0]
        if pose != "gone":
            faces = sorted(hand.concealed, key=lambda tile: tile[::-1])
            tiles = [None if pose == "down" else tile for tile in faces]
            row = player.row(
                [player.tile(t, "clutter", standing=pose == "standing") for t in tiles]
            )
            table.put_for(seat, row, rng.uniform(-4, 1), edge - rng.uniform(0.9, 4), 0.04)
        if melds := [player.meld(meld, "clutter")[0] for meld in hand.melds]:
            piled = rng.random() < 0.4
            group = stacked(melds, 0.02, 1) if piled else lined_up(melds, [0.05] * len(melds))
            width, depth = np.ptp(footprint(group), axis=0)
            table.put_for(seat, group, edge - width / 2 - 0.1, edge - depth / 2 - 0.1, 0.01)


def _strays(table: Table) -> None:
    """Part of a pond close behind the hand, or a heap that has been pushed together."""
    rng, player = table.rng, table.player
    if rng.random() < 0.5:
        table.put_beyond(_pond(player, table.draw(rng.randint(4, 14))), 3, rng.gauss(0, 0.15))
        return
    x, y = rng.uniform(table.low[0] - 4, table.high[0] + 4), table.high[1] + rng.uniform(4, 12)
    face_up = rng.choice([0, 0, 0.3, 0.8])
    for tile in table.draw(rng.randint(5, 25)):
        block = player.tile(tile if rng.random() < face_up else None, "clutter", False, False)
        block = player.tile(tile, "clutter", standing=True) if rng.random() < 0.08 else block
        table.put([block], rng.gauss(x, 2.5), rng.gauss(y, 1.6), rng.uniform(0, 6.3))


def _rim(table: Table) -> None:
    """In pieces, because a block that reaches behind the camera is not drawn."""
    rng, edge = table.rng, table.side / 2
    table.mat = table.centre + np.array([[-edge], [edge]])
    width, height = rng.uniform(1, 4.5), rng.uniform(0.15, 0.7)
    colour = rng.choice([(0.06, 0.06, 0.07), (0.12, 0.12, 0.14), any_colour(rng), any_colour(rng)])
    length = (table.side + width) / RIM_PIECES
    piece = thing((length, width, height), colour, "blank", rng.choice([0.02, 0.15]))
    trays = rng.choice([0, 0.5]) * (width > 2)
    for seat in range(4):
        rim = []
        for index in range(RIM_PIECES):
            x, y = length * (index + 0.5) - edge, -edge - width / 2
            rim += moved([piece], x, y)
            if rng.random() < trays:
                sticks = raised(prop(rng, table.mould, "sticks"), height)
                rim += moved(sticks, x, y - width / 2 + 0.3, QUARTER)
        table.blocks += moved(rim, table.centre[0], table.centre[1], seat * QUARTER)
