"""A cohort is the students of one training: a lone network, or peers that learn from each other."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

from mjmodels.errors import RefusedError
from mjmodels.files import file_hash
from mjmodels.nets.build import build_network
from mjmodels.nets.pretrained import PretrainedClassifier
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.runs import load_network
from mjmodels.training import teachers
from mjmodels.training.dataset import Dataset
from mjmodels.training.optimiser import optimisers

# Above every seed, so that no member of one run starts as a member of another does.
MEMBER_STRIDE = 10**9 + 7

# The step, the seconds so far, and the validation loss and accuracy, at each checkpoint.
History = list[dict[str, float]]


@dataclass(frozen=True)
class Student:
    recipe: Recipe
    out: Path
    # Students of one seed see the same batches, and start alike if this number is the same.
    member: int = 0
    start_from: Path | None = None


@dataclass(frozen=True)
class Method:
    # DML_e: one KL against the mean of the peers, in place of one for each peer.
    against_mean: bool = False
    # Runs or models folders whose mean logits are distilled, and their share of the target.
    teachers: tuple[Path, ...] = ()
    alpha: float = 0.5


class Cohort:
    """All that a training changes. Every student follows the first one's schedule."""

    def __init__(
        self, students: Sequence[Student], method: Method, seed: int, dataset: Dataset
    ) -> None:
        self.students, self.method, self.dataset = students, method, dataset
        self.recipe, self.folder = students[0].recipe, students[0].out
        if (len(students) > 1 or method.teachers) and self.recipe.role == "detector":
            raise RefusedError("peers and teachers are for classifiers, not for the detector")
        for student in students:
            teachers.require_same_view(self.recipe, student.recipe, student.recipe.name)
            if student.recipe.classes != self.recipe.classes:
                raise RefusedError(
                    f"{student.recipe.name} and {self.recipe.name} cannot learn from the same "
                    "labels: set illegible alike in both"
                )
            teachers.check_teachers(student.out)
        self.networks = nn.ModuleList(_first_network(student, seed) for student in students)
        self.networks.to(dataset.device, non_blocking=True)
        self.teachers = [
            teacher
            for folder in method.teachers
            for teacher in teachers.load_teachers(self.recipe, folder, dataset.device)
        ]
        self.optimisers = optimisers(self.networks, self.recipe.training)
        self.histories: list[History] = [[] for _ in students]
        self.setting = self._setting(seed)

    @property
    def steps_done(self) -> int:
        return int(self.histories[0][-1]["step"]) if self.histories[0] else 0

    def _setting(self, seed: int) -> str:
        """Everything that decides the weights. A run goes on only under the same."""
        students = [
            (s.recipe.name, s.recipe.network, s.member, s.start_from and file_hash(s.start_from))
            for s in self.students
        ]
        hashes = [teacher.sha256 for teacher in self.teachers]
        method = self.method.against_mean, hashes, self.method.alpha
        plan = dataclasses.astuple(self.recipe.training)
        return repr((students, method, plan, seed, self.dataset.digest))


def _first_network(student: Student, seed: int) -> nn.Module:
    torch.manual_seed(seed + student.member * MEMBER_STRIDE)
    if student.start_from:
        return load_network(student.recipe, student.start_from)
    network, spec = build_network(student.recipe), student.recipe.network
    if isinstance(network, PretrainedClassifier) and isinstance(spec, ClassifierSpec):
        network.load_backbone(spec.backbone)
    return network
