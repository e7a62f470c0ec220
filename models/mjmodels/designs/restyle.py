"""Gives the faces of an existing set, artwork or photographed, another maker's finish."""

from collections.abc import Mapping, Sequence
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import FIVES, OTHER, RED_FIVES, plain
from mjmodels.designs.design import Design, Maker
from mjmodels.designs.index import lies_upside_down
from mjmodels.designs.pen import FACE_SIZE, Ink

Faces = Mapping[str, Sequence[Pixels]]
WIDTH, HEIGHT = FACE_SIZE
# Anything fainter is a photograph's noise and shading, which would glow on a dark body.
HAZE = 40
# The strongest ink of a face counts as solid, unless it is fainter than this.
FAINTEST_INK = 110
WHITE = np.full(3, 255, np.float32)


class Restyler(Maker):
    def __init__(
        self, rng: Random, faces: Faces, held_out: bool, indexed: bool | None, dark: bool | None
    ) -> None:
        super().__init__(rng, held_out, indexed, dark)
        self.faces = faces
        rng = self.rng("finish")
        self.own_inks = not self.dark and rng.random() < 0.5
        self.character_ink, self.pip_ink = self.palette.inks(rng.choice(["kk", "kb", "bb", "kg"]))

    def picture(self, rng: Random, tile: str) -> Pixels:
        copies = self.faces.get(tile)
        if tile == "5z":
            own = rng.choice(copies) if copies and self.framed and rng.random() < 0.5 else None
            if own is None or (ink_strength(own) > FAINTEST_INK).mean() < 0.05:
                return super().picture(rng, tile)
            copies = [own]
        if tile == OTHER and not copies:
            return super().picture(rng, tile)
        shown = tile if copies else plain(tile)
        source = rng.choice(copies or self.faces[shown])
        if lies_upside_down(source, WHITE, ink_strength(source) / np.float32(255), shown):
            source = cv2.flip(source, -1)
        strength = ink_strength(source)
        # A set's own red five may keep some black, and is then repainted too.
        if tile in RED_FIVES and not (self.own_inks and copies and all_red(source, strength)):
            face = in_ink(opacity(strength), self.palette.five)
        elif self.own_inks:
            clear = 255 - strength
            face = cv2.merge([*(plane - clear for plane in cv2.split(source)), strength])
        else:
            face = self._repainted(source, strength, tile)
        return self._with_room(face) if self.indexed else face

    def _repainted(self, source: Pixels, strength: Pixels, tile: str) -> Pixels:
        # Colour is judged over a few pixels, as a JPEG file stores it.
        red, green, blue = cv2.split(cv2.blur(source, (3, 3)).astype(np.float32))
        depth = 275 - cv2.min(cv2.min(red, green), blue)
        redness = np.clip((red - cv2.max(green, blue)) / depth * 9 - 0.6, 0, 1)
        greenness = np.clip((green - cv2.max(red, blue)) / depth * 14 - 0.5, 0, 1)
        if tile in FIVES:
            redness = red_part_of_five(redness, tile)
        palette = self.palette
        suits = {"m": self.character_ink, "p": self.pip_ink, "s": palette.green}
        main = {"6z": palette.green, "7z": palette.red}.get(tile) or suits.get(tile[1], suits["m"])
        alpha = opacity(strength).astype(np.float32)
        shares = cv2.merge([alpha * (1 - redness - greenness), alpha * redness, alpha * greenness])
        inks = np.array([main, palette.red, palette.green], np.float32).T / 255
        return cv2.convertScaleAbs(cv2.transform(shares, inks))

    def _with_room(self, face: Pixels) -> Pixels:
        centre = complex(WIDTH, HEIGHT) / 2
        shift = centre * (1 - self.shrink) + self.shift / 2
        matrix = np.array([[self.shrink, 0, shift.real], [0, self.shrink, shift.imag]])
        return cv2.warpAffine(face, matrix, FACE_SIZE)


def ink_strength(source: Pixels) -> Pixels:
    red, green, blue = cv2.split(source)
    return np.asarray(255 - cv2.min(cv2.min(red, green), blue))


def all_red(source: Pixels, strength: Pixels) -> bool:
    ink = source[strength > FAINTEST_INK].astype(int)
    return bool((ink[:, 0] - ink[:, 1] > 40).sum() > 0.95 * len(ink))


def opacity(strength: Pixels) -> Pixels:
    solid = float(max(0.85 * cv2.blur(strength, (3, 3)).max(), FAINTEST_INK))
    return cv2.LUT(strength, np.interp(np.arange(256), [HAZE, solid], [0, 255]).astype(np.uint8))


def in_ink(alpha: Pixels, ink: Ink) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(alpha, alpha=value / 255) for value in ink])


def red_part_of_five(redness: Floats, tile: str) -> Floats:
    """Keeps red to 萬 or the middle mark, so that warm light cannot turn a plain five red."""
    allowed = np.zeros_like(redness)
    if tile == "5m":
        allowed[HEIGHT * 9 // 20 :] = 1
    else:
        cv2.ellipse(allowed, ((WIDTH / 2, HEIGHT / 2), (WIDTH * 0.48, HEIGHT * 0.52), 0), (1,), -1)
    return np.asarray(redness * allowed)


def restyled_design(
    rng: Random,
    name: str,
    faces: Faces,
    *,
    held_out: bool = False,
    indexed: bool | None = None,
    dark: bool | None = None,
) -> Design:
    """`faces` has RGB pictures of FACE_SIZE, ink on white. Red fives and OTHER may be missing."""
    return Restyler(rng, faces, held_out, indexed, dark).design(name)
