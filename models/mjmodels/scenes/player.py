"""How a player puts tiles down: singly, in rows and as melds."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from mjmodels.classes import plain
from mjmodels.scenes.blocks import QUARTER, Block, TileMould, footprint, moved
from mjmodels.scenes.hands import Meld


class Player:
    """One player's habits: how tidy, and how many tiles end up upside down."""

    def __init__(self, rng: Random, mould: TileMould) -> None:
        self.rng, self.mould = rng, mould
        self.ragged = rng.choice([0, 0.01, 0.02, 0.04, rng.uniform(0.04, 0.16)])
        self.slack = rng.choice([0, 0, 0, 0.01, rng.uniform(0, 0.08), rng.uniform(0, 0.25)])
        self.upside_down = rng.choice([0, 0.15, 0.5])

    def tile(
        self, tile: str | None, role: str, turned: bool = False, standing: bool = False
    ) -> Block:
        """A tile at the origin; None is one face down."""
        flip = math.pi * (self.rng.random() < self.upside_down)
        angle = self.rng.gauss(0, self.ragged * 0.4 + self.slack * 0.25)
        if tile is None:
            return self.mould.face_down(role, 0, 0, angle)
        if standing:
            return self.mould.standing(tile, role, 0, 0, angle, flip)
        return self.mould.lying(tile, role, 0, 0, angle + flip + QUARTER * turned)

    def row(self, blocks: list[Block], gaps: dict[int, float] | None = None) -> list[Block]:
        """Side by side from x = 0, with their near edges on y = 0."""
        placed, x, drift = [], 0.0, 0.0
        for index, block in enumerate(blocks):
            width, depth = (np.abs(block.axes[:2]) @ block.size).tolist()
            x += (gaps or {}).get(index, 0) + self.rng.uniform(0, self.slack)
            # A row that is laid down by hand wanders.
            drift += self.rng.gauss(0, self.ragged * 0.6)
            y = drift + self.rng.gauss(0, self.ragged * 0.7) + depth / 2
            placed.append(replace(block, centre=np.array([x + width / 2, y, block.centre[2]])))
            x += (width - 1) * (0.6 if width < 1.2 else 1) + 1
        return placed

    def meld(self, meld: Meld, role: str = "meld", turn: bool = True) -> tuple[list[Block], Meld]:
        """The blocks, and the meld as far as it can be seen. Not all players `turn` a tile."""
        rng, tiles = self.rng, list(meld.tiles)
        rng.shuffle(tiles)
        if meld.kind == "ankan":
            shown = rng.choice([(1, 2)] * 8 + [(0, 3)] * 3 + [(0, 1, 2, 3)])
            seen = [tile if i in shown else None for i, tile in enumerate(tiles)]
            named = tuple(tile or plain(tiles[0]) for tile in seen)
            return self.row([self.tile(tile, role) for tile in seen]), Meld("ankan", named)
        added = [tiles.pop()] if meld.kind == "kan" and rng.random() < 0.5 else []
        turned = rng.randrange(len(tiles))
        if meld.kind == "chi":
            tiles[turn:] = sorted(tiles[turn:], key=plain)
            turned = turned if rng.random() < 0.2 else 0
        turn = turn or meld.kind == "kan"
        blocks = self.row([self.tile(t, role, turn and i == turned) for i, t in enumerate(tiles)])
        x, y, _ = blocks[turned].centre
        above = [self.tile(tile, role, True) for tile in added]
        return blocks + moved(above, x, y + 1.02 + self.ragged), meld


def lined_up(groups: list[list[Block]], gaps: list[float]) -> list[Block]:
    """From x = 0 to the right, each group followed by its gap."""
    placed, x = [], 0.0
    for group, gap in zip(groups, gaps, strict=True):
        (left, _), (right, _) = footprint(group)
        placed += moved(group, x - left, 0)
        x += right - left + gap
    return placed


def stacked(groups: list[list[Block]], gap: float, align: float) -> list[Block]:
    """From y = 0 away. Their left ends (`align` 0), middles or right ends (1) lie on x = 0."""
    placed, y = [], 0.0
    for group in groups:
        (left, near), (right, far) = footprint(group)
        placed += moved(group, -left - align * (right - left), y - near)
        y += far - near + gap
    return placed
