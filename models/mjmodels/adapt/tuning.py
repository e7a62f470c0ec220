"""Teaches a model one tile set, while it is held to its old answers on the others."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from mjmodels.adapt.companions import Member, companion, joined
from mjmodels.arrays import Floats
from mjmodels.classes import DETECTOR_PLANES
from mjmodels.data.photos import Photo
from mjmodels.nets.build import for_export
from mjmodels.recipe import Training
from mjmodels.training.allocator import keep_freed_memory
from mjmodels.training.augment import Dice, pixel_centres
from mjmodels.training.centres import OBSTACLE_WEIGHT
from mjmodels.training.loop import LARGEST_GRADIENT, schedule
from mjmodels.training.methods import divergence, ensemble
from mjmodels.training.precision import fastest_precision
from mjmodels.training.tasks import Task, make_task


@dataclass(frozen=True)
class Schedule:
    steps: int
    # Views of each step: of the new set, and of the rehearsal.
    own: int
    rehearsed: int
    learning_rate: float
    # How much the old answers count against the new labels.
    hold: float
    bank: int


SCHEDULES = {
    "detector": Schedule(1900, own=10, rehearsed=4, learning_rate=8e-4, hold=1, bank=3000),
    "tile": Schedule(2200, own=34, rehearsed=14, learning_rate=1.2e-2, hold=0.3, bank=12_000),
    "red": Schedule(700, own=28, rehearsed=20, learning_rate=1e-2, hold=0.5, bank=3000),
    "turn": Schedule(1000, own=36, rehearsed=16, learning_rate=8e-3, hold=0.5, bank=6000),
}
# The share of the new set's views that come from its few photos rather than from scenes of it.
PHOTO_SHARE = 0.12
# Adam's first steps are as large whatever the gradient, which a short run could not make good.
LEAST_WARM_UP = 10
TEMPERATURE = 3
CALIBRATION_BATCHES = 8


@dataclass(frozen=True)
class TuningData:
    own: Sequence[Photo]
    rehearsal: Sequence[Photo]
    pale_ink: bool
    # The detector has the plane "pale", so that the reader negates grey crops with pale ink.
    reader_negates: bool

    def as_the_reader_cuts(self) -> TuningData:
        """Training negates the crops of photos that are marked as pale, and the reader must too."""
        pale = self.pale_ink and self.reader_negates
        # Models that cannot read pale ink have no answers on it that are worth keeping.
        rehearsal = [photo for photo in self.rehearsal if self.reader_negates or not photo.pale_ink]
        return replace(self, own=[replace(p, pale_ink=pale) for p in self.own], rehearsal=rehearsal)


def tune(
    members: Sequence[Member], data: TuningData, plan: Schedule, advance: Callable[[], None]
) -> tuple[list[Member], list[Floats]]:
    """A model's new members, and batches of both kinds to calibrate them on."""
    keep_freed_memory()
    recipe, first = members[0]
    data, mixed = (
        data.as_the_reader_cuts(),
        replace(recipe, training=Training(photo_share=PHOTO_SHARE)),
    )
    new, old = (
        make_task(mixed, photos, plan.bank, torch.device("cpu"))
        for photos in (data.own, data.rehearsal)
    )
    teachers = [for_export(copy.deepcopy(network)).requires_grad_(False) for _, network in members]
    detector, negated = recipe.role == "detector", data.pale_ink and not data.reader_negates
    # The detector's norms keep their statistics, which are those of photos that are not at hand.
    students = [n.eval() for _, n in members] if detector else [companion(first, negated)]
    parameters = [parameter for student in students for parameter in student.parameters()]
    optimiser = torch.optim.Adam(parameters, betas=(0.9, 0.99))
    for step in range(1, plan.steps + 1):
        rate = plan.learning_rate * min(schedule(step / (plan.steps + 1)), step / LEAST_WARM_UP)
        optimiser.param_groups[0]["lr"] = rate
        (inputs, targets), (known, _) = new.batch(plan.own), old.batch(plan.rehearsed)
        both = torch.cat([inputs, known if detector else _bent_and_blended(known)])
        both = both.contiguous(memory_format=torch.channels_last)
        asked = both[plan.own :] if detector else both
        with fastest_precision(both.device):
            outputs = ensemble([student(both).float() for student in students])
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
    return list(members) if detector else joined(members, students[0]), calibration


def _calibration_batch(new: Task, old: Task, plan: Schedule) -> Floats:
    return torch.cat([task.batch(plan.own)[0] for task in (new, old)]).contiguous().numpy()


def _bent_and_blended(crops: Tensor) -> Tensor:
    """The rehearsal may have only one design. Changed so, its faces stand in for many others."""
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
    """The scores and obstacles everywhere, and the other planes where a tile was seen."""
    covered = DETECTOR_PLANES.index("covered")
    wanted = taught.sigmoid()
    seen = wanted[:, :2].sum(1, keepdim=True)
    missed = functional.binary_cross_entropy_with_logits(planes, wanted, reduction="none")
    shape = (planes - taught)[:, 2:covered].abs().sum(1, keepdim=True)
    # After "covered" come "pale" and "obstacle", in a detector that has them.
    on_tiles = 0.5 * shape + missed[:, covered : covered + 2].sum(1, keepdim=True)
    everywhere = 2 * missed[:, :2].sum() + OBSTACLE_WEIGHT * missed[:, covered + 2 :].sum()
    return (everywhere + (seen * on_tiles).sum()) / (seen.sum() + 1)
