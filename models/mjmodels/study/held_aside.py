"""The test crops: every face of the sets held aside, under each of the 15 conditions."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from mjmodels.arrays import Floats
from mjmodels.classes import CLASSES
from mjmodels.data.photos import Photo
from mjmodels.evaluation.conditions import CONDITIONS
from mjmodels.recipe import ClassifierSpec, Recipe, Training
from mjmodels.study.metrics import Figures, figures
from mjmodels.training.augment import degrade, normalise, pixel_centres
from mjmodels.training.crops import LOST, NONE, CropTask
from mjmodels.training.framing import CONTEXT


class HeldAsideCrops:
    def __init__(
        self, recipe: Recipe, photos: Sequence[Photo], limit: int, device: torch.device
    ) -> None:
        assert isinstance(recipe.network, ClassifierSpec)
        # Every network is tested on the same faces, whatever it was trained with.
        plain = replace(recipe.network, illegible=False)
        task = CropTask(replace(recipe, network=plain, training=Training()), photos, limit, device)
        classes, lost, pale = task.bank.labels.unbind(1)
        faces = (classes != NONE) & (lost <= LOST[0])
        patches = task.bank.pixels[faces].permute(0, 3, 1, 2) / 255
        rendered = task.bank.rendered[faces]
        self.role, self.chunk = recipe.role, 1024 if device.type == "cuda" else 64
        self.labels, self.rendered = classes[faces].long().cpu().numpy(), rendered.cpu().numpy()
        self.inputs = torch.cat(
            [
                normalise(_crops(task, patches, rendered, c), task.rule, pale[faces])
                for c in CONDITIONS.values()
            ]
        )

    @torch.no_grad()
    def logits(self, network: nn.Module) -> Tensor:
        """As [condition, face, class]. Without "illegible", a network gives its best guess."""
        network.to(self.inputs.device, non_blocking=True).eval()
        chunks = torch.split(self.inputs, self.chunk)
        logits = [network(chunk.to(memory_format=torch.channels_last)) for chunk in chunks]
        return torch.cat(logits).view(len(CONDITIONS), len(self.labels), -1)[
            ..., : len(CLASSES[self.role])
        ]

    def measure(self, logits: Tensor) -> Figures:
        probabilities = logits.double().softmax(2).cpu().numpy()
        return figures(self.role, probabilities, self.labels, self.rendered)


def _crops(task: CropTask, patches: Tensor, rendered: Tensor, condition: Floats) -> Tensor:
    size, margin = task.spec.size, task.spec.margin
    places = functional.pad(pixel_centres(size, patches.device), (0, 1), value=1)
    warped = places @ torch.as_tensor(condition, dtype=torch.float32, device=patches.device).T
    # A render's view is the face, to which the app adds its margin; a person's box has one.
    reach = torch.where(rendered, margin, 1.0)[:, None, None, None] / CONTEXT
    grid = warped[..., :2] / warped[..., 2:] * reach
    crops = functional.grid_sample(patches, grid, padding_mode="border", align_corners=False)
    # Renders are too easy as they come. Each keeps one blur and light through all conditions.
    torch.manual_seed(0)
    return torch.where(rendered[:, None, None, None], degrade(crops, size / margin), crops)
