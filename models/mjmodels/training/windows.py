"""What the detector learns from: windows of photos, with tiles at the sizes that it will meet."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.arrays import Floats
from mjmodels.classes import BACK
from mjmodels.data.photos import Photo
from mjmodels.recipe import Recipe
from mjmodels.shapes import axes_of, inverse, rotation
from mjmodels.training import centres
from mjmodels.training.augment import Dice, degrade, pixel_centres
from mjmodels.training.bank import Bank, Cuts, cut_up
from mjmodels.training.rarity import rarity

WINDOW, VIEW = 288, 192
MOST_TILES = 96
# Tile widths in a window. A view shrinks them by up to 1.45.
NARROWEST, WIDEST = 16, 64
WINDOWS_A_PHOTO, DECOYS_A_PHOTO = 4, 3
_STEPS = (np.arange(6) + 0.5) / 3 - 1
FACE_POINTS = np.array([[1, u, v] for u in _STEPS for v in _STEPS], np.float32)


class WindowTask:
    loss = staticmethod(centres.loss)
    accuracy = staticmethod(centres.f1)

    def __init__(
        self, recipe: Recipe, photos: Sequence[Photo], limit: int, device: torch.device
    ) -> None:
        cuts = cut_up([photo for photo in photos if photo.tiles], limit, _cut, passes=3)
        self.bank = Bank(cuts, WINDOW, recipe.training.photo_share, device)

    def batch(self, count: int) -> tuple[Tensor, Tensor]:
        windows, labels, rendered = self.bank.draw(count)
        one, two = Dice(windows), Dice(windows, 2)
        angle = one.normal(0.08) + one.chance(0.35) * one.uniform(-0.8, 0.8)
        angle = angle + one.chance(0.6) * one.uniform(0, 4).floor() * math.pi / 2
        step = one.uniform(0.9, 1.45)[:, None] * two.normal(0.05).exp()
        # From the view to the window, in pixels about their centres.
        matrix, shift = rotation(angle) * step[:, None], two.uniform(-0.16, 0.16) * WINDOW
        steps = pixel_centres(VIEW, windows.device)[0, :, :1] * VIEW / WINDOW
        across, down = (steps * matrix[:, None, :, axis] for axis in range(2))
        grid = across[:, None] + (down + shift[:, None] * 2 / WINDOW)[:, :, None]
        pictures = functional.grid_sample(windows, grid, align_corners=False)

        back = inverse(matrix)
        middles = (labels[..., :2] - shift[:, None]) @ back.mT + VIEW / 2
        axes = (back[:, None, :, :, None] * axes_of(labels[..., :6])[:, :, None]).sum(3)
        targets = centres.targets(middles, axes, labels[..., 6:], rendered, VIEW)
        return degrade(pictures, 24), targets


def _cut(photo: Photo, rng: np.random.Generator) -> Cuts:
    views, labels, weights = [], [], rarity(photo)
    # Backs fill the walls, and need no windows of their own.
    chances = weights**1.5 * np.where([tile == BACK for tile in photo.tiles], 0.3, 1)
    tiles = rng.choice(len(chances), WINDOWS_A_PHOTO, p=chances / chances.sum())
    decoys = photo.decoys[:DECOYS_A_PHOTO, :2]
    places = np.vstack([photo.views[tiles, :2], decoys])
    # A decoy is seen at the scale of the tiles around it.
    for place, width in zip(places, np.resize(photo.tile_widths[tiles], len(places)), strict=True):
        widest = max(min(WIDEST, width * 1.4), NARROWEST + 1)
        step = max(width, 1) / math.exp(
            rng.triangular(*np.log([NARROWEST, min(28, widest), widest]))
        )
        half = WINDOW / 2 * step
        centre = place + rng.normal(0, half * rng.choice([0.25, 0.25, 0.25, 0.7]), 2)
        views.append([*centre, half, 0, 0, half])
        labels.append(_labels(photo, weights, centre, step))
    return Cuts(photo, np.array(views), np.stack(labels))


def _labels(photo: Photo, weights: Floats, centre: Floats, step: float) -> Floats:
    """Rows of a view about the window's centre, then the columns that `centres.targets` names."""
    views = (photo.views - [*centre, 0, 0, 0, 0]) / step
    inside = (np.abs(FACE_POINTS @ views.reshape(-1, 3, 2)) < WINDOW / 2).all(2).mean(1)
    hidden = 1 - (1 - photo.hidden) * inside
    backs = [tile == BACK for tile in photo.tiles]
    exhaustive = np.full(len(views), photo.exhaustive)
    rows = np.column_stack([views, backs, hidden, photo.crowded, exhaustive, weights])[inside > 0]
    # Unused rows are tiles far away.
    unused = [1e4, 1e4, 1, 0, 0, 1, 0, 1, 0, photo.exhaustive, 1]
    labels = np.tile(np.array(unused, np.float32), (MOST_TILES, 1))
    nearest = np.abs(rows[:, :2]).max(1).argsort()[:MOST_TILES]
    labels[: len(nearest)] = rows[nearest]
    return labels
