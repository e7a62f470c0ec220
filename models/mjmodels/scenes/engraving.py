"""Turns a set of faces into one physical tile set, with inks and an engraving of its own."""

from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import RED_FIVES, plain
from mjmodels.scenes.faces import FACE_SIZE, FaceSet

GRID = np.mgrid[: FACE_SIZE[1], : FACE_SIZE[0]][::-1].transpose(1, 2, 0).astype(np.float32)
CENTRE = (np.array(FACE_SIZE, np.float32) - 1) / 2


class Engraving:
    def __init__(self, rng: Random, faces: FaceSet) -> None:
        self.rng, self.faces = rng, faces
        self.noise = np.random.default_rng(rng.getrandbits(32))
        drawn = not faces.photographed
        size = rng.uniform(0.7, 0.9) if drawn else rng.uniform(0.9, 1.04)
        self.scale = np.array([size * rng.uniform(0.95, 1.05), size], np.float32)
        self.wobble = rng.uniform(0, 2.2 if drawn else 1.2)
        self.weight = rng.uniform(-0.7, 0.8) * (1 if drawn else 0.5)
        self.depth = rng.uniform(0.72, 1.0) if drawn else rng.uniform(0.85, 1.2)
        # Japanese sets print in near black what artwork shows green or blue.
        self.blackness = rng.choice([0, rng.random(), rng.uniform(0.7, 1)])
        self.shine = rng.choice([0, rng.random()]) * (0.9 if drawn else 0.4)
        self.shine_from = rng.choice([(1, 1), (-1, 1), (1, -1), (0, 2), (2, 0)])
        self.red, self.five_red = self._some_red(0.35), self._some_red(0.45)
        self.recolours = drawn and rng.random() < 0.75
        self.paints_fives = rng.random() < 0.5 and faces.body is None
        self.five_dot = rng.choice([None, None, self.five_red, np.array([0.85, 0.8, 0.4])])
        if faces.pale_ink:
            self.five_red, self.five_dot = 1 - self.five_red, None
        self._made: dict[str, Pixels] = {}

    def _some_red(self, darkest: float) -> Floats:
        """From maroon to scarlet, as the share of each channel that the ink absorbs."""
        red, rng = self.rng.uniform(darkest, 0.95), self.rng
        return np.asarray(
            1 - np.array([red, red * rng.uniform(0.05, 0.33), red * rng.uniform(0.05, 0.33)])
        )

    def face(self, tile: str) -> Pixels:
        """The face as a filter over the tile's own colour."""
        if tile not in self._made:
            ink = self._engraved(self._inked(tile))
            self._made[tile] = cv2.convertScaleAbs(1 - np.clip(ink, 0, 0.98), alpha=255)
        return self._made[tile]

    def _inked(self, tile: str) -> Floats:
        painted = tile in RED_FIVES and (self.paints_fives or tile not in self.faces.faces)
        source = self.rng.choice(self.faces.faces[plain(tile) if painted else tile])
        ink: Floats = 1 - source.astype(np.float32) / 255
        red, green, blue = cv2.split(ink)
        amount = cv2.max(cv2.max(red, green), blue)
        if painted or (tile in RED_FIVES and self.recolours):
            ink = cv2.merge([amount * float(share) for share in self.five_red])
            if painted and self.five_dot is not None:
                place = {"m": (14, 14), "p": (48, 16), "s": (48, 20)}[tile[1]]
                cv2.circle(ink, place, 5, self.five_dot.tolist(), -1)
            return np.asarray(ink)
        if not self.recolours:
            return ink
        redness = np.clip((np.minimum(green, blue) - red) / (amount + 0.05) * 3, 0, 1)
        dark = [channel + (amount - channel) * self.blackness for channel in (red, green, blue)]
        pairs = zip(dark, self.red.tolist(), strict=True)
        return np.asarray(cv2.merge([d + (amount * share - d) * redness for d, share in pairs]))

    def _engraved(self, ink: Floats) -> Floats:
        bend: Floats = self.noise.normal(0, self.wobble, (5, 4, 2)).astype(np.float32)
        bend = cv2.resize(bend, FACE_SIZE, interpolation=cv2.INTER_CUBIC)
        places = (GRID - CENTRE) / self.scale + CENTRE + bend
        ink = cv2.remap(ink, places[..., 0], places[..., 1], cv2.INTER_LINEAR)
        grow = cv2.dilate if self.weight > 0 else cv2.erode
        other = grow(ink, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        ink = cv2.addWeighted(ink, 1 - abs(self.weight), other, abs(self.weight), 0)
        if self.shine:
            # One wall of each groove catches the light.
            solid = cv2.erode(ink, np.ones((2, 2), np.uint8))
            edge = solid - np.roll(solid, np.multiply(self.shine_from, 2), (0, 1))
            ink = ink - self.shine * np.roll(np.maximum(edge, 0), self.shine_from, (0, 1))
        return ink * self.depth
