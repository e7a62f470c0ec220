"""Homographies, as 3×3 matrices."""

import math

import numpy as np
from PIL import Image

from mjmodels.arrays import Floats

SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


def frame(x: float, y: float, half_width: float, half_height: float) -> Floats:
    """From −1..1 on both axes to an upright box about (x, y)."""
    return np.array([[half_width, 0, x], [0, half_height, y], [0, 0, 1]], float)


def turn(degrees: float) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def yaw(k: float) -> Floats:
    """Scales the left edge of the square −1..1 by 1 + k, and the right edge by 1 − k."""
    return np.array([[1, 0, k], [0, 1 - k * k, 0], [k, 0, 1]])


def pitch(k: float) -> Floats:
    """Scales the top edge by 1 − k, and the bottom edge by 1 + k."""
    return np.asarray(turn(-90) @ yaw(k) @ turn(90))


def apply(homography: Floats, points: Floats) -> Floats:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def warp(picture: Image.Image, to_picture: Floats, size: tuple[int, int]) -> Image.Image:
    """What lies outside the picture takes the commonest colour of its rim: the table's."""
    small = np.asarray(picture.resize((16, 16), Image.Resampling.NEAREST))
    rim = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    table = tuple(np.median(rim, 0).astype(int).tolist())
    numbers = (to_picture / to_picture[2, 2]).ravel()[:8].tolist()
    return picture.transform(
        size, Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR, fillcolor=table
    )
