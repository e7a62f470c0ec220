"""Teachers are finished networks. A student records their hashes, so that a change is noticed."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

from mjmodels.errors import RefusedError
from mjmodels.files import file_hash, write_atomically
from mjmodels.inputs import input_entry
from mjmodels.nets.build import for_export
from mjmodels.recipe import Recipe
from mjmodels.runs import WEIGHTS, load_network, trained_networks

RECORD = "teachers.json"


@dataclass(frozen=True)
class Teacher:
    weights: Path
    sha256: str
    network: nn.Module


def require_same_view(student: Recipe, other: Recipe, name: object) -> None:
    """Peers and teachers are shown the very batch that the student is shown."""
    if (other.role, input_entry(other)) != (student.role, input_entry(student)):
        raise RefusedError(
            f"{name} cannot be shown the crops of {student.name}: "
            "both need the same role, size, channels and margin"
        )


def load_teachers(student: Recipe, folder: Path, device: torch.device) -> list[Teacher]:
    """A run's network, or a models folder's members for the student's role."""
    teachers = []
    for recipe, weights in trained_networks(folder, student.role):
        require_same_view(student, recipe, folder)
        network = for_export(load_network(recipe, weights)).requires_grad_(False).to(device)
        teachers.append(Teacher(weights, file_hash(weights), network))
    return teachers


def record_teachers(student: Path, teachers: Sequence[Teacher]) -> None:
    # Relative paths let a folder of runs be moved as a whole.
    entries = [
        {
            "run": Path(os.path.relpath(t.weights.parent.resolve(), student.resolve())).as_posix(),
            "file": t.weights.name,
            "sha256": t.sha256,
        }
        for t in teachers
    ]
    text = json.dumps({"version": 1, "teachers": entries}, indent=1)
    write_atomically(student / RECORD, text.encode())


def check_teachers(student: Path) -> None:
    """Refuses a student one of whose teachers now has other weights than it learnt from."""
    if not (student / RECORD).is_file():
        return
    for entry in json.loads((student / RECORD).read_bytes())["teachers"]:
        weights = (student / entry["run"] / entry.get("file", WEIGHTS)).resolve()
        if weights.is_file() and file_hash(weights) != entry["sha256"]:
            raise RefusedError(
                f"the teacher {weights.parent} has changed since {student} learnt from it: "
                "put the teacher back, or train the student afresh"
            )
