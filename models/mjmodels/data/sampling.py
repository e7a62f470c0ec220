"""Cuts views out of a picture as the app does; `pwa/src/runtime/types.ts` states the rule.

A view is (x, y, ux, uy, vx, vy): a centre, and the vectors to the right and bottom edges.
"""

import math
from pathlib import Path

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.pictures import open_picture, opened, orientation

SMALLEST_STEP = 0.9


def read_rgb(path: Path) -> Pixels:
    """The pixels of `open_picture`. OpenCV decodes a plain JPEG, in two thirds of the time."""
    with opened(path) as picture:
        if picture.format == "JPEG" and picture.mode == "RGB" and orientation(picture) == 1:
            flags = cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION
            if (pixels := cv2.imdecode(np.fromfile(path, np.uint8), flags)) is not None:
                return pixels
    return np.array(open_picture(path))


class Pyramid:
    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def _level(self, level: int) -> Pixels:
        while len(self._levels) <= level:
            last = self._levels[-1]
            height, width = max(last.shape[0] // 2, 1), max(last.shape[1] // 2, 1)
            even = last[: height * 2, : width * 2]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[level]

    def sample(self, view: Floats, width: int, height: int) -> Pixels:
        x, y, ux, uy, vx, vy = view.tolist()
        step = math.sqrt(4 * abs(ux * vy - uy * vx) / (width * height))
        level = int(math.log2(max(step / SMALLEST_STEP, 1)))
        first_u, first_v = 1 / width - 1, 1 / height - 1
        matrix = np.array(
            [
                [2 * ux / width, 2 * vx / height, x + first_u * ux + first_v * vx],
                [2 * uy / width, 2 * vy / height, y + first_u * uy + first_v * vy],
            ]
        )
        matrix /= 2**level
        # OpenCV puts whole coordinates at the centres of pixels.
        matrix[:, 2] -= 0.5
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self._level(level), matrix, (width, height), flags=flags)


def scaled(views: Floats, factor: float) -> Floats:
    """The same centres with sides `factor` times as long."""
    return np.asarray(views * np.array([1, 1, factor, factor, factor, factor], views.dtype))
