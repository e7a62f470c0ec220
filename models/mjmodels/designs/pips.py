"""The circle suit: one pip for a design, stamped in the true arrangements."""

from collections.abc import Callable
from random import Random

from mjmodels.arrays import Pixels
from mjmodels.designs.colours import Palette
from mjmodels.designs.pen import (
    ACCENT,
    CLEAR,
    DROP,
    LEAF,
    MAIN,
    Box,
    Pen,
    around,
    inked,
    motif_pen,
    resized,
    stamp,
)

PIP_SIZE = 96


def rim(pen: Pen, rng: Random) -> float:
    """Draws the outer ring, and returns the radius of the space inside."""
    inside = rng.uniform(0.66, 0.84)
    pen.disc(0, 1, MAIN)
    pen.disc(0, inside, CLEAR)
    return inside


def rings(pen: Pen, rng: Random) -> None:
    count, fill = rng.choice([2, 2, 3]), rng.uniform(0.42, 0.78)
    step = 1 / (count + rng.uniform(-0.3, 0.6))
    for i in range(count):
        pen.disc(0, 1 - i * step, ACCENT if i == count - 1 else MAIN)
        pen.disc(0, max(1 - (i + fill) * step, 0), CLEAR)
    if rng.random() < 0.5:
        pen.disc(0, rng.uniform(0.12, 0.22), ACCENT)


def plum(pen: Pen, rng: Random) -> None:
    """The Japanese pip: a solid blossom, cut by fine lines, in a heavy ring."""
    core = rim(pen, rng) - rng.uniform(0.08, 0.16)
    pen.disc(0, core, MAIN)
    count, size = rng.choice([4, 5, 5, 6]), rng.uniform(0.16, 0.3) * core
    for point in around(count, core * 0.58):
        pen.disc(point, size, CLEAR)
    pen.disc(0, rng.uniform(0.05, 0.14), rng.choice([CLEAR, ACCENT]))


def wheel(pen: Pen, rng: Random) -> None:
    inside, width = rim(pen, rng), rng.uniform(0.1, 0.2)
    for point in around(rng.choice([4, 5, 6, 8, 8, 10]), inside, rng.choice([0, 0.5])):
        pen.line([0, point], MAIN, width)
    pen.disc(0, rng.uniform(0.2, 0.42), ACCENT, rng.choice([0, 0.14]))


def flower(pen: Pen, rng: Random) -> None:
    reach = rim(pen, rng) - 0.08
    count = rng.choice([4, 4, 5, 6, 8])
    profile, edge = rng.choice([DROP, LEAF]), rng.choice([0, 0, 0.1])
    for point in around(count, reach, rng.choice([0, 0.5])):
        pen.stroke([point * 0.2, point * 0.92], MAIN, 2.6 * reach / count, profile, edge)
    pen.disc(0, rng.uniform(0.1, 0.22), ACCENT)


def daisy(pen: Pen, rng: Random) -> None:
    count = rng.choice([6, 8, 10, 12])
    size, edge = 2.9 / (count + 2.9), rng.choice([0, 0.12])
    for point in around(count, 0.96 - size):
        pen.disc(point, size, MAIN, edge)
    pen.disc(0, rng.uniform(0.45, 0.62), MAIN, 0.14)
    pen.disc(0, rng.uniform(0.16, 0.3), ACCENT)


def coin(pen: Pen, rng: Random) -> None:
    inside, phase = rim(pen, rng), rng.choice([0, 0.5])
    if rng.random() < 0.5:
        pen.disc(0, inside - 0.12, MAIN)
        pen.polygon(around(4, rng.uniform(0.3, 0.48), phase), CLEAR)
    else:
        pen.polygon(around(4, rng.uniform(0.35, inside), phase), ACCENT, rng.uniform(0.12, 0.2))
        for point in around(4, inside * 0.8, phase + 0.5):
            pen.disc(point, 0.1, MAIN)


def disc(pen: Pen, rng: Random) -> None:
    pen.disc(0, 1, MAIN)
    if rng.random() < 0.6:
        pen.disc(0, rng.uniform(0.15, 0.7), CLEAR)
        pen.disc(0, rng.choice([0, 0.2, 0.35]), ACCENT)


