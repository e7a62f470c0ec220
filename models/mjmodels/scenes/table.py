"""A mat around the hand, which finds room for what is put on it."""

import math
from random import Random

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.scenes.arrange import LaidHand
from mjmodels.scenes.blocks import QUARTER, Block, TileMould, footprint, moved
from mjmodels.scenes.player import Player


class Table:
    """A square mat around `subject`. It takes groups of blocks where there is room for them."""

    def __init__(self, rng: Random, mould: TileMould, subject: LaidHand, rest: list[str]) -> None:
        self.rng, self.mould, self.rest = rng, mould, rest
        self.player = Player(rng, mould)
        self.player.ragged = min(self.player.ragged, 0.08)
        self.blocks = list(subject.blocks)
        self.low, self.high = footprint(subject.blocks)
        self.side = max(rng.uniform(29, 38), self.high[0] - self.low[0] + 1)
        spare = self.side - (self.high[0] - self.low[0])
        right = 0.05 if subject.cornered else spare * rng.betavariate(4, 4)
        near = 0.03 if subject.cornered or rng.random() < 0.4 else rng.uniform(0.1, 4)
        self.centre = np.array([self.high[0] + right, self.low[1] - near]) + (
            np.array([-1, 1]) * self.side / 2
        )
        # Standing tiles hide what lies close behind them.
        self.high[1] += 2.2 * subject.standing
        self._taken = [(self.low - 0.45, self.high + 0.45)]
        # The mat's lowest and highest corner, where it has a rim.
        self.mat: Floats | None = None

    def draw(self, count: int) -> list[str]:
        """Tiles from the rest of the set, which comes round again if it runs out."""
        drawn, self.rest = self.rest[:count], self.rest[count:] + self.rest[:count]
        return drawn

    def put(self, group: list[Block], x: float, y: float, angle: float = 0) -> bool:
        """Centres the group on (x, y), unless something is in the way."""
        middle = footprint(group).mean(0)
        cos, sin = math.cos(angle), math.sin(angle)
        shift = np.array([x, y]) - np.array([[cos, -sin], [sin, cos]]) @ middle
        group = moved(group, shift[0], shift[1], angle)
        low, high = footprint(group)
        if any((low < b).all() and (a < high).all() for a, b in self._taken):
            return False
        self._taken.append((low + 0.05, high - 0.05))
        self.blocks += group
        return True

    def put_beyond(self, group: list[Block], reach: float, angle: float) -> bool:
        """Behind the subject, as its player sees it."""
        depth = np.ptp(footprint(moved(group, 0, 0, angle))[:, 1])
        for _ in range(5):
            x = self.rng.uniform(self.low[0] - 1, self.high[0] + 1)
            if self.put(group, x, self.high[1] + depth / 2 + self.rng.uniform(0.6, reach), angle):
                return True
        return False

    def put_for(
        self, seat: int, group: list[Block], right: float, out: float, askew: float
    ) -> bool:
        """At `out` from the centre towards a seat, and at `right` as that seat sees it."""
        angle = seat * QUARTER
        x = self.centre[0] + out * math.sin(angle) + right * math.cos(angle)
        y = self.centre[1] - out * math.cos(angle) + right * math.sin(angle)
        return self.put(group, x, y, angle + self.rng.gauss(0, askew))
