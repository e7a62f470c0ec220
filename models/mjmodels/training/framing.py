"""Where crops lie: around a face, or beside it, as the detector's mistakes do."""

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.arrays import Floats
from mjmodels.data.photos import Photo
from mjmodels.recipe import ClassifierSpec
from mjmodels.shapes import rotation
from mjmodels.training.augment import Dice, pixel_centres

# A patch in the bank shows this many faces across, so that a crop can wander inside it.
CONTEXT = 1.9


def wandering_grid(patches: Tensor, rendered: Tensor, spec: ClassifierSpec) -> Tensor:
    """Mostly as near to the face as the detector comes; at times as loose as a person's box."""
    one, two = Dice(patches), Dice(patches, 2)
    loose = one.chance(0.3)
    tilt = one.normal(0.07) + loose * one.uniform(-0.42, 0.42) + one.chance(0.03) * one.normal(0.6)
    angle = tilt + one.uniform(0, 4).floor() * math.pi / 2
    # A person's box is looser than the face already.
    size = spec.margin * torch.where(rendered, 1.0, 0.92) * one.normal(0.05).exp()
    size = size * (1 + loose * (0.5 * tilt.abs().clamp(max=0.6) + one.uniform(-0.1, 0.1)))
    sides = (
        size[:, None]
        * (two.normal(0.045) + (loose[:, None] * two.chance(0.4)) * two.uniform(0, 0.36)).exp()
    )
    shear = one.normal(0.06)
    matrix = rotation(angle) * sides[:, None]
    matrix[:, :, 1] += shear[:, None] * matrix[:, :, 0]
    shift = two.normal(0.055) * (1 + loose[:, None])
    places = pixel_centres(spec.size, patches.device).view(1, -1, 2)
    depth = 1 + places @ (two.normal(0.03) * (1 + loose[:, None]))[..., None]
    grid = (places / depth) @ matrix.mT + shift[:, None]
    return grid.view(-1, spec.size, spec.size, 2) + _bend(patches, spec.size)


def _bend(patches: Tensor, size: int) -> Tensor:
    """A smooth warp, since every maker carves its characters in a hand of its own."""
    knots = Dice(patches, 2, 5, 5).normal(0.04) * Dice(patches, 1, 1, 1).chance(0.5)
    # On a GPU these two products are faster than `interpolate` on the whole batch.
    each_knot = torch.eye(5, device=patches.device)[None]
    shares: Tensor = functional.interpolate(each_knot, size, mode="linear", align_corners=True)[0]
    return (shares.T @ knots @ shares).permute(0, 2, 3, 1)


def likely_mistakes(photo: Photo, faces: Floats, rng: np.random.Generator) -> Floats:
    """Views across two tiles, of half a tile, and of whatever lies around."""
    views = []
    for face in faces[rng.random(len(faces)) < 0.07]:
        centre, u, v = face.reshape(3, 2)
        draw, sign = rng.random(), rng.choice([-1, 1])
        if draw < 0.25:
            views.append([centre + sign * rng.uniform(0.85, 1.15) * u, u, v])
        elif draw < 0.35:
            views.append([centre + sign * rng.uniform(0.9, 1.3) * v, u, v])
        elif draw < 0.45:
            views.append([centre + sign * v * 0.5, u, v * 0.5])
        elif photo.exhaustive:
            away = centre + u * rng.normal(0, 5) + v * rng.normal(0, 3.5)
            if np.linalg.norm(photo.views[:, :2] - away, axis=1).min() > 1.5 * np.linalg.norm(v):
                views.append([away, u, v])
    return np.array(views, np.float32).reshape(-1, 6)
