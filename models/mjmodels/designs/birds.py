"""The 1s: birds in many poses, and the bamboo shoot."""

import cmath
from collections.abc import Callable
from random import Random

from mjmodels.arrays import Pixels
from mjmodels.designs.colours import Palette
from mjmodels.designs.pen import CLEAR, DROP, LEAF, TAPER, Box, Pen, Profile, around, jitter

BODY: Profile = (0.45, 0.95, 1, 0.7, 0.25)
PLUME: Profile = (0.5, 0.7, 1, 0.9, 0.1)


class Sketch:
    """The parts of a bird. The picture runs from -1 to 1 across, and from -1.35 to 1.35 down."""

    def __init__(self, rng: Random, canvas: Pixels, palette: Palette, box: Box) -> None:
        across = rng.choice([-1, 1]) * box.width / 2 * rng.uniform(0.92, 1.12)
        down = box.height / 2.7 * rng.uniform(0.96, 1.06)
        turn = cmath.rect(1, rng.gauss(0, 0.05))
        self.rng, self.pen = rng, Pen(canvas, box.centre, across * turn, down * 1j * turn)
        schemes = ["gggr", "ggbr", "gbgr", "grgr", "bggr", "rggb", "kggr", "kkgr", "gkkr", "rbgg"]
        self.coat, self.wings, self.tail, self.trim = palette.inks(rng.choice(schemes))
        self.green, self.red = palette.green, palette.red
        self.width = rng.uniform(0.04, 0.075)
        # Some carvers cut outlines, and others whole shapes.
        self.edge = self.width if rng.random() < 0.5 else 0

    def near(self, point: complex, reach: float = 0.1) -> complex:
        return point + jitter(self.rng, reach)

    def body(self, chest: complex, rump: complex, girth: float) -> None:
        pen, axis = self.pen, rump - chest
        belly = (chest + rump) / 2 + axis * 1j * self.rng.uniform(0, 0.15)
        pen.stroke([chest, belly, rump], self.coat, girth, BODY, self.edge)
        side, ink = axis / abs(axis) * 1j * girth * 0.28, self.trim if self.edge else CLEAR
        count = self.rng.randrange(3, 7)
        for i in range(count):
            middle = chest + axis * (0.15 + 0.6 * i / count)
            pen.line([middle - side, middle + axis * 0.09, middle + side], ink, self.width * 0.8)

    def head(self, chest: complex, centre: complex, size: float, beak: float, crest: int) -> None:
        pen, rng = self.pen, self.rng
        neck = self.near((chest + centre) / 2, abs(centre - chest) * 0.22)
        pen.stroke([chest, neck, centre], self.coat, size * 1.7, (1.2, 0.7, 0.7))
        ahead = cmath.rect(rng.choice([-1, -1, -1, 1]), rng.uniform(-0.4, 0.4))
        pen.stroke([centre, centre + ahead * (size + beak)], self.trim, size * 1.2, TAPER)
        for i in range(crest):
            tip = centre + (-1j - ahead * (0.6 * i - 0.2)) * (size + 0.12)
            pen.stroke([centre, tip], self.trim, 0.09, DROP)
        pen.disc(centre, size, self.coat, self.edge)
        pen.disc(centre + ahead * size * 0.2, size * 0.3, self.coat if self.edge else CLEAR)

    def wing(self, root: complex, tip: complex, sweep: float) -> None:
        """Feathers that fan out from the leading edge through `sweep` radians."""
        count, width = self.rng.randrange(4, 8), self.rng.uniform(0.09, 0.16)
        for i in reversed(range(count)):
            reach = (tip - root) * cmath.rect(1 - 0.45 * i / count, sweep * i / count)
            bend = root + reach * (0.5 - 0.12j * sweep)
            self.pen.stroke(
                [root, bend, root + reach], self.wings, width, LEAF, self.edge * (i % 2)
            )

    def plumes(self, root: complex, tip: complex, spread: float, eyes: bool) -> None:
        count, curl = self.rng.randrange(3, 6), self.rng.uniform(-0.25, 0.25)
        width = self.rng.uniform(0.08, 0.22)
        for i in range(count):
            reach = (tip - root) * cmath.rect(self.rng.uniform(0.8, 1), spread * (i / count - 0.4))
            ink = self.trim if i == 1 and not eyes else self.tail
            path = [root, root + reach * (0.5 + curl * 1j), root + reach]
            self.pen.stroke(path, ink, width, PLUME, self.edge * (i % 2))
            if eyes:
                self.eye(root + reach * 0.93, 0.11)

    def eye(self, centre: complex, size: float) -> None:
        self.pen.disc(centre, size, self.tail, self.width)
        self.pen.disc(centre, size * 0.4, self.trim)

    def legs(self, hip: complex, ground: float) -> None:
        for side in (-1, 1):
            foot = complex(hip.real + side * self.rng.uniform(0.08, 0.25), ground)
            knee = self.near((hip + foot) / 2, 0.07)
            self.pen.line([hip + side * 0.08, knee, foot], self.trim, self.width)
            for toe in (-0.14 + 0.05j, 0.1j, 0.13 + 0.05j):
                self.pen.line([foot, foot + toe], self.trim, self.width * 0.8)

    def sprig(self, root: complex, heading: complex) -> None:
        for turn in (-0.7, 0, 0.7):
            tip = root + heading * cmath.rect(self.rng.uniform(0.7, 1), turn)
            self.pen.stroke([root, tip], self.green, 0.13, LEAF)

    def foliage(self) -> None:
        """Leaves, and perhaps a blossom, behind some birds."""
        rng = self.rng
        if rng.random() < 0.6:
            return
        for _ in range(rng.randrange(2, 6)):
            root = complex(rng.uniform(-0.55, 0.55), rng.uniform(-0.2, 1))
            self.sprig(root, cmath.rect(rng.uniform(0.4, 0.6), rng.uniform(-3.6, 0.5)))
        if rng.random() < 0.5:
            centre = self.near(rng.choice([-0.55 + 0.85j, 0.55 - 0.9j]))
            for petal in around(rng.choice([5, 6]), 0.2):
                self.pen.disc(centre + petal, 0.12, self.red, self.edge)

    def perch(self, y: float) -> None:
        left, right = self.near(-0.8 + y * 1j, 0.15), self.near(0.8 + y * 1j, 0.15)
        self.pen.line([left, y * 1j, right], self.green, self.rng.uniform(0.06, 0.15))
        for end in (left, right):
            if self.rng.random() < 0.6:
                self.sprig(end * 0.85, self.rng.choice([-0.45j, 0.4j]))


