"""A cohort is the students of one training: a lone network, or peers that learn from each other."""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor, nn

from mjmodels.errors import RefusedError
from mjmodels.nets.build import build_network
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.runs import WEIGHTS, load_network, write_tensors
from mjmodels.training import checkpoint, methods, teachers
from mjmodels.training.checkpoint import CHECKPOINT, HISTORY, History
from mjmodels.training.material import Material
from mjmodels.training.precision import fastest_precision

# A rare batch of mislabelled or unreadable crops should not undo many steps.
LARGEST_GRADIENT = 5.0
# Above every seed, so that no member of one run starts as a member of another does.
MEMBER_STRIDE = 10**9 + 7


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
    # Runs whose mean logits are distilled, and their share of the target.
    teachers: tuple[Path, ...] = ()
    alpha: float = 0.5


class Cohort:
    def __init__(
        self,
        students: Sequence[Student],
        method: Method,
        seed: int,
        material: Material,
        *,
        recorded: bool = False,
    ) -> None:
        """All follow the first student's schedule. `recorded` prepares for a CUDA graph."""
        self.students, self.method, self.material = students, method, material
        self.recipe, self.folder = students[0].recipe, students[0].out
        self._check()
        self.networks = nn.ModuleList(_first_network(student, seed) for student in students)
        self.teachers = nn.ModuleList(
            teachers.load_teacher(self.recipe, t) for t in method.teachers
        )
        self.networks.to(material.device, non_blocking=True)
        self.teachers.to(material.device, non_blocking=True)
        self.optimiser = self._optimiser(recorded)
        self.hashes = {run: teachers.sha256(run / WEIGHTS) for run in method.teachers}
        self.setting = self._setting(seed)
        self.histories = self._resume()
        if self.steps_done:
            self.make_folders()
            self._write_runs()

    @property
    def steps_done(self) -> int:
        return int(self.histories[0][-1]["step"]) if self.histories[0] else 0

    def step(self, inputs: Tensor, targets: Tensor, rate: Tensor) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = rate if group["capturable"] else float(rate)
        self.optimiser.zero_grad()
        with fastest_precision(inputs.device):
            outputs = [network.train()(inputs).float() for network in self.networks]
            taught = [teacher(inputs) for teacher in self.teachers]
        torch.autograd.backward(self.losses(outputs, taught, targets))
        for network in self.networks:
            nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
        self.optimiser.step()

    def losses(self, outputs: list[Tensor], taught: list[Tensor], targets: Tensor) -> list[Tensor]:
        losses = []
        for index, own in enumerate(outputs):
            loss = self.material.task.loss(own, targets)
            if taught:
                teacher = methods.ensemble(taught)
                loss = methods.distilled_loss(loss, own, teacher, self.method.alpha)
            if peers := outputs[:index] + outputs[index + 1 :]:
                loss = loss + methods.mutual_loss(own, peers, against_mean=self.method.against_mean)
            losses.append(loss)
        return losses

    def make_folders(self) -> None:
        for student in self.students:
            try:
                student.out.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise RefusedError(f"cannot make {student.out}: {error.strerror}") from error

    def save(self, step: int, seconds: float) -> None:
        """Validates each student, and writes the checkpoint and then the runs."""
        for network, history in zip(self.networks, self.histories, strict=True):
            measured = self.material.measure(network.eval())
            history.append({"step": step, "seconds": round(seconds, 1), **measured})
        progress = {"setting": self.setting, "histories": self.histories}
        checkpoint.save_checkpoint(self.folder, self.networks, self.optimiser, progress)
        self._write_runs()

    def _write_runs(self) -> None:
        """Brings each run up to the checkpoint. Its history, written last, shows that it is."""
        for student, network, history in zip(
            self.students, self.networks, self.histories, strict=True
        ):
            out, recipe, text = student.out, student.recipe, json.dumps(history, indent=1)
            if (out / HISTORY).is_file() and (out / HISTORY).read_text() == text:
                continue
            (out / f"{recipe.name}.toml").write_text(recipe.text, encoding="utf-8")
            if self.hashes:
                teachers.record_teachers(out, self.hashes)
            weights = checkpoint.on_host(network.state_dict())
            if checkpoint.selected(history) is history[-1]:
                write_tensors(out / WEIGHTS, weights)
            if isinstance(recipe.network, ClassifierSpec):
                write_tensors(checkpoint.snapshot(out, self.steps_done), weights)
            (out / HISTORY).write_text(text)

    def _check(self) -> None:
        together = len(self.students) > 1 or self.method.teachers
        if together and not isinstance(self.recipe.network, ClassifierSpec):
            raise RefusedError("peers and teachers are for classifiers, not for the detector")
        for student in self.students:
            teachers.require_same_view(self.recipe, student.recipe, student.recipe.name)
            teachers.check_teachers(student.out)

    def _optimiser(self, recorded: bool) -> torch.optim.Optimizer:
        parameters, decay = list(self.networks.parameters()), self.recipe.training.weight_decay
        groups: list[dict[str, Any]] = [
            {"params": [p for p in parameters if p.ndim > 1], "weight_decay": decay},
            {"params": [p for p in parameters if p.ndim == 1], "weight_decay": 0},
        ]
        fused = recorded or None
        return torch.optim.AdamW(groups, betas=(0.9, 0.99), capturable=recorded, fused=fused)

    def _setting(self, seed: int) -> str:
        """Everything that decides the weights. A run goes on only under the same."""
        students = [
            (
                s.recipe.name,
                s.recipe.network,
                s.member,
                s.start_from and teachers.sha256(s.start_from),
            )
            for s in self.students
        ]
        hashes = tuple(self.hashes[run] for run in self.method.teachers)
        method = self.method.against_mean, hashes, self.method.alpha
        plan = dataclasses.astuple(self.recipe.training)
        return repr((students, method, plan, seed, self.material.digest))

    def _resume(self) -> list[History]:
        if not (self.folder / CHECKPOINT).is_file():
            if (self.folder / WEIGHTS).exists():
                raise RefusedError(
                    f"{self.folder} holds weights but no checkpoint: choose another --out"
                )
            return [[] for _ in self.students]
        refusal = f"{self.folder} holds a run with other settings or data: choose another --out"
        try:
            progress = checkpoint.load_checkpoint(self.folder, self.networks, self.optimiser)
        except SafetensorError as error:
            raise RefusedError(f"{self.folder / CHECKPOINT} is damaged: {error}") from error
        except (RuntimeError, ValueError) as error:
            raise RefusedError(refusal) from error
        if progress["setting"] != self.setting:
            raise RefusedError(refusal)
        histories: list[History] = progress["histories"]
        return histories


def _first_network(student: Student, seed: int) -> nn.Module:
    torch.manual_seed(seed + student.member * MEMBER_STRIDE)
    if student.start_from:
        return load_network(student.recipe, student.start_from)
    return build_network(student.recipe)
