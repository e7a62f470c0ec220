"""Saves a cohort so that it can go on where it stopped, and writes its students' runs."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from mjmodels.errors import RefusedError
from mjmodels.files import write_atomically
from mjmodels.recipe import ClassifierSpec
from mjmodels.runs import WEIGHTS, write_tensors
from mjmodels.training.cohort import Cohort, History
from mjmodels.training.states import load_states, pack_states
from mjmodels.training.teachers import record_teachers

CHECKPOINT = "checkpoint.safetensors"
HISTORY = "history.json"


def selected(history: History) -> dict[str, float]:
    """The checkpoint whose weights a run keeps."""
    return min(history, key=lambda entry: entry["loss"])


def read_history(run: Path) -> History:
    history: History = json.loads((run / HISTORY).read_bytes())
    return history


def snapshot(run: Path, step: float) -> Path:
    """The weights at one checkpoint, which classifiers keep for averaging."""
    return run / f"checkpoint-{step:.0f}.safetensors"


def make_folders(cohort: Cohort) -> None:
    for student in cohort.students:
        try:
            student.out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RefusedError(f"cannot make {student.out}: {error.strerror}") from error


def save(cohort: Cohort) -> None:
    tensors = pack_states(cohort.networks, cohort.optimisers)
    progress = json.dumps({"setting": cohort.setting, "histories": cohort.histories})
    tensors["progress"] = torch.tensor(list(progress.encode()), dtype=torch.uint8)
    write_tensors(cohort.folder / CHECKPOINT, tensors)
    _write_runs(cohort)


def resume(cohort: Cohort) -> None:
    """Takes up the checkpoint in the cohort's folder, if there is one."""
    file = cohort.folder / CHECKPOINT
    if not file.is_file():
        if (cohort.folder / WEIGHTS).exists():
            raise RefusedError(
                f"{cohort.folder} holds weights but no checkpoint: choose another --out"
            )
        return
    try:
        tensors = load_file(file)
    except SafetensorError as error:
        raise RefusedError(f"{file} is damaged: {error}") from error
    progress: dict[str, Any] = json.loads(tensors.pop("progress").numpy().tobytes())
    if progress["setting"] != cohort.setting:
        raise RefusedError(
            f"{cohort.folder} holds a run with other settings or data: choose another --out"
        )
    load_states(tensors, cohort.networks, cohort.optimisers)
    cohort.histories = progress["histories"]
    make_folders(cohort)
    _write_runs(cohort)


def _write_runs(cohort: Cohort) -> None:
    """Brings each run up to the checkpoint. Its history, written last, shows that it is."""
    for student, network, history in zip(
        cohort.students, cohort.networks, cohort.histories, strict=True
    ):
        out, recipe, text = student.out, student.recipe, json.dumps(history, indent=1)
        if (out / HISTORY).is_file() and (out / HISTORY).read_text() == text:
            continue
        write_atomically(out / f"{recipe.name}.toml", recipe.text.encode())
        if cohort.teachers:
            record_teachers(out, cohort.teachers)
        if selected(history) is history[-1]:
            write_tensors(out / WEIGHTS, network.state_dict())
        if isinstance(recipe.network, ClassifierSpec):
            write_tensors(snapshot(out, cohort.steps_done), network.state_dict())
        write_atomically(out / HISTORY, text.encode())