def quartered(pen: Pen, rng: Random) -> None:
    inside = rim(pen, rng)
    pen.disc(0, inside - rng.choice([0, 0.12]), MAIN)
    width = rng.uniform(0.14, 0.32)
    for point in around(rng.choice([3, 4, 4, 6]), inside - width / 2, rng.choice([0, 0.5])):
        pen.line([0, point], CLEAR, width)
    pen.disc(0, rng.uniform(0, 0.24), ACCENT)


def spiral(pen: Pen, rng: Random) -> None:
    inside, width = rim(pen, rng), rng.uniform(0.2, 0.32)
    for point in around(rng.choice([2, 3, 4, 5]), inside):
        pen.stroke([point * -0.1j, point * (0.4 - 0.35j), point], MAIN, width, DROP)


def beaded(pen: Pen, rng: Random) -> None:
    pen.disc(0, 1, MAIN)
    for point in around(rng.choice([8, 10, 12]), 0.72):
        pen.disc(point, 0.13, CLEAR)
    pen.disc(0, rng.uniform(0.36, 0.48), CLEAR)
    pen.disc(0, rng.uniform(0.16, 0.28), ACCENT)


def star(pen: Pen, rng: Random) -> None:
    inside, count = rim(pen, rng), rng.choice([5, 6, 8])
    tips, waists = around(count, inside), around(count, inside * rng.uniform(0.4, 0.6), 0.5)
    pen.polygon([point for pair in zip(tips, waists, strict=True) for point in pair], MAIN)
    pen.disc(0, rng.uniform(0.1, 0.2), CLEAR)


Family = Callable[[Pen, Random], None]
FAMILIES: dict[Family, float] = {
    **{rings: 4, plum: 4, wheel: 2, flower: 2.5, daisy: 1.2},
    **{coin: 1.2, disc: 1.2, quartered: 1.2, spiral: 0.5},
}
HELD_OUT: dict[Family, float] = {beaded: 1, star: 1}
# The inks of 2p to 9p in reading order, as Japanese, Chinese and older sets have them.
SCHEMES = (
    "kk krk kkkk kkrkk kkrrrr kkkrrrr kkkkkkkk kkkrrrkkk",
    "bb brb bbbb bbrbb bbrrrr bbbrrrr bbbbbbbb bbbrrrbbb",
    "gb brg bggb bgrgb ggrrrr gggrrrr bbbbbbbb bbbrrrggg",
    "gk grk kggk kgrgk ggrrrr gggrrrr kkkkkkkk gggrrrkkk",
    "bg grb gbbg gbrbg ggrrrr gggrrrr kkkkkkkk gggrrrbbb",
    "gr brg grrg bbgbb ggbbbb rrrgggg rrrrgggg rrrgggbbb",
)


def large_pip(pen: Pen, rng: Random, family: Family) -> None:
    """The 1p: ornate bands around a pip of the set's own family."""
    radius = 1.0
    for band in range(rng.choice([1, 2, 2])):
        depth, count = rng.uniform(0.2, 0.36), rng.randrange(10, 24 - 6 * band)
        ink = ACCENT if band and rng.random() < 0.5 else MAIN
        solid = rng.random() < 0.45
        if solid or rng.random() < 0.5:
            pen.disc(0, radius, ink)
            if not solid:
                pen.disc(0, radius - rng.uniform(0.05, 0.1), CLEAR)
        mark, shape = CLEAR if solid else ink, rng.choice(["bead", "petal", "petal", "ray"])
        pitch, twist = 6 * (radius - depth / 2) / count, rng.choice([1, 1, 1 + 0.2j])
        for point in around(count):
            outer, inner = point * (radius - 0.07), point * (radius - depth) * twist
            if shape == "bead":
                pen.disc((outer + inner) / 2, min(pitch, depth) * 0.33, mark)
            else:
                width = pitch * (0.75 if shape == "petal" else 0.35)
                pen.stroke([inner, outer], mark, width, DROP)
        radius -= depth
        pen.disc(0, radius + 0.03, ink)
        pen.disc(0, radius - 0.03, CLEAR)
        radius -= 0.07
    core = motif_pen(*2 * [round(radius * len(pen.image))])
    family(core, rng)
    # The core is in the other ink, most often red.
    centre = complex(*pen.image.shape[:2]) / 2
    stamp(pen.image, core.image[..., [1, 0, 2]], centre)


