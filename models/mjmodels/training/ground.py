"""Takes the grain out of the table around the tiles, as a phone's denoising or a border does.

Without it only fingers and glare are flat, and a detector takes any flat area for one of them.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.inputs import DETECTOR_STRIDE
from mjmodels.training.augment import Dice, pixel_centres


def flatten_ground(pictures: Tensor, middles: Tensor, axes: Tensor) -> None:
    """In place. The tiles' `middles` and `axes` are in pixels, and all that is near them stays."""
    side, dice = pictures.shape[-1], Dice(pictures, 1, 1, 1)
    cells = (pixel_centres(side // DETECTOR_STRIDE, pictures.device) + 1) * side / 2
    offsets = cells[None, None] - middles[:, :, None, None]
    # In half-diagonals. Rows that hold no tile lie far away.
    away = offsets.norm(dim=-1) / axes.flatten(2).norm(dim=-1)[..., None, None]
    bare = away.amin(1, True) - dice.uniform(1.5, 3)

    # Most flat areas end in a straight line, which is often that of the picture's side.
    angle = dice.uniform(0, 4).floor() * math.pi / 2 + dice.chance(0.4) * dice.uniform(0, 2)
    x, y = pixel_centres(side, pictures.device).unbind(-1)
    along = (x * angle.cos() + y * angle.sin() - dice.uniform(-0.9, 0.6)) * side / 2
    beyond = torch.maximum(along.clamp(0, 1), dice.chance(0.3))
    share = functional.interpolate(bare, side, mode="bilinear").mul_(3).clamp_(0, 1) * beyond

    inside = pictures.amax(1, True) > 0
    ground = share * inside
    colour = (pictures * ground).sum((2, 3), True) / (ground.sum((2, 3), True) + 1)
    colour = colour * (dice.normal(0.1) + Dice(pictures, 3, 1, 1).normal(0.03)).exp()
    other = torch.lerp(dice.uniform(0, 1), Dice(pictures, 3, 1, 1).uniform(0, 1), dice.chance(0.4))
    colour = torch.lerp(colour, other, dice.chance(0.25)).clamp(0.004, 1)
    pictures.lerp_(colour, torch.lerp(ground, share, dice.chance(0.6)))
