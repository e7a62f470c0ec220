"""Tunes and exports the networks side by side, since one so small cannot keep two cores busy."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import torch

from mjbuild.export.folder import NewMember
from mjbuild.export.quantise import quantise
from mjbuild.export.runs import new_member
from mjbuild.export.to_onnx import to_onnx
from mjmodels.adapt.tuning import Schedule, TuningData, tune
from mjmodels.errors import RefusedError
from mjmodels.processes import end_with_parent
from mjmodels.recipe import Recipe
from mjmodels.runs import load_network

# In place of the count of steps, it tells the workers to give up.
STOP = -1


@dataclass(frozen=True)
class Job:
    # A model's members: the recipe and the weights of each.
    members: Sequence[tuple[Recipe, Path]]
    data: TuningData
    schedule: Schedule
    seed: int


def tune_all(jobs: Sequence[Job], report: Callable[[int], None]) -> list[NewMember]:
    """`report` is told how many steps have been made in all."""
    context, cores = multiprocessing.get_context("spawn"), os.cpu_count() or 1
    steps, workers = context.Value("i", 0), min(len(jobs), cores)
    with ProcessPoolExecutor(workers, context, _start, (steps, min(cores // workers, 4))) as pool:
        futures = [pool.submit(_tuned, job) for job in jobs]
        try:
            while True:
                done, running = wait(futures, 0.5, FIRST_EXCEPTION)
                report(steps.value)
                for future in done:
                    future.result()
                if not running:
                    return [member for future in futures for member in future.result()]
        except BrokenProcessPool as error:
            raise RefusedError("training was killed, perhaps for lack of memory") from error
        finally:
            steps.value = STOP


_steps: Synchronized[int]


def _start(steps: Synchronized[int], threads: int) -> None:
    global _steps
    _steps = steps
    end_with_parent()
    torch.set_num_threads(threads)


def _advance() -> None:
    with _steps.get_lock():
        if _steps.value == STOP:
            raise RefusedError("training was stopped")
        _steps.value += 1


def _tuned(job: Job) -> list[NewMember]:
    members = [(recipe, load_network(recipe, weights)) for recipe, weights in job.members]
    torch.manual_seed(job.seed)
    tuned, calibration = tune(members, job.data, job.schedule, _advance)
    exported = []
    for recipe, network in tuned:
        fp32 = to_onnx(recipe, network, calibration[:1])
        exported.append(new_member(recipe, network, fp32, quantise(fp32, calibration)))
    return exported
