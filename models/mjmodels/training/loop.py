"""The one training loop."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.runs import WEIGHTS, write_tensors
from mjmodels.training import checkpoint, methods
from mjmodels.training.allocator import keep_freed_memory
from mjmodels.training.averaging import averaged_network
from mjmodels.training.cohort import Cohort, History, Method, Student
from mjmodels.training.cuda_graphs import GraphedStep
from mjmodels.training.dataset import Dataset
from mjmodels.training.precision import fastest_precision, training_device
from mjmodels.training.tasks import Task

# The share of the steps over which the learning rate rises.
WARM_UP = 0.03
# A rare batch of mislabelled or unreadable crops should not undo many steps.
LARGEST_GRADIENT = 5.0

Report = Callable[[int, str], None]


def train(
    recipe: Recipe,
    photos: Sequence[Photo],
    out: Path,
    seed: int = 0,
    start_from: Path | None = None,
    report: Report = lambda step, state: None,
    *,
    peers: Sequence[Recipe] = (),
    method: Method | None = None,
    average: int = 0,
    cuda_graphs: bool = True,
) -> list[History]:
    """Trains into the run folder `out`, going on from its checkpoint if it has one.

    Returns what was measured of each student. A run keeps the weights of the lowest loss,
    averaged with `average` checkpoints on each side. Peers become the runs `out/peer-N`.
    """
    if average and not isinstance(recipe.network, ClassifierSpec):
        raise RefusedError("weight averaging is for classifiers, not for the detector")
    students = [Student(recipe, out, 0, start_from)]
    students += [Student(peer, out / f"peer-{n}", n) for n, peer in enumerate(peers, 1)]
    dataset = Dataset(recipe, photos, training_device())
    cohort = Cohort(students, method or Method(), seed, dataset)
    train_side_by_side([cohort], seed, report, cuda_graphs=cuda_graphs)
    for student, history in zip(students, cohort.histories, strict=True):
        best = checkpoint.snapshot(student.out, checkpoint.selected(history)["step"])
        if average:
            network = averaged_network(student.recipe, student.out, average, dataset)
            write_tensors(student.out / WEIGHTS, network.state_dict())
        elif best.is_file():
            # An earlier call may have averaged this run.
            write_tensors(student.out / WEIGHTS, load_file(best))
    return cohort.histories


def train_side_by_side(
    cohorts: Sequence[Cohort], seed: int, report: Report, *, cuda_graphs: bool = True
) -> None:
    """Steps cohorts of one schedule and data set on the same batches, each as it would alone."""
    plan, dataset = cohorts[0].recipe.training, cohorts[0].dataset
    for cohort in cohorts:
        checkpoint.resume(cohort)
    cohorts = [cohort for cohort in cohorts if cohort.steps_done < plan.steps]
    if not cohorts:
        return
    # Data that cannot be trained on is refused before anything is written.
    task, validation = dataset.task, dataset.validation
    for cohort in cohorts:
        checkpoint.make_folders(cohort)
    keep_freed_memory()
    # A graph reads the rate from where it lay when the graph was captured.
    rate, due = torch.zeros((), device=dataset.device), list[Cohort]()
    before = cohorts[0].histories[0]
    state, started = "", time.monotonic() - (before[-1]["seconds"] if before else 0)
    for step in range(min(cohort.steps_done for cohort in cohorts) + 1, plan.steps + 1):
        if due != (behind := [cohort for cohort in cohorts if cohort.steps_done < step]):
            due = behind
            take_step: Callable[[], None] = partial(_step, due, task, plan.batch, rate)
            if cuda_graphs and dataset.device.type == "cuda":
                take_step = GraphedStep(take_step)
        # Seeding each step makes a resumed run the same as one that was never stopped.
        torch.manual_seed(seed * 1_000_003 + step)
        rate.fill_(plan.learning_rate * schedule(step / (plan.steps + 1)))
        take_step()

        if step == plan.steps or step % max(plan.steps // plan.checkpoints, 10) == 0:
            seconds = round(time.monotonic() - started, 1)
            for cohort in due:
                for network, history in zip(cohort.networks, cohort.histories, strict=True):
                    measured = validation.measure(network.eval())._asdict()
                    history.append({"step": step, "seconds": seconds, **measured})
                checkpoint.save(cohort)
            state = "loss {loss:.4f}, accuracy {accuracy:.4f}".format(**due[0].histories[0][-1])
        report(step, state)


def _step(cohorts: Sequence[Cohort], task: Task, batch: int, rate: Tensor) -> None:
    inputs, targets = task.batch(batch)
    inputs = inputs.to(memory_format=torch.channels_last)
    # A teacher of several cohorts is asked once.
    teachers = {t.sha256: t.network for cohort in cohorts for t in cohort.teachers}
    with fastest_precision(inputs.device):
        answers = {name: teacher(inputs) for name, teacher in teachers.items()}
    for cohort in cohorts:
        learn(cohort, inputs, targets, [answers[t.sha256] for t in cohort.teachers], rate)


def learn(
    cohort: Cohort, inputs: Tensor, targets: Tensor, taught: list[Tensor], rate: Tensor
) -> None:
    """One step. Peers take turns: each sees the answers that those before it give once updated."""
    method = cohort.method
    with fastest_precision(inputs.device):
        outputs = [network.train()(inputs).float() for network in cohort.networks]
    for index, network in enumerate(cohort.networks):
        own, peers = outputs[index], outputs[:index] + outputs[index + 1 :]
        loss = cohort.dataset.task.loss(own, targets)
        if taught:
            loss = methods.distilled_loss(loss, own, methods.ensemble(taught), method.alpha)
        if peers:
            loss = loss + methods.mutual_loss(own, peers, against_mean=method.against_mean)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
        for optimiser in cohort.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if index + 1 < len(outputs):
            with torch.no_grad(), fastest_precision(inputs.device):
                outputs[index] = network(inputs).float()


def schedule(done: float) -> float:
    return min(done / WARM_UP, 1) * (1 + math.cos(math.pi * done)) / 2