def sparrow(s: Sketch) -> None:
    """Perched, with a folded wing and its tail down or cocked."""
    s.foliage()
    chest, rump = s.near(-0.3 - 0.6j, 0.15), s.near(0.25 + 0.3j, 0.15)
    ground = s.rng.uniform(0.55, 0.95)
    if s.rng.random() < 0.8:
        s.perch(ground)
    s.legs((chest + 2 * rump) / 3 - 0.15, ground)
    tip = s.rng.choice([0.6 + 1.25j, 0.1 + 1.3j, -0.3 + 1.3j, 0.85 - 0.6j])
    s.plumes(rump, s.near(tip), s.rng.uniform(0.3, 0.8), eyes=False)
    s.body(chest, rump, s.rng.uniform(0.5, 0.85))
    s.wing(chest + 0.2 + 0.1j, s.near(rump + 0.45 - 0.15j, 0.2), 0.6)
    s.head(chest, s.near(chest - 0.05 - 0.33j), s.rng.uniform(0.17, 0.26), 0.22, s.rng.randrange(3))


def swallow(s: Sketch) -> None:
    """In flight with spread wings, climbing or swooping."""
    s.foliage()
    way = s.rng.choice([1, 1, -1])
    chest, rump = s.near(-0.2 - 0.55j, 0.15) * way, s.near(0.05 + 0.25j) * way
    s.plumes(rump, s.near(0.25 + 1.25j, 0.25) * way, s.rng.uniform(0.4, 0.9), eyes=False)
    shoulder = (2 * chest + rump) / 3
    s.wing(shoulder, s.near(0.85 - 0.85j, 0.25) * way, s.rng.uniform(0.7, 1.3))
    s.wing(shoulder, s.near(-0.9 - 0.1j, 0.25) * way, -s.rng.uniform(0.6, 1.1))
    s.body(chest, rump, s.rng.uniform(0.32, 0.55))
    s.head(chest, chest + s.near(-0.15 - 0.35j) * way, 0.17, 0.22, s.rng.randrange(3))


