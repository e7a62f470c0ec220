"""What the detector learns from: windows of photos, with tiles at the sizes that it will meet."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from mjmodels.arrays import Floats
from mjmodels.classes import BACK
from mjmodels.data.photos import Photo
from mjmodels.inputs import DETECTOR_STRIDE
from mjmodels.recipe import Recipe
from mjmodels.shapes import axes_of, inverse, rotation
from mjmodels.training import centres
from mjmodels.training.augment import Dice, degrade, drain, invert, pixel_centres
from mjmodels.training.bank import Bank, Cuts, cut_up
from mjmodels.training.ground import flatten_ground
from mjmodels.training.occlusion import occlude
from mjmodels.training.rarity import in_subject, rarity

WINDOW, VIEW = 288, 192
MOST_TILES, MOST_IN_VIEW = 96, 60
# Tile widths in a window. A view shrinks them by up to 1.35.
NARROWEST, WIDEST = 16, 64
WINDOWS_A_PHOTO, DECOYS_A_PHOTO = 3, 1
CLUTTER_CHANCE = 0.12
# The shares of a batch that become negatives, and that get glare or a finger.
NEGATIVES, OCCLUDED = 0.1, 0.2
# One in six, from all over the batch.
FLATTENED = slice(None, None, 6)
UNMARKED_IN_PHOTOS = 0.3
_STEPS = (np.arange(6) + 0.5) / 3 - 1
FACE_POINTS = np.array([[1, u, v] for u in _STEPS for v in _STEPS], np.float32)


class WindowTask:
    loss = staticmethod(centres.loss)
    accuracy = staticmethod(centres.f1)

    def __init__(
        self, recipe: Recipe, photos: Sequence[Photo], limit: int, device: torch.device
    ) -> None:
        usable = [photo for photo in photos if photo.tiles or photo.exhaustive]
        cuts = cut_up(usable, limit, _cut, passes=2)
        self.bank = Bank(cuts, WINDOW, recipe.training.photo_share, device)

    def batch(self, count: int) -> tuple[Tensor, Tensor]:
        chosen = self.bank.choose(count)
        one, two = Dice(chosen), Dice(chosen, 2)
        angle = one.normal(0.08) + one.chance(0.35) * one.uniform(-0.8, 0.8)
        angle = angle + one.chance(0.6) * one.uniform(0, 4).floor() * math.pi / 2
        step = one.uniform(0.85, 1.35)[:, None] * two.normal(0.05).exp()
        # From the view to the window, in pixels about their centres.
        matrix, shift = rotation(angle) * step[:, None], two.uniform(-0.11, 0.11) * WINDOW
        warp = warp_bytes if chosen.is_cpu else warp_floats
        pictures = warp(self.bank.pixels, chosen, matrix, shift).contiguous() / 255
        labels, rendered = self.bank.labels[chosen], self.bank.rendered[chosen]
        away = (labels[..., :2] - shift[:, None]).abs().amax(-1)
        labels = labels.take_along_dim(away.argsort(1)[:, :MOST_IN_VIEW, None], 1)
        back = inverse(matrix)
        middles = (labels[..., :2] - shift[:, None]) @ back.mT + VIEW / 2
        axes = (back[:, None, :, :, None] * axes_of(labels[..., :6])[:, :, None]).sum(3)

        pale = (labels[:, 0, -2] - invert(pictures, NEGATIVES)).abs()
        pictures = degrade(pictures, 24)
        middle = pictures[count // 2 : count // 2 + count // 16]
        drain(middle, Dice(middle).uniform(-0.6, 0.6).relu())
        flatten_ground(pictures[FLATTENED], middles[FLATTENED], axes[FLATTENED])
        facts, obstacle = labels[..., 6:-2].clone(), torch.zeros_like(pictures[:, :1, ::8, ::8])
        spoiled = slice(count - round(count * OCCLUDED), count)
        obstacle[spoiled], lost = _occluded(pictures[spoiled], middles[spoiled], axes[spoiled])
        facts[spoiled, :, 1] = torch.maximum(facts[spoiled, :, 1], lost)

        # A scene's own fingers and glare are not marked, and a photo may show a hand.
        obstacle, unmarked = obstacle.flatten(1), labels[:, :1, -1]
        context = [
            pale[:, None].expand_as(obstacle),
            obstacle,
            torch.maximum(obstacle, 1 - unmarked),
        ]
        targets = centres.targets(middles, axes, facts, rendered, VIEW)
        return pictures, torch.cat([targets, torch.stack(context, -1)], -1)


def warp_bytes(windows: Tensor, chosen: Tensor, matrix: Tensor, shift: Tensor) -> Tensor:
    """On a CPU, OpenCV warps bytes several times as fast as PyTorch warps floats."""
    origin = shift + (WINDOW - 1) / 2 - matrix.sum(2) * (VIEW - 1) / 2
    warps = torch.cat([matrix, origin[..., None]], 2).numpy()
    flags, pixels = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, windows.numpy()
    views = [
        cv2.warpAffine(pixels[n], warp, (VIEW, VIEW), flags=flags)
        for n, warp in zip(chosen.tolist(), warps, strict=True)
    ]
    return torch.from_numpy(np.stack(views)).permute(0, 3, 1, 2)


def warp_floats(windows: Tensor, chosen: Tensor, matrix: Tensor, shift: Tensor) -> Tensor:
    x, y = (pixel_centres(VIEW, windows.device)[..., None, :] * VIEW / WINDOW).unbind(-1)
    right, down = matrix[:, None, None].unbind(-1)
    grid = x * right + y * down + shift[:, None, None] * 2 / WINDOW
    pictures = windows.index_select(0, chosen).float().permute(0, 3, 1, 2)
    return functional.grid_sample(pictures, grid, align_corners=False)


def _occluded(pictures: Tensor, middles: Tensor, axes: Tensor) -> tuple[Tensor, Tensor]:
    """Covers something near a tile. Returns the share lost of each cell, and of each face."""
    two = Dice(pictures, 2)
    away = (middles - VIEW / 2 - two.normal(VIEW / 5)[:, None]).abs().sum(-1)
    nearest = middles.take_along_dim(away.argmin(1)[:, None, None], 1)[:, 0] * 2 / VIEW - 1
    places = nearest.clamp(-0.9, 0.9) + two.normal(0.15) + two.chance(0.2) * two.normal(0.5)
    lost = occlude(pictures, places, Dice(pictures, 1, 1, 1).uniform(20, 34))
    points = pixel_centres(len(_STEPS), pictures.device).view(-1, 2)
    probes = (middles[:, :, None] + points @ axes.mT) * 2 / VIEW - 1
    on_faces = functional.grid_sample(lost, probes, "nearest", align_corners=False)
    return functional.avg_pool2d(lost, DETECTOR_STRIDE), on_faces[:, 0].mean(-1)


def _cut(photo: Photo, rng: np.random.Generator) -> Cuts:
    views, labels, weights = [], [], rarity(photo)
    with Image.open(photo.path) as picture:
        size = np.array(picture.size)
    if photo.tiles:
        # Ponds and walls fill a table, and come into the windows of the hand anyway.
        backs = np.where([tile == BACK for tile in photo.tiles], 0.4, 1)
        chances = weights**1.5 * backs * np.where(in_subject(photo), 1, CLUTTER_CHANCE)
        tiles = rng.choice(len(chances), WINDOWS_A_PHOTO, p=chances / chances.sum())
        places, widths = photo.views[tiles, :2], photo.tile_widths[tiles]
    else:
        places = rng.uniform(0.25, 0.75, (WINDOWS_A_PHOTO, 2)) * size
        widths = size.max() / rng.uniform(6, 40, WINDOWS_A_PHOTO)
    places = np.vstack([places, photo.decoys[:DECOYS_A_PHOTO, :2]])
    # A decoy is seen at the scale of the tiles around it.
    for place, width in zip(places, np.resize(widths, len(places)), strict=True):
        widest = max(min(WIDEST, width * 1.6), NARROWEST + 1)
        step = max(width, 1) / math.exp(
            rng.triangular(*np.log([NARROWEST, min(28, widest), widest]))
        )
        # A window is spent on the picture, with only a strip of the black beyond it.
        step = min(step, max(size.max() / VIEW * rng.uniform(0.8, 1.4), width / WIDEST))
        half = WINDOW / 2 * step
        centre = place + rng.normal(0, half * rng.choice([0.2, 0.2, 0.2, 0.6]), 2)
        inset = np.minimum(half * rng.uniform(0.3, 0.8), size / 2)
        centre = centre.clip(inset, size - inset)
        views.append([*centre, half, 0, 0, half])
        labels.append(_labels(photo, weights, centre, step))
    return Cuts(photo, np.array(views), np.stack(labels))


def _labels(photo: Photo, weights: Floats, centre: Floats, step: float) -> Floats:
    """Rows of a view about the window's centre, the columns that `centres.targets` names,
    and two that are the same in every row: the ink is pale, and obstacles may be unmarked.
    """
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
    unmarked = photo.fault == "obstacle" or (0 if photo.rendered else UNMARKED_IN_PHOTOS)
    shared = np.array([photo.pale_ink, unmarked], np.float32)
    return np.hstack([labels, np.tile(shared, (MOST_TILES, 1))])
