"""Teaches a model one tile set, while it is held to its old answers on the others."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from mjmodels.adapt.companions import Member, companion, joined
from mjmodels.arrays import Floats
from mjmodels.data.photos import Photo
from mjmodels.nets.build import for_export
from mjmodels.training.allocator import keep_freed_memory
from mjmodels.training.augment import Dice, pixel_centres
from mjmodels.training.loop import LARGEST_GRADIENT, schedule
from mjmodels.training.methods import divergence, ensemble
from mjmodels.training.precision import fastest_precision
from mjmodels.training.tasks import Task, make_task


@dataclass(frozen=True)
class Plan:
    steps: int
    # Views of each step: of the new set, and of the rehearsal.
    own: int
    rehearsed: int
    learning_rate: float
    # How much the old answers count against the new labels.
    hold: float
    bank: int


PLANS = {
    "detector": Plan(steps=1900, own=10, rehearsed=4, learning_rate=8e-4, hold=1, bank=3000),
    "tile": Plan(steps=2200, own=34, rehearsed=14, learning_rate=1.2e-2, hold=0.3, bank=12_000),
    "red": Plan(steps=700, own=28, rehearsed=20, learning_rate=1e-2, hold=0.5, bank=3000),
    "turn": Plan(steps=1000, own=36, rehearsed=16, learning_rate=8e-3, hold=0.5, bank=6000),
}
# The share of the new set's views that come from its few photos rather than from scenes of it.
PHOTO_SHARE = 0.12
# Adam's first steps are as large whatever the gradient, which a short run could not make good.
LEAST_WARM_UP = 10
TEMPERATURE = 3
CALIBRATION_BATCHES = 8


@dataclass(frozen=True)
class Lesson:
    own: Sequence[Photo]
    rehearsal: Sequence[Photo]
    pale_ink: bool


def tune(
    members: Sequence[Member], lesson: Lesson, plan: Plan, advance: Callable[[], None]
) -> tuple[list[Member], list[Floats]]:
    """A model's new members, and batches of both kinds to calibrate them on."""
    keep_freed_memory()
    recipe, first = members[0]
    mixed = replace(recipe, training=replace(recipe.training, photo_share=PHOTO_SHARE))
    new, old = (
        make_task(mixed, photos, plan.bank, torch.device("cpu"))
        for photos in (lesson.own, lesson.rehearsal)
    )
    teachers = [for_export(copy.deepcopy(network)).requires_grad_(False) for _, network in members]
    detector = recipe.role == "detector"
    # The detector's norms keep their statistics, which are those of photos that are not at hand.
    pupils = [n.eval() for _, n in members] if detector else [companion(first, lesson.pale_ink)]
    parameters = [parameter for pupil in pupils for parameter in pupil.parameters()]
    optimiser = torch.optim.Adam(parameters, betas=(0.9, 0.99))
    for step in range(1, plan.steps + 1):
        rate = plan.learning_rate * min(schedule(step / (plan.steps + 1)), step / LEAST_WARM_UP)
        optimiser.param_groups[0]["lr"] = rate
        (inputs, targets), (known, _) = new.batch(plan.own), old.batch(plan.rehearsed)
        both = torch.cat([inputs, known if detector else _estranged(known)])
        both = both.contiguous(memory_format=torch.channels_last)
        asked = both[plan.own :] if detector else both
        with fastest_precision(both.device):
            outputs = ensemble([pupil(both).float() for pupil in pupils])
            taught = ensemble([teacher(asked).float() for teacher in teachers])
        if detector:
            drift = _plane_drift(outputs[plan.own :], taught)
        else:
            outputs = outputs + taught
            drift = _logit_drift(outputs[plan.own :], taught[plan.own :])
        optimiser.zero_grad()
        torch.autograd.backward(new.loss(outputs[: plan.own], targets) + plan.hold * drift)
        nn.utils.clip_grad_norm_(parameters, LARGEST_GRADIENT)
        optimiser.step()
        advance()
    calibration = [_calibration_batch(new, old, plan) for _ in range(CALIBRATION_BATCHES)]
    return list(members) if detector else joined(members, pupils[0]), calibration


def _calibration_batch(new: Task, old: Task, plan: Plan) -> Floats:
    return torch.cat([task.batch(plan.own)[0] for task in (new, old)]).contiguous().numpy()


def _estranged(crops: Tensor) -> Tensor:
    """The rehearsal has one design. Bent and blended, its faces stand in for many others."""
    count, _, side, _ = crops.shape
    dice = Dice(crops, 1, 1, 1)
    bends = torch.randn(count, 2, 5, 5) * dice.uniform(0, 0.12)
    bends = functional.interpolate(bends, side, mode="bilinear").permute(0, 2, 3, 1)
    grid = pixel_centres(side, crops.device) + bends
    bent = functional.grid_sample(crops, grid, padding_mode="border", align_corners=False)
    share = dice.chance(0.35) * dice.uniform(0, 0.5)
    return torch.lerp(bent, bent.roll(1, 0), share) / (1 - 0.6 * share)


def _logit_drift(logits: Tensor, taught: Tensor) -> Tensor:
    """Softened, the runners-up count too, and they say how the old network saw the face."""
    softened = (taught / TEMPERATURE).softmax(1)
    return TEMPERATURE**2 * divergence(logits / TEMPERATURE, softened)


def _plane_drift(planes: Tensor, taught: Tensor) -> Tensor:
    """The scores everywhere, and the other planes where the old network saw a tile."""
    scores = taught[:, :2].sigmoid()
    seen = scores.sum(1, keepdim=True)
    wrong = functional.binary_cross_entropy_with_logits(planes[:, :2], scores, reduction="sum")
    shape = (planes[:, 2:-1] - taught[:, 2:-1]).abs().sum(1, keepdim=True)
    covered = functional.binary_cross_entropy_with_logits(
        planes[:, -1:], taught[:, -1:].sigmoid(), reduction="none"
    )
    return (2 * wrong + (seen * (0.5 * shape + covered)).sum()) / (seen.sum() + 1)
