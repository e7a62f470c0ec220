"""What the classifiers learn from: crops of faces, and of the detector's likely mistakes."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mjmodels.classes import FIVES, KINDS, OTHER, RED_FIVES, TILE_CLASSES, plain
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import scaled
from mjmodels.inputs import normalisation
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.training.augment import Dice, degrade, drain, invert, normalise
from mjmodels.training.bank import Bank, Cuts, cut_up
from mjmodels.training.framing import CONTEXT, likely_mistakes, wandering_grid
from mjmodels.training.marks import draw_indices, with_stray_ink
from mjmodels.training.occlusion import occlude, ramp, wipe_a_mark
from mjmodels.training.rarity import in_subject

NONE = TILE_CLASSES.index("none")
TILE_LABELS = {tile: KINDS.index(plain(tile)) for tile in (*KINDS, *RED_FIVES)} | {OTHER: NONE}
RED_LABELS = dict.fromkeys(FIVES, 0) | dict.fromkeys(RED_FIVES, 1)
# Mistakes outnumber any one kind, and would swallow the white dragon, which looks like them.
WEIGHTS = {"tile": {NONE: 0.4, TILE_LABELS["5z"]: 1.3}, "red": {1: 1.3}}
NARROWEST = 15
# Ponds are mostly small and far, and a bank holds more designs without them.
CLUTTER_KEPT = {"tile": 0.2, "red": 1}
# Coloured light is all that makes a red five hard to tell.
TINTED = {"tile": 0.5, "turn": 0.5, "red": 0.8}
# A face turns illegible between these shares lost, and a five between these of its colour left.
LOST, COLOUR_LEFT = (0.13, 0.33), (0.28, 0.1)
# What the target keeps of the true class, so that an illegible face still gets the best guess.
BEST_GUESS = 0.1
# Shares of a batch.
OCCLUDED, WIPED, DRAINED, NEGATIVES, MIRRORED = 0.12, 0.16, 0.25, 0.1, 0.12


class CropTask:
    context = CONTEXT

    def __init__(
        self, recipe: Recipe, photos: Sequence[Photo], limit: int, device: torch.device
    ) -> None:
        assert isinstance(recipe.network, ClassifierSpec)
        self.spec, self.role, self.rule = recipe.network, recipe.role, normalisation(recipe)
        self.classes, self.indexed = len(recipe.classes), recipe.training.indexed
        cuts = cut_up(photos, limit, self._cut, passes=2 if self.indexed else 1)
        self.bank = Bank(cuts, round(self.spec.size * 2.4), recipe.training.photo_share, device)
        for label, weight in WEIGHTS.get(self.role, {}).items():
            self.bank.weights[self.bank.labels[:, 0] == label] *= weight

    def _cut(self, photo: Photo, rng: np.random.Generator) -> Cuts:
        """A label is a row: the class, the share of the face that is lost, and the ink is pale."""
        known = TILE_LABELS if self.role == "tile" else RED_LABELS
        classes = np.array([known.get(tile, -1) for tile in photo.tiles], np.int64)
        lost = np.maximum(photo.hidden, self.role == "red" and photo.fault == "colourless")
        # A face that is mostly behind another tile would be a crop of that one.
        most_lost = (1 if photo.fault else 0.5) if self.spec.illegible else LOST[0]
        kept = (classes >= 0) & (photo.tile_widths >= NARROWEST) & (lost <= most_lost)
        kept &= in_subject(photo) | (rng.random(len(kept)) < CLUTTER_KEPT[self.role])
        if photo.rendered and self.role == "tile":
            # A scene's second copy of a face says less than the first of another design.
            first = np.unique(np.where(kept, classes, -1), return_index=True)[1]
            kept &= np.isin(np.arange(len(kept)), first) | (lost > LOST[0])
        views, classes, lost = photo.views[kept], classes[kept], lost[kept]
        retouch = None
        if not photo.rendered and rng.random() < self.indexed:
            tiles = [tile for tile, keep in zip(photo.tiles, kept, strict=True) if keep]
            retouch = partial(draw_indices, tiles, int(rng.integers(2**31)))
        if self.role == "tile":
            wrong = likely_mistakes(photo, views[classes != TILE_LABELS["5z"]], rng)
            views = np.vstack([views, wrong, photo.decoys])
            more = (0, len(views) - len(classes))
            classes, lost = np.pad(classes, more, constant_values=NONE), np.pad(lost, more)
        labels = np.column_stack([classes, lost, np.full(len(views), photo.pale_ink)])
        return Cuts(photo, scaled(views, CONTEXT), labels.astype(np.float32), retouch)

    def batch(self, count: int) -> tuple[Tensor, Tensor]:
        """The targets are probabilities."""
        patches, labels, rendered = self.bank.draw(count)
        classes, lost, pale = labels.unbind(1)
        grid, classes = self._grid(patches, classes.long(), rendered)
        mirrored = Dice(patches, 1, 1, 1).chance(MIRRORED) > 0
        grid = torch.where(mirrored, grid.flip(2), grid)
        crops = functional.grid_sample(patches, grid / self.context, "bilinear", "border", False)
        width = self.spec.size / self.spec.margin
        if self.role == "red":
            invert(crops, NEGATIVES)
        else:
            crops = with_stray_ink(crops, pale)
        if self.role == "tile" and self.spec.illegible:
            # Before the blur, or the spot's sharp edge would give it away.
            wiped = slice(round(count * WIPED))
            lost[wiped] = torch.maximum(lost[wiped], wipe_a_mark(crops[wiped], width))
        crops = degrade(crops, width, TINTED[self.role])

        illegible = torch.zeros_like(lost)
        if self.spec.illegible:
            spoiled = slice(count - round(count * OCCLUDED), count)
            places = Dice(crops[spoiled], 2).uniform(-1.5, 1.5)
            rim = max(round((self.spec.size - width * 0.9) / 2), 1)
            covered = occlude(crops[spoiled], places, width, edges=0.15)[..., rim:-rim, rim:-rim]
            lost[spoiled] = torch.maximum(lost[spoiled], covered.mean((1, 2, 3)))
            illegible = ramp(lost, *LOST) * (classes != NONE)
        if self.role == "red":
            dice = Dice(crops)
            colour = 1 - dice.chance(DRAINED) * dice.uniform(0.25, 1.4).clamp(max=1)
            colour = colour if self.spec.illegible else colour.clamp(min=COLOUR_LEFT[0])
            drain(crops, colour)
            illegible = torch.maximum(illegible, ramp(colour, *COLOUR_LEFT))
        illegible = illegible * (1 - BEST_GUESS)
        targets = functional.one_hot(classes, self.classes) * (1 - illegible[:, None])
        targets[:, -1] += illegible
        return normalise(crops, self.rule, pale), targets

    def _grid(self, patches: Tensor, classes: Tensor, rendered: Tensor) -> tuple[Tensor, Tensor]:
        """Where each crop's pixels lie, in half-sides of its face, and the crops' classes."""
        return wandering_grid(patches, rendered, self.spec), classes

    @staticmethod
    def loss(outputs: Tensor, targets: Tensor) -> Tensor:
        # Enough smoothing to keep the logits small, which suits int8, and too little to mislead.
        return functional.cross_entropy(outputs, targets, label_smoothing=0.005)

    @staticmethod
    def accuracy(outputs: Tensor, targets: Tensor) -> float:
        """Of the crops that are plainly legible."""
        right = outputs.argmax(1) == targets.argmax(1)
        return float(right[targets.amax(1) == 1].float().mean())
