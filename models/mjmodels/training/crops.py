"""What the classifiers learn from: crops of faces, and of the detector's likely mistakes."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.arrays import Floats
from mjmodels.classes import FIVES, KINDS, OTHER, RED_FIVES, TILE_CLASSES, plain
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import scaled
from mjmodels.inputs import normalisation
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.shapes import rotation
from mjmodels.training.augment import Dice, degrade, normalise, pixel_centres
from mjmodels.training.bank import Bank, Cuts, cut_up

# A patch in the bank shows this many faces across, so that a crop can wander inside it.
CONTEXT = 1.9
NONE = TILE_CLASSES.index("none")
TILE_LABELS = {tile: KINDS.index(plain(tile)) for tile in (*KINDS, *RED_FIVES)} | {OTHER: NONE}
RED_LABELS = dict.fromkeys(FIVES, 0) | dict.fromkeys(RED_FIVES, 1)
# Mistakes outnumber any one kind, and would swallow the white dragon, which looks like them.
WEIGHTS = {"tile": {NONE: 0.35, TILE_LABELS["5z"]: 2.5}, "red": {1: 1.3}}
NARROWEST = 16
MOST_HIDDEN = {"tile": 0.3, "red": 0.15}
# Coloured light is all that makes a red five hard to tell.
TINTED = {"tile": 0.5, "turn": 0.5, "red": 0.8}


class CropTask:
    context = CONTEXT

    def __init__(
        self, recipe: Recipe, photos: Sequence[Photo], limit: int, device: torch.device
    ) -> None:
        assert isinstance(recipe.network, ClassifierSpec)
        self.spec, self.role, self.rule = recipe.network, recipe.role, normalisation(recipe)
        side = round(self.spec.size * 2.4)
        self.bank = Bank(
            cut_up(photos, limit, self._cut), side, recipe.training.photo_share, device
        )
        for label, weight in WEIGHTS.get(self.role, {}).items():
            self.bank.weights[self.bank.labels == label] *= weight

    def _cut(self, photo: Photo, rng: np.random.Generator) -> Cuts:
        known = TILE_LABELS if self.role == "tile" else RED_LABELS
        labels = np.array([known.get(tile, -1) for tile in photo.tiles], np.int64)
        legible = photo.tile_widths >= NARROWEST
        kept = (labels >= 0) & legible & (photo.hidden <= MOST_HIDDEN[self.role])
        views, labels = photo.views[kept], labels[kept]
        if self.role == "tile":
            wrong = _mistakes(photo, views[labels != TILE_LABELS["5z"]], rng)
            wrong = np.vstack([wrong, photo.decoys])
            views, labels = np.vstack([views, wrong]), np.append(labels, [NONE] * len(wrong))
        return Cuts(photo, scaled(views, CONTEXT), labels.astype(np.int64))

    def batch(self, count: int) -> tuple[Tensor, Tensor]:
        patches, labels, rendered = self.bank.draw(count)
        grid, labels = self._grid(patches, labels, rendered)
        crops = functional.grid_sample(patches, grid / self.context, "bilinear", "border", False)
        crops = degrade(crops, self.spec.size / self.spec.margin, TINTED[self.role])
        return normalise(crops, self.rule), labels

    def _grid(self, patches: Tensor, labels: Tensor, rendered: Tensor) -> tuple[Tensor, Tensor]:
        """Where each crop's pixels lie, in half-sides of its face, and the crops' labels."""
        return _wandering_grid(patches, rendered, self.spec), labels

    @staticmethod
    def loss(outputs: Tensor, targets: Tensor) -> Tensor:
        # Enough smoothing to keep the logits small, which suits int8, and too little to mislead.
        return functional.cross_entropy(outputs, targets, label_smoothing=0.005)

    @staticmethod
    def accuracy(outputs: Tensor, targets: Tensor) -> float:
        return float((outputs.argmax(1) == targets).float().mean())


def _mistakes(photo: Photo, faces: Floats, rng: np.random.Generator) -> Floats:
    """Views across two tiles, of half a tile, and of whatever lies around."""
    views = []
    for face in faces[rng.random(len(faces)) < 0.09]:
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


def _wandering_grid(patches: Tensor, rendered: Tensor, spec: ClassifierSpec) -> Tensor:
    """Mostly as near to the face as the detector comes; at times as loose as a person's box."""
    one, two = Dice(patches), Dice(patches, 2)
    loose = one.chance(0.4)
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
    bend: Tensor = functional.interpolate(knots, size, mode="bilinear", align_corners=True)
    return bend.permute(0, 2, 3, 1)
