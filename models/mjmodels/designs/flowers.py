"""Faces that are no riichi tile: flowers, seasons and jokers.

Each bears a character or a word, as real ones do, which is what tells it from a 1s.
"""

import cmath
from random import Random

from mjmodels.arrays import Pixels
from mjmodels.designs.colours import Palette
from mjmodels.designs.fonts import Font
from mjmodels.designs.glyphs import Carving, font_glyph
from mjmodels.designs.pen import CLEAR, DROP, LEAF, Box, Ink, Pen, around, jitter, paint

NAMES = "春夏秋冬梅蘭菊竹"
JOKER = "百搭"


def draw_other(
    rng: Random, canvas: Pixels, palette: Palette, box: Box, font: Font, latin: Font
) -> None:
    def write(font: Font, text: str, at: complex, width: float, height: float, ink: Ink) -> None:
        size = width * box.width, height * box.height
        mask = Carving(wobble=0.01).mask(rng, font_glyph(font, text), *size, rng.uniform(4.5, 7))
        paint(canvas, mask, box.at(at.real, at.imag), ink)

    side = rng.choice([-1, 1])
    pen = Pen(canvas, box.centre, side * box.width / 2, 0.5j * box.height)
    ink, other_ink = palette.inks(rng.choice(["rb", "rk", "br", "kr", "rr", "gr"]))
    kind = rng.choices(["plant", "landscape", "joker", "wild"], [12, 3, 3, 1])[0]
    if kind == "joker":
        blossom(pen, rng, rng.uniform(0, 0.2) * 1j, rng.uniform(0.4, 0.55), palette)
        for y in rng.choice([[-0.78], [-0.78, 0.85], [0.85]]):
            write(latin, "JOKER", y * 1j, 1, rng.uniform(0.15, 0.22), ink)
    elif kind == "wild":
        for character, at in zip(JOKER, (-0.5j, 0.5j), strict=True):
            write(font, character, at, 0.65, 0.42, ink)
    else:
        (plant if kind == "plant" else landscape)(pen, rng, palette)
        size = rng.uniform(0.36, 0.5)
        write(font, rng.choice(NAMES), side * (size - 1) - 0.68j, size, size * 0.72, ink)
        if rng.random() < 0.75:
            corner = side * 0.82 + rng.choice([-0.82j, -0.82j, 0.82j])
            write(latin, rng.choice("234"), corner, 0.16, 0.17, other_ink)


def blossom(pen: Pen, rng: Random, centre: complex, size: float, palette: Palette) -> None:
    ink, count = rng.choice(palette.inks("rrrb")), rng.choice([5, 5, 6, 9, 12])
    edge = rng.choice([0, 0.04])
    for point in around(count, size, rng.random()):
        pen.stroke([centre, centre + point], ink, size * 3.6 / count, DROP, edge)
    pen.disc(centre, size * 0.22, CLEAR)


def plant(pen: Pen, rng: Random, palette: Palette) -> None:
    potted = rng.random() < 0.35
    root = complex(rng.uniform(-0.4, 0.3), 0.6 if potted else 0.92)
    tips = [0.5 - 0.42j, -0.5 + 0.02j, 0.62 + 0.25j, 0.05 - 0.05j][: rng.randrange(2, 5)]
    tips = [tip + jitter(rng, 0.12) for tip in tips]
    leaf_length, leaf_width = rng.uniform(0.3, 0.55), rng.uniform(0.1, 0.2)
    for tip in tips:
        middle = (root + tip) / 2 + jitter(rng, 0.15)
        pen.line([root, middle, tip], palette.green, rng.uniform(0.04, 0.07))
        for start in (middle, middle, (middle + root) / 2):
            end = start + cmath.rect(leaf_length, rng.uniform(-3.6, 0.5))
            pen.stroke([start, end], palette.green, leaf_width, LEAF)
    for tip in tips:
        blossom(pen, rng, tip, rng.uniform(0.18, 0.32), palette)
    if potted:
        pot = [root + corner for corner in (-0.45, 0.45, 0.28 + 0.35j, -0.28 + 0.35j)]
        pen.polygon(pot, palette.blue, rng.choice([0, 0.06]))


def landscape(pen: Pen, rng: Random, palette: Palette) -> None:
    """A pavilion by the water."""
    x = rng.uniform(0, 0.35)
    for storey in range(rng.randrange(1, 4)):
        eave, half = complex(x, 0.2 - 0.3 * storey), 0.6 - 0.13 * storey
        pen.polygon([eave - half, eave - 0.18j, eave + half], palette.red)
        for post in (-0.5, 0, 0.5):
            pen.line([eave + post * half, eave + post * half + 0.25j], palette.blue, 0.05)
    for y in (0.55, 0.72, 0.9):
        wave = [complex(across, y) + jitter(rng, 0.07) for across in (-0.85, -0.3, 0.3, 0.85)]
        pen.line(wave, palette.green, 0.05)
    blossom(pen, rng, -0.65 + 0.15j, 0.25, palette)