class Pips:
    def __init__(self, rng: Random, palette: Palette, box: Box, held_out: bool) -> None:
        self.palette, self.box = palette, box
        families = HELD_OUT if held_out else FAMILIES
        self.family = rng.choices(list(families), list(families.values()))[0]
        pen = motif_pen(PIP_SIZE, PIP_SIZE)
        self.family(pen, rng)
        self.motif = pen.image
        self.scheme = rng.choices(SCHEMES, [4, 1.5, 3, 2, 1.5, 0.7])[0].split()
        self.accent = rng.choice(palette.inks("rrgb")) if rng.random() < 0.22 else None
        # At 1 the pips of an 8p or a 9p touch.
        self.fullness = min(rng.triangular(0.78, 1.1, 1.02), 1.03)
        # How much larger the pips get where there are few.
        self.growth = min(rng.triangular(0, 1.2, 1), 1)
        self.spread = rng.uniform(0.82, 1)
        self.lean = 1 if rng.random() < 0.8 else -1

    def draw(self, rng: Random, canvas: Pixels, number: int, red: bool) -> None:
        box, palette = self.box, self.palette
        if number == 1:
            side = round(min(box.width * rng.triangular(0.75, 1.08, 1.02), box.height))
            pen = motif_pen(side, side)
            large_pip(pen, rng, self.family)
            inks = palette.inks(rng.choice(["kr", "kr", "gr", "gr", "br", "bg", "kk", "rg"]))
            stamp(canvas, inked(pen.image, *inks), box.centre)
            return
        least = min(box.width / 3, box.height / 4)
        most = min(box.width / 2, box.height / 3)
        largest = {2: most * 1.3, 3: most * 0.98, 4: most * 1.05, 5: most * 0.95, 6: most * 0.9}
        size = self.fullness * (least + self.growth * (largest.get(number, least) - least))
        motif = resized(self.motif, size, size)
        inks = [palette.five] * 5 if red else palette.inks(self.scheme[number - 2])
        # A red heart in every pip would make a plain five look red.
        accent = None if number == 5 else self.accent
        pips = {ink: inked(motif, ink, accent or ink) for ink in set(inks)}
        for point, ink in zip(self._centres(rng, number, size), inks, strict=True):
            stamp(canvas, pips[ink], box.centre + point)

    def _centres(self, rng: Random, number: int, size: float) -> list[complex]:
        x, y = (self.box.width - size) / 2, (self.box.height - size) / 2
        # Two columns stand anywhere from touching to the edges of the box.
        column = size / 2 + (x - size / 2) * rng.triangular(0, 1, 0.15)

        def pairs(across: float, *rows: float) -> list[complex]:
            return [complex(side * across, row) for row in rows for side in (-1, 1)]

        if number == 2:
            reach = rng.uniform(size * 0.52, max(y * 0.9, size * 0.52))
            return [-reach * 1j, reach * 1j]
        if number == 3:
            corner = complex(self.lean * x * rng.uniform(0.88, 1), y * self.spread)
            return [-corner, 0, corner]
        if number == 4:
            row = y * self.spread * rng.uniform(0.75, 1)
            return pairs(max(column, x * self.spread * 0.9), -row, row)
        if number == 5:
            row = y * self.spread * rng.uniform(0.85, 1)
            corners = pairs(max(x * self.spread, min(x, size * 0.75)), -row, row)
            return [*corners[:2], 0, *corners[2:]]
        if number == 6:
            y = max(y * self.spread, size)
            middle = 0 if rng.random() < 0.2 else (y - size) * rng.uniform(0.6, 1)
            return pairs(column, -y, middle, y)
        if number == 7:
            step = min(size * rng.uniform(1, 1.1), y * 0.7)
            drop = min(size * rng.uniform(0.3, 0.55), (2 * y - step - size * 0.85) / 2)
            slant = [complex(self.lean * i * x, -y + (i + 1) * drop) for i in (-1, 0, 1)]
            return slant + pairs(column, y - step, y)
        if number == 8:
            return pairs(column, -y, -y / 3, y / 3, y)
        row = max(y * rng.uniform(0.75, 1), size)
        return [complex(i * x, j * row) for j in (-1, 0, 1) for i in (-1, 0, 1)]
