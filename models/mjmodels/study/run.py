"""Spreads a study's jobs over processes: one for each core, or two for each GPU."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.queues import SimpleQueue
from pathlib import Path

import torch

from mjmodels.errors import RefusedError
from mjmodels.processes import end_with_parent
from mjmodels.study import data
from mjmodels.study.design import Study
from mjmodels.study.worker import Job, Worker, jobs_left

# While one process cuts crops or saves, the other keeps the GPU busy.
WORKERS_A_GPU = 2

Say = Callable[[str], None]


def run_study(
    study: Study,
    data_folder: Path | None,
    out: Path,
    workers: int | None,
    cuda_graphs: bool,
    say: Say,
) -> None:
    """Does what is not yet done. `say` is called in the workers too, so it must pickle."""
    jobs = jobs_left(study, out)
    if not jobs:
        return
    if data_folder is None:
        raise RefusedError("a study needs the data folder: give --data, or set MJBUILD_DATA")
    cores, gpus = os.cpu_count() or 1, torch.cuda.device_count()
    folders = data.prepare(study, data_folder, out.parent, cores if gpus else workers or cores, say)
    workers = min(workers or gpus * WORKERS_A_GPU or cores, len(jobs))
    context = multiprocessing.get_context("spawn")
    devices: SimpleQueue[str] = context.SimpleQueue()
    for number in range(workers):
        devices.put(f"cuda:{number % gpus}" if gpus else "cpu")
    setup = study, folders, out, devices, cuda_graphs
    say(f"Training on {'CUDA' if gpus else 'the CPU'}; processes: {workers}")
    with ProcessPoolExecutor(workers, context, _start_worker, setup) as pool:
        try:
            for done in as_completed([pool.submit(_do, job, say) for job in jobs]):
                done.result()
        except BrokenProcessPool as error:
            raise RefusedError(
                "a worker was killed, perhaps for want of memory: run again with fewer --workers"
            ) from error
        except BaseException:
            # The checkpoints keep what was done, so nothing is gained by waiting.
            for process in multiprocessing.active_children():
                process.terminate()
            raise


_worker: Worker


def _start_worker(
    study: Study, folders: data.Folders, out: Path, devices: SimpleQueue[str], graphs: bool
) -> None:
    global _worker
    end_with_parent()
    # One thread each is the fastest use of the cores, and keeps results apart from their number.
    torch.set_num_threads(1)
    device = torch.device(devices.get())
    if device.type == "cuda":
        torch.cuda.set_device(device)
    _worker = Worker(study, folders, out, device, graphs)


def _do(job: Job, say: Say) -> None:
    _worker.do(job, say)
