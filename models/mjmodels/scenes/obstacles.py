"""Fingers and glare, drawn over the finished picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels


@dataclass(frozen=True)
class Finger:
    tip: Floats
    base: Floats
    radius: float
    colour: Floats

    def draw(self, canvas: Pixels, colour: object, width: float = 1, shift: float = 0) -> None:
        tip, base = (
            (point + shift).round().astype(int).tolist() for point in (self.tip, self.base)
        )
        thickness = max(round(2 * self.radius * width), 1)
        cv2.line(canvas, tip, base, np.atleast_1d(np.asarray(colour, float)).tolist(), thickness)


def reach_for(rng: Random, tip: Floats, tile_width: float, direction: float) -> list[Finger]:
    """One to three fingers that come from `direction`, the first of them ending at `tip`."""
    tone = rng.uniform(0.4, 1)
    colour = np.array([235, rng.uniform(160, 195), rng.uniform(125, 170)]) * tone
    radius = tile_width * rng.uniform(0.38, 0.75)
    fingers = []
    for index in range(rng.choice([1, 1, 2, 3])):
        angle = direction + index * 0.08
        along = np.array([math.cos(angle), math.sin(angle)])
        start = tip + along[::-1] * [-1, 1] * radius * 2 * index + along * radius * 2 * index
        fingers.append(Finger(start, start + along * tile_width * 9, radius, colour))
    return fingers


def paint_fingers(picture: Pixels, fingers: Sequence[Finger]) -> Pixels:
    if not fingers:
        return picture
    radius = fingers[0].radius
    shade = np.full_like(picture, 255)
    skin, mask = np.zeros_like(picture), np.zeros(picture.shape[:2], np.uint8)
    for finger in fingers:
        finger.draw(shade, (165, 160, 160), 1.1, radius * 0.4)
        finger.draw(skin, finger.colour * 0.6, 1.3)
        finger.draw(mask, 255)
    for finger in fingers:
        for width in (0.9, 0.7, 0.45):
            finger.draw(skin, finger.colour * (1.2 - width * 0.45), width)
        nail = finger.tip.round().astype(int).tolist()
        cv2.circle(skin, nail, round(radius * 0.55), (finger.colour * [1, 1.05, 1.2]).tolist(), -1)
    soft = (max(round(radius / 3), 1),) * 2
    shaded = cv2.multiply(picture, cv2.blur(shade, (soft[0] * 3,) * 2), scale=1 / 255)
    alpha = cv2.blur(mask, (3, 3)).astype(np.float32) / 255
    return cv2.blendLinear(cv2.blur(skin, soft), shaded, alpha, 1 - alpha)


@dataclass(frozen=True)
class Glare:
    """A lamp's reflection: an ellipse of pure white, with a halo."""

    centre: Floats
    radii: tuple[float, float]
    degrees: float
    # The halo's width in pixels.
    halo: float

    def draw(self, canvas: Pixels, colour: float, grown: float = 0) -> None:
        sides = [2 * (radius + grown) for radius in self.radii]
        cv2.ellipse(canvas, (self.centre.tolist(), sides, self.degrees), [colour], -1)


def glare_on(rng: Random, centre: Floats, tile_width: float) -> Glare:
    radius, stretch = tile_width * rng.uniform(0.3, 1.1), rng.uniform(1, 1.5)
    halo = tile_width * rng.uniform(0.04, 0.5)
    return Glare(centre, (radius * stretch, radius / stretch), rng.uniform(0, 180), halo)


def paint_glare(picture: Pixels, glare: Glare) -> Pixels:
    mask = np.zeros(picture.shape[:2], np.uint8)
    glare.draw(mask, 255, glare.halo * 0.8)
    soft = (round(glare.halo * 1.3) + 1,) * 2
    clear = cv2.merge([255 - cv2.blur(cv2.blur(mask, soft), soft)] * 3)
    return 255 - cv2.multiply(255 - picture, clear, scale=1 / 255)
