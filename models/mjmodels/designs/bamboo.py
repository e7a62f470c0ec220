"""The bamboo suit from 2s up: one stick for a design, stamped in the true arrangements."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from mjmodels.arrays import Pixels
from mjmodels.designs.colours import Palette
from mjmodels.designs.pen import (
    ACCENT,
    CIRCLE,
    CLEAR,
    MAIN,
    Box,
    Ink,
    Pen,
    inked,
    motif_pen,
    resized,
    stamp,
    turned,
)

STICK_SIZE = (48, 128)
ALONG = np.linspace(-1, 1, 49)


def column(pen: Pen, half_width: Pixels, hollow: float = 0) -> None:
    """A shape with that half width at each height. `hollow` is the width of its wall."""
    for wall, ink in [(0, MAIN), (hollow, CLEAR)][: 2 if hollow else 1]:
        side = np.maximum(half_width - wall, 0) + 1j * ALONG * (1 - wall * 0.35)
        pen.polygon(np.concatenate([side, -side[::-1].conj()]), ink)


def knobs(rng: Random, shaft: float) -> Pixels:
    """The outline of a shaft that swells at both ends and in the middle."""
    reach, middle = rng.uniform(0.09, 0.2), rng.uniform(0.6, 1)
    swell = np.exp(-(((np.abs(ALONG) - 0.9) / reach) ** 2))
    return np.asarray(shaft + (1 - shaft) * (swell + middle * np.exp(-((ALONG / reach) ** 2))))


def bar(pen: Pen, top: float, bottom: float, half: float, ink: Ink) -> None:
    pen.polygon([-half + top * 1j, half + top * 1j, half + bottom * 1j, -half + bottom * 1j], ink)


def bone(pen: Pen, rng: Random) -> None:
    column(pen, knobs(rng, rng.uniform(0.45, 0.72)))
    slit, gap = rng.uniform(0.07, 0.2), rng.choice([0, 0.13, 0.18])
    if rng.random() < 0.85:
        bar(pen, -0.76, -gap, slit, CLEAR)
        bar(pen, gap, 0.76, slit, CLEAR)


def outline(pen: Pen, rng: Random) -> None:
    column(pen, knobs(rng, rng.uniform(0.55, 0.85)), rng.uniform(0.28, 0.42))
    for y in rng.choice([(0.0,), (-0.72, 0.0, 0.72), (-0.08, 0.08)]):
        bar(pen, y - 0.04, y + 0.04, 0.7, ACCENT)


def peanut(pen: Pen, rng: Random) -> None:
    """The Chinese stick: round ends, a wavy edge and fine grooves."""
    waves = 1 - rng.uniform(0.1, 0.4) * np.sin(ALONG * math.pi * rng.choice([1.2, 1.2, 1.7])) ** 2
    column(pen, 0.9 * waves * (1 - ALONG**12) ** 0.5)
    for x in rng.choice([(0.0,), (0.0,), (-0.25, 0.25), ()]):
        pen.line([x - 0.75j, x + 0.75j], CLEAR, 0.1)
    if rng.random() < 0.5:
        bar(pen, -0.05, 0.05, 0.8, ACCENT)


def rod(pen: Pen, rng: Random) -> None:
    half = rng.uniform(0.5, 0.85)
    column(pen, half * (1 - ALONG ** rng.choice([8, 40])) ** 0.5, rng.choice([0, 0, 0.3]))
    ink = rng.choice([CLEAR, ACCENT])
    for y in rng.choice([(), (0.0,), (0.0,), (-0.33, 0.33)]):
        bar(pen, y - 0.04, y + 0.04, half + 0.15, ink)


def chain(pen: Pen, rng: Random) -> None:
    count, hole = rng.choice([2, 3, 3, 4]), rng.choice([0, 0.35, 0.5, 0.55])
    for i in range(count):
        link, centre = 0.9 * CIRCLE.real + 1.06j * CIRCLE.imag / count, (2 * i + 1 - count) / count
        pen.polygon(link + centre * 0.96j, MAIN)
        if hole:
            pen.polygon(link * hole + centre * 0.96j, CLEAR)


def leaf(pen: Pen, rng: Random) -> None:
    """The spindle of old bone sets, single or doubled."""
    lobes = rng.choice([1, 1, 2])
    width = np.abs(np.sin((ALONG + 1) * math.pi / 2 * lobes)) ** rng.uniform(0.5, 1)
    column(pen, 0.1 + 0.85 * width, rng.choice([0, 0, 0.36]))
    pen.line([-0.7j, 0.7j], rng.choice([CLEAR, MAIN]), 0.1)
    bar(pen, -0.05, 0.05, rng.uniform(0.5, 1), ACCENT)


def fluted(pen: Pen, rng: Random) -> None:
    """Two or three long cuts, capped and tied by short arcs."""
    bow, width = rng.uniform(0.6, 1.15), rng.uniform(0.15, 0.22)
    for x in rng.choice([[-0.45, 0.45], [-0.58, 0, 0.58]]):
        pen.line([x - 0.85j, x * bow - 0.42j, x, x * bow + 0.42j, x + 0.85j], MAIN, width)
    arc = rng.uniform(-0.08, 0.08)
    for y in (-0.86, 0, 0.86):
        pen.line([-0.8 + y * 1j, y * (1 + arc) * 1j, 0.8 + y * 1j], ACCENT, width * 1.2)


def cane(pen: Pen, rng: Random) -> None:
    """Real bamboo: waisted lengths with a gap at each node."""
    count = rng.choice([2, 2, 3])
    waist = np.abs(np.sin((ALONG + 1) * math.pi / 2 * count)) ** 0.6
    column(pen, 0.95 - rng.uniform(0.25, 0.5) * waist)
    for node in range(1, count):
        bar(pen, 2 * node / count - 1.035, 2 * node / count - 0.965, 1, CLEAR)


def dumbbell(pen: Pen, rng: Random) -> None:
    bar(pen, -0.8, 0.8, rng.uniform(0.35, 0.55), MAIN)
    depth, hole = rng.uniform(0.18, 0.24), rng.uniform(0.25, 0.45)
    for y in (depth - 1, 0, 1 - depth):
        knob = 0.92 * CIRCLE.real + depth * 1j * CIRCLE.imag
        pen.polygon(knob + y * 1j, MAIN)
        pen.polygon(knob * hole + y * 1j, CLEAR)


def twisted(pen: Pen, rng: Random) -> None:
    """A string of coins, which is what the suit first showed."""
    column(pen, rng.uniform(0.7, 0.9) * (1 - ALONG**16) ** 0.5)
    tilt = rng.uniform(0.05, 0.16)
    for y in np.linspace(-0.62, 0.62, rng.choice([3, 4, 5])):
        pen.line([-0.5 + (y + tilt) * 1j, 0.5 + (y - tilt) * 1j], CLEAR, 0.13)


Family = Callable[[Pen, Random], None]
FAMILIES: dict[Family, float] = {
    **{bone: 5, outline: 2, peanut: 3.5, rod: 1.2},
    **{chain: 1.5, leaf: 1.2, fluted: 2, cane: 1.2},
}
HELD_OUT: dict[Family, float] = {dumbbell: 1, twisted: 1}
# The inks of 2s to 9s in reading order.
SCHEMES = (
    "gg ggg gggg ggrgg gggggg rgggggg gggggggg grggrggrg",
    "gg ggg gggg ggrgg gggggg rgbggbg gggggggg grbgrbgrb",
    "bg bgg bggb gbrbg gggbbb rgbggbg ggggbbbb brgbrgbrg",
    "gr rgg grrg ggbgg rrrggg rgggggg grrggrrg grggrggrg",
    "gg ggg gggg ggggg gggggg ggggggg gggggggg ggggggggg",
)
# A stick's offset from the middle of the face, its length, and its clockwise turn in degrees.
Stick = tuple[complex, float, float]


class Bamboo:
    def __init__(self, rng: Random, palette: Palette, box: Box, held_out: bool) -> None:
        self.palette, self.box = palette, box
        families = HELD_OUT if held_out else FAMILIES
        self.family = rng.choices(list(families), list(families.values()))[0]
        pen = motif_pen(*STICK_SIZE)
        self.family(pen, rng)
        self.motif = pen.image
        self.scheme = rng.choices(SCHEMES, [10, 3, 1.5, 0.7, 0.7])[0].split()
        self.accent = rng.choice(palette.inks("rbk")) if rng.random() < 0.1 else None
        self.width = box.width * rng.triangular(0.14, 0.3, 0.23)
        # At 1 the sticks of a column touch.
        self.fullness = rng.triangular(0.78, 0.99, 0.93)
        self.spread = rng.uniform(0.82, 1)

    def draw(self, rng: Random, canvas: Pixels, number: int, red: bool) -> None:
        inks = [self.palette.five] * 5 if red else self.palette.inks(self.scheme[number - 2])
        accent = None if number == 5 else self.accent
        width = self.width * {2: 1.1, 3: 1.05, 7: 0.92, 8: 0.85, 9: 0.92}.get(number, 1)
        sticks = self._eight(rng, width) if number == 8 else self._upright(rng, number, width)
        pictures = {}
        for (centre, length, turn), ink in zip(sticks, inks, strict=True):
            if (key := (length, turn, ink)) not in pictures:
                motif = resized(self.motif, width, length)
                pictures[key] = inked(turned(motif, turn) if turn else motif, ink, accent or ink)
            stamp(canvas, pictures[key], self.box.centre + centre)

    def _upright(self, rng: Random, number: int, width: float) -> list[Stick]:
        rows = 3 if number in (7, 9) else 2
        length = self.box.height / rows * self.fullness
        x = (self.box.width - width) / 2 * self.spread
        y = (self.box.height * (3 + self.fullness) / 4 - length) / 2
        pair, three = x * rng.uniform(0.6, 1), [-x, 0, x]
        grids: dict[int, list[list[float]]] = {
            2: [[0], [0]],
            3: [[0], [-pair, pair]],
            4: [[-pair, pair]] * 2,
            5: [[-x, x], [0], [-x, x]],
            6: [three] * 2,
            7: [[0], three, three],
            9: [three] * 3,
        }
        grid = grids[number]
        return [
            (complex(across, y * (2 * row / (len(grid) - 1) - 1)), length, 0)
            for row, line in enumerate(grid)
            for across in line
        ]

    def _eight(self, rng: Random, width: float) -> list[Stick]:
        """Two zigzags that mirror each other: a W over an M, or an M over a W."""
        length = self.box.height / 2 * self.fullness * rng.uniform(0.88, 1)
        x = (self.box.width - width) / 2 * rng.uniform(0.8, 1)
        y = (self.box.height - length) / 2 * self.spread**0.5
        splay = rng.choice([0, 0, 0, rng.uniform(0.15, 0.4)]) * x
        # The inner sticks start at the foot of the outer ones, and climb this far.
        foot, climb = length * rng.uniform(0.3, 0.42), length * rng.uniform(0.5, 0.85)
        inner = complex((x - splay) * rng.uniform(0.82, 1), climb)
        outer_turn = math.degrees(math.atan2(splay, length))
        inner_turn = math.degrees(math.atan2(inner.real, inner.imag))
        half = [
            (x - splay / 2, 0.0, length, outer_turn),
            ((x - splay) / 2, foot - climb / 2, abs(inner) + width * 0.2, -inner_turn),
        ]
        flip = 1 if rng.random() < 0.75 else -1
        return [
            (complex(side * dx, row * (y - flip * dy)), long, -side * row * flip * turn)
            for row in (-1, 1)
            for side in (-1, 1)
            for dx, dy, long, turn in half[::-side]
        ]
