"""The data on which an exported model is calibrated and checked."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from mjmodels.arrays import Floats
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split
from mjmodels.recipe import Recipe
from mjmodels.training.tasks import FixedSample


@dataclass(frozen=True)
class CheckSet:
    # NCHW batches of training data.
    calibration: list[Floats]
    validation: FixedSample

    def accuracy(self, predict: Callable[[Floats], Floats]) -> float:
        return self.validation.measure(lambda x: torch.from_numpy(predict(_array(x)))).accuracy


def _array(inputs: torch.Tensor) -> Floats:
    return inputs.contiguous().numpy()


def check_set(recipe: Recipe, data: list[Path]) -> CheckSet:
    parts = split(load_photos(data), recipe.training.held_aside)
    training, validation = (FixedSample(recipe, part, torch.device("cpu")) for part in parts)
    return CheckSet([_array(inputs) for inputs in training.inputs], validation)