def peacock(s: Sketch) -> None:
    """The Japanese bird: seen from the front, under its fanned tail."""
    pen, rng = s.pen, s.rng
    hub, reach = s.near(-0.4j, 0.06), rng.uniform(0.72, 0.92)
    dense = rng.random() < 0.55
    if dense:
        pen.disc(hub, reach * 0.9, s.tail)
    for radius, count in ((0.86, rng.randrange(11, 16)), (0.52, rng.randrange(7, 10))):
        for point in around(count, reach * radius):
            if point.imag < reach * 0.55:
                pen.line([hub, hub + point], s.tail, s.width)
                s.eye(hub + point, reach * rng.uniform(0.12, 0.15))
    s.legs(0.7j, rng.uniform(1.1, 1.25))
    span = complex(rng.uniform(0.8, 1), rng.uniform(0.2, 0.8))
    s.wing(0.1 + 0.25j, span, 0.8)
    s.wing(-0.1 + 0.25j, -span.conjugate(), -0.8)
    chest = s.near(0j, 0.08)
    pen.stroke([chest - 0.3j, 0.85j], CLEAR, 0.62, BODY)
    s.body(chest, s.near(0.85j), rng.uniform(0.45, 0.7))
    s.head(chest, s.near(-0.15 - 0.2j, 0.15), 0.15, 0.18, 2)


def strutting_peacock(s: Sketch) -> None:
    """Seen from the side, with its train raised behind it."""
    chest, rump = s.near(-0.45 + 0.15j), s.near(0.3 + 0.6j)
    for tip in (0.35 - 1.25j, 0.4 - 0.7j, 0.6 - 0.15j):
        s.plumes(rump, s.near(tip), 0.7, eyes=True)
    if s.rng.random() < 0.5:
        s.perch(1.15)
    s.legs(0.65j - 0.1, 1.15)
    s.body(chest, rump, s.rng.uniform(0.5, 0.7))
    s.wing(chest + 0.15, rump + 0.4, 0.5)
    s.head(chest, s.near(-0.58 - 0.55j), 0.15, 0.18, 3)


def phoenix(s: Sketch) -> None:
    """A small body with long trailing plumes."""
    s.foliage()
    chest, rump = s.near(-0.25 - 0.6j, 0.15), s.near(0.2 - 0.05j, 0.15)
    for _ in range(s.rng.choice([1, 2])):
        tip = complex(s.rng.uniform(-0.5, 0.5), 1.25)
        s.plumes(rump, tip, s.rng.uniform(0.6, 1.1), eyes=s.rng.random() < 0.5)
    s.wing(chest + 0.15j, s.near(0.85 - 1j, 0.2), 1)
    if s.rng.random() < 0.6:
        s.wing(chest + 0.2j, s.near(-0.9 + 0.05j, 0.15), -0.8)
    else:
        s.legs(rump - 0.4, 0.5)
    s.body(chest, rump, s.rng.uniform(0.35, 0.55))
    s.head(chest, s.near(-0.4 - 1j), 0.14, 0.2, 3)


def owl(s: Sketch) -> None:
    pen, girth = s.pen, s.rng.uniform(1.1, 1.45)
    s.perch(1)
    s.legs(0.7j, 1)
    s.body(-0.45j, 0.85j, girth)
    for side in (-1, 1):
        s.wing(side * girth * 0.4 - 0.3j, s.near(side * 0.7 + 0.8j), side * 0.35)
        pen.stroke([side * 0.3 - 0.85j, side * 0.58 - 1.28j], s.coat, 0.3, TAPER)
    pen.stroke([-0.5 - 0.68j, 0.5 - 0.68j], s.coat, 0.8, (0.6, 1, 1, 0.6), s.edge)
    for side in (-1, 1):
        s.eye(side * 0.27 - 0.72j, 0.22)
    pen.stroke([-0.6j, -0.3j], s.trim, 0.16, TAPER)


