"""The data of a training, made when it is first needed and shared by all who train on it."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

import torch

from mjmodels.data.photos import Photo, split
from mjmodels.recipe import Recipe
from mjmodels.training.tasks import FixedSample, Task, make_task


class Dataset:
    def __init__(self, recipe: Recipe, photos: Sequence[Photo], device: torch.device) -> None:
        self.recipe, self.photos, self.device = recipe, photos, device
        self._training, self._validation = split(photos, recipe.training.held_aside)

    @cached_property
    def task(self) -> Task:
        return make_task(self.recipe, self._training, self.recipe.training.bank, self.device)

    @cached_property
    def validation(self) -> FixedSample:
        sample = FixedSample(self.recipe, self._validation, self.device)
        # A GPU takes as long over many crops as over a few.
        if self.device.type == "cuda" and self.recipe.role != "detector":
            sample.inputs = list(torch.split(torch.cat(sample.inputs), 1024))
        return sample

    @cached_property
    def digest(self) -> str:
        """Tells other data from this, wherever its folders lie."""
        labels = [(photo.path.name, photo.tile_set, photo.tiles) for photo in self.photos]
        return hashlib.sha256(repr(labels).encode()).hexdigest()
