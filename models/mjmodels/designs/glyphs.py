"""Fits a glyph to a box, with the weight, slant and wobble of one maker."""

from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.designs.fonts import Font, text_mask

# Room around a glyph, in its own pixels, for thicker strokes.
PAD = 12
# The glyph is bent by moving the points of a grid of this many each way.
KNOTS = 5
# The canvas that is sampled reaches this far past the box, since slanted strokes leave it.
BLEED = 1.3


@dataclass(frozen=True)
class Glyph:
    # The distance to the outline, positive inside the strokes.
    distance: Floats
    width: int
    height: int
    stroke_width: float


def glyph_of(mask: Pixels) -> Glyph:
    inside: Pixels = (mask > 127).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(inside)
    inside = cv2.copyMakeBorder(
        inside[y : y + height, x : x + width], PAD, PAD, PAD, PAD, cv2.BORDER_CONSTANT
    )
    depth = cv2.distanceTransform(inside, cv2.DIST_L2, 3)
    distance = cv2.blur(depth - cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3), (3, 3))
    # The mean depth of a band is a quarter of its width, plus half a pixel.
    return Glyph(distance, width, height, 4 * cv2.mean(depth, inside)[0] - 2)


@cache
def font_glyph(font: Font, text: str) -> Glyph:
    return glyph_of(text_mask(font, text))


@dataclass(frozen=True)
class Carving:
    slant: float = 0
    # How steeply the horizontal strokes climb to the right.
    rise: float = 0
    # How far the parts of a glyph stray, as a share of its size.
    wobble: float = 0

    def mask(self, rng: Random, glyph: Glyph, width: float, height: float, stroke: float) -> Pixels:
        """True on the glyph, at that size and with strokes about that wide."""
        # cv2.resize takes each knot for the centre of a cell, so the outer ones lie inside.
        knots = (np.arange(KNOTS + 2) - (KNOTS + 1) / 2) / KNOTS * BLEED
        x, y = np.meshgrid(knots, knots)
        noise = np.frombuffer(rng.randbytes(3 * x.size), np.int8).reshape(3, *x.shape) / 128
        across = x + self.slant * y * height / width + self.wobble * noise[0]
        down = y + self.rise * x * width / height + self.wobble * noise[1]
        scale = (width * height / (glyph.width * glyph.height)) ** 0.5
        # Hairlines must survive thinning, and the gaps between strokes thickening.
        grow = min(max((stroke / scale - glyph.stroke_width) / 2, -0.1 * glyph.stroke_width), 3.5)
        grid = np.dstack(
            [
                PAD + (across + 0.5) * glyph.width,
                PAD + (down + 0.5) * glyph.height,
                -grow - 25 * self.wobble * np.abs(noise[2]) * (grow > 0) * noise[2],
            ]
        ).astype(np.float32)
        cell_x, cell_y = (max(round(side * BLEED / KNOTS), 1) for side in (width, height))
        size = cell_x * (KNOTS + 2), cell_y * (KNOTS + 2)
        map_x, map_y, level = (
            cv2.resize(plane, size)[cell_y:-cell_y, cell_x:-cell_x] for plane in cv2.split(grid)
        )
        distance = cv2.remap(
            glyph.distance, map_x, map_y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(distance > level)
