"""The one training loop."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file

from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError
from mjmodels.recipe import ClassifierSpec, Recipe
from mjmodels.runs import WEIGHTS, write_tensors
from mjmodels.training.allocator import keep_freed_memory
from mjmodels.training.averaging import averaged_network
from mjmodels.training.checkpoint import History, selected, snapshot
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.material import Material
from mjmodels.training.replay import Replayer

WARM_UP = 0.03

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
    cuda_graphs: bool = False,
) -> History:
    """Trains into the run folder `out`, going on from its checkpoint if it has one.

    Returns what was measured at each checkpoint. The run keeps the weights of the lowest loss,
    averaged with `average` checkpoints on each side. Peers become the runs `out/peer-N`.
    """
    if average and not isinstance(recipe.network, ClassifierSpec):
        raise RefusedError("weight averaging is for classifiers, not for the detector")
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    students = [Student(recipe, out, 0, start_from)]
    students += [Student(peer, out / f"peer-{n}", n) for n, peer in enumerate(peers, 1)]
    material = Material(recipe, photos, device)
    recorded = cuda_graphs and device.type == "cuda"
    cohort = Cohort(students, method or Method(), seed, material, recorded=recorded)
    train_side_by_side([cohort], seed, report, recorded=recorded)
    for student, history in zip(students, cohort.histories, strict=True):
        if average:
            network = averaged_network(student.recipe, student.out, average, material)
            write_tensors(student.out / WEIGHTS, network.state_dict())
        elif (best := snapshot(student.out, selected(history)["step"])).is_file():
            # An earlier call may have averaged this run.
            write_tensors(student.out / WEIGHTS, load_file(best))
    return cohort.histories[0]


def train_side_by_side(
    cohorts: Sequence[Cohort], seed: int, report: Report, *, recorded: bool = False
) -> None:
    """Steps cohorts of one schedule and material on the same batches, each as it would alone."""
    plan, material = cohorts[0].recipe.training, cohorts[0].material
    cohorts = [cohort for cohort in cohorts if cohort.steps_done < plan.steps]
    if not cohorts:
        return
    # Data that cannot be trained on is refused before anything is written.
    task, _ = material.task, material.validation
    for cohort in cohorts:
        cohort.make_folders()
    keep_freed_memory()
    replayers = {cohort: Replayer() for cohort in cohorts} if recorded else {}
    before = cohorts[0].histories[0]
    state, started = "", time.monotonic() - (before[-1]["seconds"] if before else 0)
    for step in range(min(cohort.steps_done for cohort in cohorts) + 1, plan.steps + 1):
        # Seeding each step makes a resumed run the same as one that was never stopped.
        torch.manual_seed(seed * 1_000_003 + step)
        inputs, targets = task.batch(plan.batch)
        inputs = inputs.to(memory_format=torch.channels_last)
        rate = plan.learning_rate * schedule(step / (plan.steps + 1))
        rates = torch.full((), rate, device=material.device if recorded else None)
        due = [cohort for cohort in cohorts if cohort.steps_done < step]
        for cohort in due:
            if recorded:
                replayers[cohort].start(cohort.step, inputs, targets, rates)
            else:
                cohort.step(inputs, targets, rates)
        for replayer in replayers.values():
            replayer.join()

        if step == plan.steps or step % max(plan.steps // plan.checkpoints, 10) == 0:
            for cohort in due:
                cohort.save(step, time.monotonic() - started)
            state = "loss {loss:.4f}, accuracy {accuracy:.4f}".format(**due[0].histories[0][-1])
        report(step, state)


def schedule(done: float) -> float:
    return min(done / WARM_UP, 1) * (1 + math.cos(math.pi * done)) / 2
