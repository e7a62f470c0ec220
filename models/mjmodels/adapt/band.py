"""Where the detector sees no tiles: finds one straight row of them, and splits it by a count."""

import itertools

import cv2
import numpy as np

from mjmodels.adapt.rows import reading_direction
from mjmodels.arrays import Floats, Pixels
from mjmodels.data.sampling import Pyramid

SEARCH_SIDE = 640
STRIP_LENGTH = 960
# The strip goes this far beyond the band's ends.
OVERHANG = 1.08
# Cuts between tiles cross at most this share of the ink that any other cut would.
MOST_INK_AT_SEAMS = 0.55
TILE_ASPECT = 1.36
FEWEST = 4


def split_row(pixels: Pixels, count: int) -> Floats | None:
    """A view of each tile, or None unless a row parts into `count` better than into any other."""
    bands = _bands(pixels, count) if count >= FEWEST else []
    splits = (_split(pixels, band, count) for band in bands)
    return next((views for views in splits if views is not None), None)


def _split(pixels: Pixels, band: Floats, count: int) -> Floats | None:
    centre, u, v = band[0], band[1] * OVERHANG, band[2]
    height = max(round(STRIP_LENGTH * float(np.linalg.norm(v) / np.linalg.norm(u))), 8)
    strip = Pyramid(pixels).sample(np.concatenate([centre, u, v]), STRIP_LENGTH, height)
    strip = cv2.GaussianBlur(strip.astype(np.float32), (0, 0), 1)

    # The band takes in the tiles' sides and shadows; the faces are where the ink is.
    strokes = np.abs(np.diff(strip, axis=1)).mean((1, 2))
    strokes = np.maximum(strokes - strokes.max() / 3, 0) + 1e-6
    middle = float(np.average(np.arange(height) + 0.5, weights=strokes))
    half = min(middle, height - middle, TILE_ASPECT / 2 * STRIP_LENGTH / OVERHANG / count)
    faces = strip[int(middle - 0.7 * half) : int(middle + 0.7 * half) + 1]
    # A seam may be dark, but it is the same from top to bottom.
    ink = cv2.blur(faces.std(0).mean(1), (1, STRIP_LENGTH // count // 6 | 1)).ravel()

    splits = {n: _best_cuts(ink, n) for n in range(max(count - 3, FEWEST - 1), count + 4)}
    crossed, cuts = splits[count]
    shape = 2 * half / np.diff(cuts).mean()
    least = min(other for other, _ in splits.values())
    if crossed > least or crossed > MOST_INK_AT_SEAMS * np.median(ink) or shape < 0.75:
        return None
    places, widths = (cuts[1:] + cuts[:-1]) / STRIP_LENGTH - 1, np.diff(cuts) / STRIP_LENGTH
    centres = centre + places[:, None] * u + (2 * middle / height - 1) * v
    heights = 2 * half / height * widths / widths.mean()
    return np.hstack([centres, widths[:, None] * u, heights[:, None] * v])


def _bands(pixels: Pixels, count: int) -> list[Floats]:
    """Patches of close edges that may be the row, by several rules, as a centre and half-axes."""
    scale = SEARCH_SIDE / max(pixels.shape[:2])
    size = [max(round(side * scale), 1) for side in pixels.shape[1::-1]]
    small = cv2.GaussianBlur(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), (0, 0), 1.2)
    slopes = (cv2.Sobel(small, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    edges = cv2.convertScaleAbs(np.hypot(*slopes).max(2), alpha=0.5)
    level = cv2.threshold(edges, 0, 255, cv2.THRESH_OTSU)[0]
    widest = SEARCH_SIDE / max(count, 12)
    found = (
        _patch((edges > level * share).astype(np.uint8), round(widest * reach) | 1)
        for reach, share in itertools.product((0.5, 0.9), (1, 0.6))
    )
    bands = [band / scale for band in found if band is not None]
    # A rule that is too strict finds only a part of the row.
    longest = max((float(np.linalg.norm(band[1])) for band in bands), default=0)
    return [band for band in bands if np.linalg.norm(band[1]) > longest * (1 - 0.7 / count)]


def _patch(mask: Pixels, reach: int) -> Floats | None:
    # Closing joins strokes into a band, and opening then drops lines on the table.
    mask = cv2.copyMakeBorder(mask, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
    for step, side in ((cv2.MORPH_CLOSE, reach), (cv2.MORPH_OPEN, reach // 2 | 1)):
        mask = cv2.morphologyEx(mask, step, np.ones((side, side), np.uint8))
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not outlines:
        return None
    centre, sides, degrees = cv2.minAreaRect(max(outlines, key=cv2.contourArea))
    angle = np.radians(degrees + 90 * (sides[1] > sides[0]))
    along = reading_direction(np.array([np.cos(angle), np.sin(angle)]))
    across = np.array([-along[1], along[0]])
    if not 0 < min(sides) < max(sides) / 2:
        return None
    middle = np.array(centre) + 0.5 - reach
    return np.array([middle, along * max(sides) / 2, across * min(sides) / 2])


def _best_cuts(ink: Floats, count: int) -> tuple[float, Floats]:
    """The mean ink that the best cuts cross, and where they are. Perspective widens one end."""
    margin = STRIP_LENGTH * (1 - 1 / OVERHANG) / 2
    slips = np.linspace(-0.2, 0.4, 19) * STRIP_LENGTH / OVERHANG / count
    grid = np.array(list(itertools.product(slips, slips, np.exp(np.linspace(-0.3, 0.3, 41)))))
    start, end, depth = margin + grid[:, :1], STRIP_LENGTH - margin - grid[:, 1:2], grid[:, 2:]
    even = np.linspace(0, 1, count + 1)
    cuts = start + (end - start) * even * depth / (1 + even * (depth - 1))
    crossed = np.interp(cuts[:, 1:-1], np.arange(STRIP_LENGTH) + 0.5, ink).mean(1)
    return float(crossed.min()), cuts[crossed.argmin()]
