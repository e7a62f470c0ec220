"""Runs stages as soon as those that they need are done, one process for each."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cached_property
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from mjmodels.errors import RefusedError
from mjmodels.files import content_key
from mjmodels.processes import end_with_parent

DONE = "done"
SECONDS_BETWEEN_REPORTS = 1

# Called with how much is done, of how much.
Advance = Callable[[int, int], None]
# The same, after the stage's name.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    # Called with the stage's folder, an `Advance`, and the arguments. It may find a killed call's
    # files in the folder.
    action: Callable[..., None]
    # A stage among these, alone or in a list, is waited for, and is passed as its folder.
    arguments: tuple[object, ...]

    @cached_property
    def folder_name(self) -> str:
        """Changes with the stage's settings, and with those of any stage that it needs."""
        settings = _substituted(self.arguments, lambda stage: stage.folder_name)
        return f"{self.name}-{content_key([repr(settings).encode()])[:8]}"

    @cached_property
    def needs(self) -> list[Stage]:
        found: list[Stage] = []
        _substituted(self.arguments, found.append)
        return found


def _substituted(value: Any, by: Callable[[Stage], object]) -> Any:
    if isinstance(value, list | tuple):
        return [_substituted(item, by) for item in value]
    return by(value) if isinstance(value, Stage) else value


def run_stages(stages: Sequence[Stage], work: Path, workers: int, progress: Progress) -> None:
    """Of the stages that are ready, the earliest in `stages` starts first."""
    work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(work / "lock", blocking=False):
            _run(stages, work, workers, progress)
    except Timeout as error:
        raise RefusedError(f"another release is at work in {work}") from error
    except BrokenProcessPool as error:
        raise RefusedError(
            "a stage was killed, perhaps for want of memory: run again with fewer --workers"
        ) from error


def _run(stages: Sequence[Stage], work: Path, workers: int, progress: Progress) -> None:
    def finished(stage: Stage) -> bool:
        return (work / stage.folder_name / DONE).exists()

    waiting = [stage for stage in stages if not finished(stage)]
    running: dict[Future[None], Stage] = {}
    context = multiprocessing.get_context("spawn")
    reports: SimpleQueue[tuple[str, int, int]] = context.SimpleQueue()
    others = set(multiprocessing.active_children())
    # A process for each stage gives the memory of its pictures back.
    with ProcessPoolExecutor(workers, context, _start, (reports,), max_tasks_per_child=1) as pool:
        try:
            while waiting or running:
                ready = [stage for stage in waiting if all(map(finished, stage.needs))]
                for stage in ready[: workers - len(running)]:
                    waiting.remove(stage)
                    arguments = _substituted(stage.arguments, lambda s: work / s.folder_name)
                    folder = work / stage.folder_name
                    running[pool.submit(_do, stage.name, stage.action, folder, arguments)] = stage
                    progress(stage.name, 0, 1)
                ended = wait(running, SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done
                while not reports.empty():
                    progress(*reports.get())
                for future in ended:
                    future.result()
                    progress(running.pop(future).name, 1, 1)
        except BaseException:
            # Checkpoints keep what was done, so nothing is gained by waiting.
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            raise


_reports: SimpleQueue[tuple[str, int, int]]


def _start(reports: SimpleQueue[tuple[str, int, int]]) -> None:
    global _reports
    _reports = reports
    end_with_parent()


def _do(name: str, action: Callable[..., None], folder: Path, arguments: list[object]) -> None:
    import cv2
    import torch

    # One thread each is the fastest use of the cores, and keeps results apart from their number.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    reported = 0.0

    def advance(done: int, total: int) -> None:
        nonlocal reported
        if done < total and time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            _reports.put((name, done, total))

    folder.mkdir(exist_ok=True)
    action(folder, advance, *arguments)
    (folder / DONE).touch()
