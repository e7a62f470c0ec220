"""Ink that is added to crops: indices, and pieces of other faces."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor

from mjmodels.arrays import Pixels
from mjmodels.classes import OTHER
from mjmodels.designs import random_index
from mjmodels.training.augment import Dice, pixel_centres
from mjmodels.training.framing import CONTEXT

# The share of the crops that get a piece of another face.
STRAY_INK = 0.2


def draw_indices(tiles: Sequence[str], seed: int, patches: Pixels) -> None:
    """Gives each tile's patch its numeral or letter, in place. Further patches get none."""
    rng, side = Random(seed), patches.shape[1]
    face = slice(round(side / 2 * (1 - 0.9 / CONTEXT)), round(side / 2 * (1 + 0.9 / CONTEXT)))
    for tile, patch in zip(tiles, patches[:, face, face], strict=False):
        if tile != OTHER:
            upright = cv2.resize(patch, (len(patch), len(patch) * 4 // 3))
            ink = random_index(rng).draw(upright.copy(), tile).astype(np.float32) - upright
            patch[:] = (patch + cv2.resize(ink, patch.shape[:2])).clip(0, 255)


def with_stray_ink(crops: Tensor, pale: Tensor) -> Tensor:
    """A small piece of another face, near the rim: it stands for marks that nobody foresaw."""
    dice, side = Dice(crops, 1, 1, 1), crops.shape[-1]
    other = crops.roll((1, side // 4, side // 3), (0, 2, 3)).mean(1, True)
    ink = (1 - other / other.amax((2, 3), True).clamp(min=0.05)) * 1.4 - 0.4
    x, y = pixel_centres(side, crops.device).unbind(-1)
    angle = dice.uniform(0, 2 * math.pi)
    centre = [(f(angle) * 0.9).clamp(-0.66, 0.66) for f in (torch.cos, torch.sin)]
    inside = torch.maximum((x - centre[0]).abs(), (y - centre[1]).abs()) < dice.uniform(0.08, 0.18)
    light = ((1 - pale) * (1 - pale.roll(1))).view(-1, 1, 1, 1)
    return crops * (1 - ink.clamp(min=0) * inside * dice.chance(STRAY_INK) * light)
