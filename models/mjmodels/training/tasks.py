"""A task is what the training loop needs to know about a role."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError
from mjmodels.recipe import ClassifierSpec, DetectorSpec, Recipe
from mjmodels.training.crops import CropTask
from mjmodels.training.turns import TurnTask
from mjmodels.training.windows import WindowTask


class Task(Protocol):
    def batch(self, count: int) -> tuple[Tensor, Tensor]:
        """Fresh inputs and their targets, drawn with PyTorch's global generator."""

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor: ...

    def accuracy(self, outputs: Tensor, targets: Tensor) -> float: ...


def make_task(recipe: Recipe, photos: Sequence[Photo], limit: int, device: torch.device) -> Task:
    if recipe.role == "turn":
        return TurnTask(recipe, photos, limit, device)
    if isinstance(recipe.network, ClassifierSpec):
        return CropTask(recipe, photos, limit, device)
    if isinstance(recipe.network, DetectorSpec):
        return WindowTask(recipe, photos, limit, device)
    raise RefusedError(f"{recipe.name} is a yardstick for timing, and has no training")


class Measured(NamedTuple):
    loss: float
    accuracy: float


class FixedSample:
    """The same augmented batches every time, to compare networks on."""

    def __init__(self, recipe: Recipe, photos: Sequence[Photo], device: torch.device) -> None:
        size, batches = (16, 24) if recipe.role == "detector" else (128, 40)
        batches = min(batches, max(len(photos) // 2, 2))
        self.task = make_task(recipe, photos, size * batches * 2, device)
        torch.manual_seed(0)
        drawn = [self.task.batch(size) for _ in range(batches)]
        self.inputs = [inputs for inputs, _ in drawn]
        self.targets = torch.cat([targets for _, targets in drawn])

    @torch.no_grad()
    def measure(self, predict: Callable[[Tensor], Tensor]) -> Measured:
        outputs = torch.cat([predict(inputs) for inputs in self.inputs])
        loss = float(self.task.loss(outputs, self.targets))
        return Measured(loss, self.task.accuracy(outputs, self.targets))
