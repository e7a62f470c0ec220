"""The data on which an exported model is calibrated and checked."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from mjmodels.arrays import Floats
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import Photo, split
from mjmodels.inputs import input_entry
from mjmodels.manifest import Entry
from mjmodels.recipe import ClassifierSpec, Recipe, Stage
from mjmodels.training.tasks import FixedSample

CPU = torch.device("cpu")


@dataclass(frozen=True)
class CheckSet:
    # NCHW batches of training data.
    calibration: list[Floats]
    validation: FixedSample
    recipe: Recipe
    validation_photos: list[Photo]

    def accuracy(self, predict: Callable[[Floats], Floats], entry: Entry | None = None) -> float:
        """With another model's `entry`, on the same photos, cut as that model takes them."""
        spec, sample = self.recipe.network, self.validation
        if entry and isinstance(spec, ClassifierSpec) and entry.input != input_entry(self.recipe):
            size, channels, margin = (entry.input[key] for key in ("size", "channels", "margin"))
            # Nothing is built from it, so any stage will do.
            spec = ClassifierSpec(
                size, channels, stages=(Stage(1),), margin=margin, illegible=spec.illegible
            )
            sample = FixedSample(replace(self.recipe, network=spec), self.validation_photos, CPU)
        outputs = [torch.from_numpy(predict(_array(inputs))) for inputs in sample.inputs]
        return sample.task.accuracy(torch.cat(outputs), sample.targets)


def _array(inputs: torch.Tensor) -> Floats:
    return inputs.contiguous().numpy()


def check_set(recipe: Recipe, data: list[Path]) -> CheckSet:
    parts = split(load_photos(data), recipe.training.held_aside)
    training, validation = (FixedSample(recipe, part, CPU) for part in parts)
    return CheckSet([_array(inputs) for inputs in training.inputs], validation, recipe, parts[1])