def shoot(s: Sketch) -> None:
    """A bamboo shoot: overlapping sheaths on a bent cone."""
    foot, tip = s.near(0.95j), s.near(-1.15j, 0.2)
    girth, count, bend = s.rng.uniform(0.3, 0.5), s.rng.randrange(4, 7), s.rng.uniform(-0.3, 0.3)
    s.sprig(tip + 0.3j, -0.45j)
    for i in reversed(range(count)):
        along = i / count
        base = foot + (tip - foot) * along * 0.9 + bend * 4 * along * (1 - along)
        for side, ink in ((-1, s.coat), (1, s.wings)):
            out = side * girth * (1 - 0.7 * along)
            path = [base - out * 0.2, base + out * 0.7 - 0.25j, s.near(base + out * 1.3 - 0.65j)]
            s.pen.stroke(path, ink, girth * (0.9 - 0.5 * along), LEAF, s.edge)
    for side in (-1, 1):
        s.sprig(foot + 0.1j, s.near(side * 0.7 - 0.1j))
    s.pen.line([foot - 0.4 + 0.2j, foot + 0.28j, foot + 0.4 + 0.2j], s.trim, 0.1)


def crane(s: Sketch) -> None:
    chest, rump = s.near(-0.35 - 0.25j), s.near(0.5 + 0.25j)
    s.legs(0.2j + 0.05, 1.2)
    s.sprig(s.near(-0.6 + 1.2j), -0.6j)
    s.plumes(rump - 0.1, s.near(0.85 + 0.8j), 0.9, eyes=False)
    s.body(chest, rump, s.rng.uniform(0.55, 0.75))
    s.wing(chest + 0.25, s.near(s.rng.choice([0.85 - 0.95j, 0.9 + 0.1j])), 0.8)
    s.head(chest, s.near(-0.4 - 1.08j), 0.13, 0.38, 1)


def any_bird(s: Sketch) -> None:
    """The same parts in any pose and proportion, since every carver has a bird of their own."""
    rng = s.rng
    s.foliage()
    middle, girth = s.near(0j, 0.3), rng.uniform(0.3, 0.85)
    half = cmath.rect(rng.uniform(0.25, 0.55), rng.uniform(-0.5, 2))
    chest, rump = middle - half, middle + half

    def anywhere(left: float, top: float, bottom: float) -> complex:
        return complex(rng.uniform(left, left + 1.1), rng.uniform(top, bottom))

    if rng.random() < 0.7:
        ground = rng.uniform(middle.imag + 0.6, 1.25)
        s.legs(middle + girth * 0.3j, ground)
        if rng.random() < 0.35:
            s.perch(ground)
    for _ in range(rng.choice([1, 1, 2])):
        s.plumes(rump, anywhere(-0.2, -1, 1.25), rng.uniform(0.2, 1.3), eyes=rng.random() < 0.2)
    s.body(chest, rump, girth)
    for _ in range(rng.choice([0, 1, 1, 2])):
        tip = anywhere(rng.choice([-0.9, -0.2, -0.2]), -1.2, 0.6)
        s.wing((chest + middle) / 2, tip, rng.uniform(-0.9, 1.2))
    head = anywhere(-0.65, -1.1, max(chest.imag - 0.2, -1.1))
    s.head(chest, head, rng.uniform(0.1, 0.24), rng.uniform(0.12, 0.4), rng.randrange(4))


def rooster(s: Sketch) -> None:
    """Upright, with a high comb and sickle feathers that arch over behind it."""
    chest, rump = s.near(-0.4 - 0.15j), s.near(0.2 + 0.35j)
    s.legs(0.45j - 0.1, 1.2)
    for i in range(s.rng.randrange(3, 6)):
        path = [rump, s.near(0.35 - 0.85j + (0.07 + 0.22j) * i), s.near(0.85 - 0.3j + 0.25j * i)]
        s.pen.stroke(path, s.trim if i == 1 else s.tail, 0.15, PLUME, s.edge * (i % 2))
    s.body(chest, rump, s.rng.uniform(0.65, 0.85))
    s.wing(chest + 0.15, rump + 0.15 + 0.15j, 0.5)
    s.head(chest, s.near(-0.45 - 0.85j), 0.19, 0.17, 4)


Family = Callable[[Sketch], None]
FAMILIES: dict[Family, float] = {
    **{sparrow: 3, swallow: 3, peacock: 4, strutting_peacock: 1.5},
    **{phoenix: 2.5, owl: 0.6, shoot: 1, crane: 1, any_bird: 9},
}
HELD_OUT: dict[Family, float] = {rooster: 1}


def random_bird(rng: Random, held_out: bool) -> Family:
    families = HELD_OUT if held_out else FAMILIES
    return rng.choices(list(families), list(families.values()))[0]
