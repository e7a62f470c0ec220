"""Drawing tools. A point is a complex number, x + yj, with y downwards."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels

FACE_SIZE = (96, 128)
# Faces are drawn at twice their size with hard edges, and smoothed by shrinking.
WIDTH, HEIGHT = 2 * FACE_SIZE[0], 2 * FACE_SIZE[1]
# Red, green, blue and alpha from 0 to 255, premultiplied. Drawing in CLEAR erases.
Ink = tuple[int, int, int, int]
CLEAR: Ink = (0, 0, 0, 0)
# A motif is drawn once in these two stand-ins, and gets its inks when it is stamped.
MAIN: Ink = (255, 0, 0, 0)
ACCENT: Ink = (0, 255, 0, 0)
# A stroke's width at even steps along it.
Profile = tuple[float, ...]
LEAF: Profile = (0.1, 0.8, 1, 0.65, 0.05)
TAPER: Profile = (1, 0.85, 0.55, 0.1)
DROP: Profile = (0.15, 0.45, 0.85, 1, 0.4)
# OpenCV takes coordinates with this many binary places.
SHIFT = 4
STEPS = 16


@dataclass(frozen=True)
class Box:
    """A rectangle on the canvas, in its pixels."""

    centre: complex
    width: float
    height: float

    def at(self, x: float, y: float) -> complex:
        """The point with these coordinates, which run from -1 to 1 across the box."""
        return self.centre + complex(x * self.width, y * self.height) / 2


def blank_canvas() -> Pixels:
    return np.zeros((HEIGHT, WIDTH, 4), np.uint8)


def around(count: int, radius: float = 1, phase: float = 0) -> list[complex]:
    """Points spaced evenly on a circle, clockwise from the top; `phase` is in steps."""
    return [cmath.rect(radius, math.tau * ((i + phase) / count - 0.25)) for i in range(count)]


def jitter(rng: Random, reach: float) -> complex:
    return complex(rng.uniform(-reach, reach), rng.uniform(-reach, reach))


@cache
def spline(count: int) -> Floats:
    """The matrix that takes `count` points to STEPS points on a smooth curve through them."""
    knots, along = np.linspace(0, 1, count), np.linspace(0, 1, STEPS)

    def basis(t: Floats) -> Floats:
        return np.column_stack([np.abs(t[:, None] - knots) ** 3, np.ones_like(t), t])

    # A natural cubic spline: the last two equations leave its ends unbent.
    ends = np.array([[*np.ones(count), 0, 0], [*knots, 0, 0]])
    equations = np.vstack([basis(knots), ends])
    solution = np.linalg.inv(equations)[:, :count]
    return np.asarray(basis(along) @ solution)


@cache
def half_widths(profile: Profile) -> Floats:
    return np.asarray(np.maximum(spline(len(profile)) @ profile, 0) / 2)


SLOPE = np.gradient(np.eye(STEPS), axis=0)
CIRCLE = np.array(around(24))


class Pen:
    """Draws on `image` with its own origin, and `across` and `down` as its unit vectors."""

    def __init__(self, image: Pixels, origin: complex, across: complex, down: complex) -> None:
        self.image, self.origin, self.across, self.down = image, origin, across, down
        self.scale = math.sqrt(abs(across) * abs(down))

    def polygon(self, points: Sequence[complex] | Floats, ink: Ink, width: float = 0) -> None:
        """Filled, or outlined if a width is given."""
        if width:
            cv2.polylines(
                self.image, [self._fixed(points)], True, ink, self._thick(width), shift=SHIFT
            )
        else:
            cv2.fillPoly(self.image, [self._fixed(points)], ink, shift=SHIFT)

    def line(self, points: Sequence[complex], ink: Ink, width: float) -> None:
        """A smooth line of even width through the points."""
        curve = self._fixed(spline(len(points)) @ points if len(points) > 2 else points)
        cv2.polylines(self.image, [curve], False, ink, self._thick(width), shift=SHIFT)

    def stroke(
        self, points: Sequence[complex], ink: Ink, width: float, profile: Profile, edge: float = 0
    ) -> None:
        """A smooth line that swells and thins. With an `edge` it is hollow."""
        curve = spline(len(points)) @ points
        slope = SLOPE @ curve
        side = slope * (half_widths(profile) * width / (np.abs(slope) + 1e-9)) * 1j
        start, end = curve[0] + side[0] * 0.8j, curve[-1] - side[-1] * 0.8j
        self._shape(np.concatenate([[start], curve + side, [end], (curve - side)[::-1]]), ink, edge)

    def disc(self, centre: complex, radius: float, ink: Ink, edge: float = 0) -> None:
        """With an `edge` it is hollow."""
        self._shape(centre + CIRCLE * radius, ink, edge)

    def _shape(self, outline: Floats, ink: Ink, edge: float) -> None:
        if edge:
            self.polygon(outline, CLEAR)
        self.polygon(outline, ink, edge)

    def _thick(self, width: float) -> int:
        return max(2, round(width * self.scale) - 1)

    def _fixed(self, points: Sequence[complex] | Floats) -> Pixels:
        own = np.asarray(points, complex)
        placed = (self.origin + own.real * self.across + own.imag * self.down) * (1 << SHIFT)
        return np.asarray(placed.view(np.float64).reshape(-1, 2), np.int32)


def motif_pen(width: int, height: int) -> Pen:
    """A pen on a new motif, whose coordinates run from -1 to 1 both ways."""
    half = complex(width - 1, height - 1) / 2
    return Pen(np.zeros((height, width, 3), np.uint8), half, half.real, half.imag * 1j)


def inked(motif: Pixels, main: Ink, accent: Ink) -> Pixels:
    return cv2.transform(motif, np.array([main, accent, CLEAR]).T / 255)


def resized(motif: Pixels, width: float, height: float) -> Pixels:
    return cv2.resize(motif, (round(width), round(height)))


def turned(motif: Pixels, degrees: float) -> Pixels:
    """Turns it clockwise, on a square that holds it."""
    height, width = motif.shape[:2]
    side = math.ceil(math.hypot(width, height))
    matrix: Floats = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -degrees, 1)
    matrix[:, 2] += (side - width) / 2, (side - height) / 2
    return cv2.warpAffine(motif, matrix, (side, side))


def stamp(canvas: Pixels, picture: Pixels, centre: complex) -> None:
    under, over = overlap(canvas, picture, centre)
    np.maximum(under, over, out=under)


def paint(canvas: Pixels, mask: Pixels, centre: complex, ink: Ink) -> None:
    under, over = overlap(canvas.view(np.uint32)[..., 0], mask, centre)
    np.copyto(under, np.array(ink, np.uint8).view(np.uint32), where=over)


def overlap(canvas: Pixels, picture: Pixels, centre: complex) -> tuple[Pixels, Pixels]:
    """The parts of both that meet when the picture is centred on that point of the canvas."""
    height, width = picture.shape[:2]
    x, y = round(centre.real - width / 2), round(centre.imag - height / 2)
    under = canvas[max(y, 0) : y + height, max(x, 0) : x + width]
    return under, picture[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]]
