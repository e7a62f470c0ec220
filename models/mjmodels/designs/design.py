"""A design: the colours and faces of one maker's set."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Pixels
from mjmodels.classes import FIVES, KINDS, OTHER, RED_FIVES, plain
from mjmodels.designs.bamboo import Bamboo
from mjmodels.designs.birds import Sketch, random_bird
from mjmodels.designs.characters import Characters, random_font
from mjmodels.designs.colours import Colour, random_palette
from mjmodels.designs.flowers import draw_other
from mjmodels.designs.frames import draw_frame
from mjmodels.designs.index import COLUMNS, ROWS, random_index
from mjmodels.designs.pen import FACE_SIZE, HEIGHT, WIDTH, Box, blank_canvas
from mjmodels.designs.pips import Pips

TILES = (*KINDS, *RED_FIVES, OTHER)
INDEXED_SHARE, DARK_SHARE = 0.4, 0.17
# Where a red five may have its dot, as shares of the face.
DOT_SPOTS = {
    "0m": [(0.16, 0.14), (0.85, 0.14), (0.14, 0.46), (0.86, 0.46)],
    "0p": [(0.5, 0.13), (0.5, 0.87), (0.16, 0.5), (0.84, 0.5)],
    "0s": [(0.5, 0.14), (0.5, 0.86)],
}


@dataclass(frozen=True, eq=False)
class Design:
    name: str
    body: Colour
    back: Colour
    # The ink is pale and the body dark.
    dark: bool
    indexed: bool
    _draw: Callable[[str], Pixels] = field(repr=False)
    _faces: dict[str, Pixels] = field(default_factory=dict, repr=False)

    def face(self, tile: str) -> Pixels:
        """The ink over the whole face, as read-only RGBA with straight alpha."""
        if tile not in self._faces:
            if tile not in TILES:
                raise KeyError(f"a design has no face for {tile!r}")
            self._faces[tile] = self._draw(tile)
            self._faces[tile].flags.writeable = False
        return self._faces[tile]


class Maker:
    """Draws a set's faces. Each has its own seed, so the order of asking does not matter."""

    def __init__(
        self, rng: Random, held_out: bool, indexed: bool | None, dark: bool | None
    ) -> None:
        self.seed, self.held_out = rng.getrandbits(64), held_out
        rng = self.rng("set")
        # Both are drawn even when given, so that giving one leaves the other as it was.
        by_chance = rng.random() < INDEXED_SHARE, rng.random() < DARK_SHARE
        self.indexed = by_chance[0] if indexed is None else indexed
        self.dark = by_chance[1] if dark is None else dark
        self.index = random_index(rng, held_out=held_out)
        self.indexed_suits = "mpsz" if rng.random() < 0.8 else "mz"
        self.framed = rng.random() < (0.7 if self.indexed else 0.37)
        self.dotted = rng.random() < 0.45
        self.palette = random_palette(self.rng("colours"), self.dark)
        self.index_ink = rng.choice(self.palette.inks("rrrrkkkbg"))
        self.bird = random_bird(rng, held_out)
        width, height = (
            WIDTH * rng.triangular(0.68, 0.9, 0.83),
            HEIGHT * rng.triangular(0.74, 0.9, 0.86),
        )
        # Most makers of indexed sets shrink the picture, and move it away from the index.
        self.shrink = rng.uniform(0.84, 1) if self.indexed else 1
        away = complex(0.5 - self.index.spot[0], 0.5 - self.index.spot[1]) * (1 - self.shrink)
        self.shift = complex(away.real * width * rng.random(), away.imag * height)
        centre = complex(WIDTH, HEIGHT) / 2 + self.shift
        self.box = Box(centre, width * self.shrink, height * self.shrink)

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")

    def design(self, name: str) -> Design:
        palette = self.palette
        return Design(name, palette.body, palette.back, self.dark, self.indexed, self.face)

    @cached_property
    def characters(self) -> Characters:
        return Characters(self.rng("characters"), self.palette, self.box, self.held_out)

    @cached_property
    def pips(self) -> Pips:
        return Pips(self.rng("pips"), self.palette, self.box, self.held_out)

    @cached_property
    def bamboo(self) -> Bamboo:
        return Bamboo(self.rng("bamboo"), self.palette, self.box, self.held_out)

    def face(self, tile: str) -> Pixels:
        rng = self.rng(tile)
        face = self.picture(rng, tile)
        if self.dotted and tile in RED_FIVES:
            self._add_dot(rng, face, tile)
        # A blank white dragon stays blank.
        lettered = self.indexed and self.index.text(tile) and (tile != "5z" or self.framed)
        if lettered and tile[1] in self.indexed_suits:
            self._add_index(face, tile)
        return cv2.cvtColor(face, cv2.COLOR_mRGBA2RGBA)

    def picture(self, rng: Random, tile: str) -> Pixels:
        """The face without its index, as premultiplied RGBA."""
        canvas, palette, box = blank_canvas(), self.palette, self.box
        if tile == OTHER:
            draw_other(rng, canvas, palette, box, random_font(rng, self.held_out), self.index.font)
        elif tile == "1s":
            self.bird(Sketch(rng, canvas, palette, box))
        elif tile == "5z":
            if self.framed:
                draw_frame(rng, canvas, palette, box, self.index.font)
        elif tile[1] == "z":
            self.characters.draw_honour(rng, canvas, int(tile[0]))
        elif tile[1] == "m":
            self.characters.draw_number(rng, canvas, int(plain(tile)[0]), tile in RED_FIVES)
        else:
            suit = self.pips if tile[1] == "p" else self.bamboo
            suit.draw(rng, canvas, int(plain(tile)[0]), tile in RED_FIVES)
        return cv2.resize(canvas, FACE_SIZE, interpolation=cv2.INTER_AREA)

    def _add_dot(self, rng: Random, face: Pixels, tile: str) -> None:
        radius = rng.randrange(3, 6)
        spots = [(round(x * FACE_SIZE[0]), round(y * FACE_SIZE[1])) for x, y in DOT_SPOTS[tile]]
        rng.shuffle(spots)
        bare = [(x, y) for x, y in spots if face[y - 5 : y + 6, x - 5 : x + 6, 3].mean() < 30]
        for spot in bare[: rng.choice([1, 1, 2])]:
            cv2.circle(face, spot, radius, self.palette.five, -1, cv2.LINE_AA)

    def _add_index(self, face: Pixels, tile: str) -> None:
        grid = cv2.resize(cv2.blur(face[..., 3], (3, 3)), (COLUMNS, ROWS))
        busy = np.clip(grid / np.float32(128) - 0.2, 0, 1)
        ink = np.array(self.palette.five if tile in RED_FIVES else self.index_ink, np.float32)
        bare = face.copy()
        self.index.engrave(face, busy.copy(), tile, ink)
        # A heavy red index would leave a finely drawn plain five mostly red.
        heavy = tile in FIVES and face[..., 3].sum() > 1.22 * bare[..., 3].sum()
        if heavy and self.index_ink == self.palette.red:
            face[:] = bare
            self.index.engrave(face, busy, tile, np.array(self.palette.black, np.float32))


def random_design(
    rng: Random, *, held_out: bool = False, indexed: bool | None = None, dark: bool | None = None
) -> Design:
    """A new maker's set. `held_out` uses only fonts and families that training never does."""
    maker = Maker(rng, held_out, indexed, dark)
    return maker.design(f"{'held-out' if held_out else 'drawn'}-{maker.seed:016x}")
