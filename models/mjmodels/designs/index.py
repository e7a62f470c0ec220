"""Index numerals and letters, drawn wherever a face has room."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import KINDS, RED_FIVES, plain
from mjmodels.designs.fonts import Font, fonts, text_mask

# Room is sought on a grid of this size.
COLUMNS, ROWS = 36, 48
# Where a maker wants the index, as shares of the face, and how often.
SPOTS = {
    **{(0.0, 0.0): 9.0, (1.0, 0.0): 5.0, (0.0, 1.0): 0.7, (1.0, 1.0): 0.7, (0.5, 0.0): 1.0},
    **{(0.0, 0.45): 0.7, (1.0, 0.45): 0.7, (0.2, 0.18): 1.0, (0.8, 0.18): 1.0},
}
MIDDLE = (0.5, 0.5)
# These faces are empty in the very middle.
OPEN_IN_THE_MIDDLE = ("4p", "8s", "4s")
# These have more ink in their lower half, which tells which way up they lie.
BOTTOM_HEAVY = (*KINDS[:9], "3s", "7s", "6p", "7p")
# An index shrinks by these steps until it fits, but not below the least height.
SHRINKING = (1, 0.8, 0.64)
LEAST_HEIGHT = 0.095
# The share of its box that may hold other ink, and what that costs beside a face's width of travel.
CLASH, CLASH_COST = 0.04, 6
# Letters for the white, green and red dragons.
DRAGONS = (("P", "F", "C"), ("B", "F", "C"), ("Wh", "G", "R"), ("", "F", "C"), ("", "", ""))
RED, BLACK, BLUE, GREEN = (0.78, 0.1, 0.1), (0.04, 0.04, 0.05), (0.08, 0.15, 0.55), (0.05, 0.4, 0.2)
# The body's colour is read on this ring of cells, which lies outside most of the ink.
RING = np.flatnonzero(np.pad(np.pad(np.zeros((ROWS - 6, COLUMNS - 6)), 1, constant_values=1), 2))


@dataclass(frozen=True)
class Index:
    font: Font
    # The height of a numeral, as a share of the face's.
    height: float
    stretch: float
    bold: bool
    # The cells that stay empty at the edge of the face.
    margin: int
    spot: tuple[float, float]
    # Pips and bamboo often have their index elsewhere than the characters.
    suit_spot: tuple[float, float]
    in_the_middle: bool
    # Repeated upside down in the opposite corner, as on a playing card.
    twice: bool
    dragons: tuple[str, str, str]
    colour: tuple[float, float, float]

    def text(self, tile: str) -> str:
        if plain(tile) not in KINDS:
            return ""
        number = plain(tile)[0]
        return (*"ESWN", *self.dragons)[int(number) - 1] if tile[1] == "z" else number

    def draw(self, face: Pixels, tile: str) -> Pixels:
        """A copy of a photographed face, of any size, with its index."""
        result = face.copy()
        if not self.text(tile):
            return result
        small = cv2.resize(cv2.blur(face, (2, 2)), (COLUMNS, ROWS))
        body = np.sort(small.reshape(-1, 3)[RING], axis=0)[len(RING) // 2].astype(np.float32)
        grey, level = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), float(body.mean())
        darkest, palest = cv2.minMaxLoc(cv2.blur(grey, (2, 2)))[:2]
        pale = level < 100 and palest - level > 2 * (level - darkest)
        contrast = max(palest - level if pale else level - darkest, 0.4 * level, 1)
        change = (grey.astype(np.float32) - level) / (contrast if pale else -contrast)
        colour = np.array(RED if tile in RED_FIVES else self.colour, np.float32)
        # The ink is lit as the body is, and is no stronger than the ink already there.
        if pale:
            ink = max(palest, 150) * (0.25 + 0.75 * colour / colour.max())
        else:
            floor = min(darkest / max(level, 1), 0.45)
            ink = body * (floor + (1 - floor) * colour * 0.85)
        busy = np.clip(change * 2 - 0.3, 0, 1)
        self.engrave(result, busy, tile, ink, lies_upside_down(small, body, busy, tile))
        return result

    def engrave(
        self, face: Pixels, busy: Floats, tile: str, ink: Floats, upside_down: bool = False
    ) -> None:
        """Draws into `face`. `busy` is the grid, from 0 where it is bare to 1 where it is inked."""
        glyph = index_mask(self.font, self.text(tile), self.bold)
        middle = self.in_the_middle and tile in OPEN_IN_THE_MIDDLE
        x, y = MIDDLE if middle else self.suit_spot if tile[1] in "ps" else self.spot
        for turned in (upside_down, not upside_down)[: 2 if self.twice and not middle else 1]:
            spot = (1 - x, 1 - y) if turned else (x, y)
            fits, left, top, across, down = self._room(busy, glyph, spot)
            if turned != upside_down and not fits:
                break
            busy[top : top + down, left : left + across] = 1
            x0, x1 = (round(cell * face.shape[1] / COLUMNS) for cell in (left, left + across))
            y0, y1 = (round(cell * face.shape[0] / ROWS) for cell in (top, top + down))
            size = max(x1 - x0, 1), max(y1 - y0, 1)
            mask = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA) / np.float32(255)
            under = face[y0 : y0 + size[1], x0 : x0 + size[0]]
            cover: Floats = (mask[::-1, ::-1] if turned else mask)[..., None]
            change: Floats = ink - under
            under[:] = under + change * cover

    def _room(
        self, busy: Floats, glyph: Pixels, spot: tuple[float, float]
    ) -> tuple[bool, int, int, int, int]:
        """Whether it fits, and the left, top, width and height of the best place, in cells."""
        for step in SHRINKING:
            edge = self.margin if step == 1 else 2
            down = round(max(self.height * step, LEAST_HEIGHT) * ROWS)
            across = round(down * self.stretch * glyph.shape[1] / glyph.shape[0])
            across = min(max(across, 2), COLUMNS // 2)
            # The mean ink under the box and a cell around it, for each top left corner.
            clash = cv2.blur(busy, (across + 2, down + 2), anchor=(1, 1))
            clash = clash[edge : ROWS - edge - down + 1, edge : COLUMNS - edge - across + 1]
            cost = clash * CLASH_COST + distances(clash.shape, spot)
            least, _, (x, y), _ = cv2.minMaxLoc(cost)
            # A smaller index in the right place is better than a large one far away.
            if least < 2 * CLASH * CLASH_COST:
                break
        return bool(clash[y, x] < 2 * CLASH), x + edge, y + edge, across, down


def lies_upside_down(face: Pixels, body: Floats, busy: Floats, tile: str) -> bool:
    """False too where the picture cannot tell, as for a wind or a 4p."""
    if plain(tile) not in BOTTOM_HEAVY:
        return False
    half = len(face) // 2
    if tile in KINDS[:9]:
        # 伍 or 九 can outweigh 萬, but 萬 is the redder.
        red, green, _ = cv2.split(face)
        redness = (red / max(body[0], 1) - green / max(body[1], 1)) * busy
        upper, lower = (
            redness[part].sum() / (busy[part].sum() + 1) for part in (np.s_[:half], np.s_[half:])
        )
        if abs(upper - lower) > 0.03:
            return bool(upper > lower)
    return bool(busy[:half].sum() > 1.1 * busy[half:].sum())


@lru_cache(4096)
def distances(shape: tuple[int, int], spot: tuple[float, float]) -> Floats:
    rows, columns = shape
    y, x = np.ogrid[:rows, :columns]
    distance = np.hypot(x - spot[0] * (columns - 1), y - spot[1] * (rows - 1)) / COLUMNS
    return np.asarray(distance, np.float32)


@cache
def index_mask(font: Font, text: str, bold: bool) -> Pixels:
    # A hairline would vanish at this size, and no engraver could cut one.
    reach = 4 if bold else 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1, 2 * reach + 1))
    mask = cv2.dilate(np.pad(text_mask(font, text), reach), disc)
    size = round(32 * mask.shape[1] / mask.shape[0]), 32
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)


def random_index(rng: Random, *, held_out: bool = False) -> Index:
    spot, other_spot = rng.choices(list(SPOTS), list(SPOTS.values()), k=2)
    red, green, blue = rng.choices([RED, BLACK, BLUE, GREEN], [10, 6, 3, 1.5])[0]
    return Index(
        font=rng.choice(fonts(latin=True, held_out=held_out)),
        height=rng.triangular(0.1, 0.26, 0.14),
        stretch=rng.uniform(0.8, 1.15),
        bold=rng.random() < 0.45,
        margin=rng.choice([2, 2, 3, 3, 4]),
        spot=spot,
        suit_spot=other_spot if rng.random() < 0.35 else spot,
        in_the_middle=rng.random() < 0.4,
        twice=rng.random() < 0.1,
        dragons=rng.choices(DRAGONS, [3, 2, 1, 2, 3])[0],
        colour=(red * rng.uniform(0.7, 1.15), green * rng.uniform(0.7, 1.3), blue),
    )
