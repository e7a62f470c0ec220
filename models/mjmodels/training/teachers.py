"""Teachers are finished runs. A student records their hashes, so that a change is noticed."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from torch import nn

from mjmodels.errors import RefusedError
from mjmodels.inputs import input_entry
from mjmodels.nets.build import for_export
from mjmodels.recipe import Recipe
from mjmodels.runs import WEIGHTS, load_run

RECORD = "teachers.json"


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def require_same_view(student: Recipe, other: Recipe, name: object) -> None:
    """Peers and teachers are shown the very batch that the student is shown."""
    if (other.role, input_entry(other)) != (student.role, input_entry(student)):
        raise RefusedError(
            f"{name} cannot be shown the crops of {student.name}: "
            "both need the same role, size, channels and margin"
        )


def load_teacher(student: Recipe, run: Path) -> nn.Module:
    recipe, network = load_run(run)
    require_same_view(student, recipe, run)
    return for_export(network).requires_grad_(False)


def record_teachers(student: Path, hashes: Mapping[Path, str]) -> None:
    # Relative paths let a folder of runs be moved as a whole.
    entries = [
        {
            "run": Path(os.path.relpath(run.resolve(), student.resolve())).as_posix(),
            "sha256": digest,
        }
        for run, digest in hashes.items()
    ]
    partial = student / f"{RECORD}.partial"
    partial.write_text(json.dumps({"version": 1, "teachers": entries}, indent=1))
    partial.replace(student / RECORD)


def check_teachers(student: Path) -> None:
    """Refuses a student one of whose teachers now has other weights than it learnt from."""
    if not (student / RECORD).is_file():
        return
    for entry in json.loads((student / RECORD).read_bytes())["teachers"]:
        weights = (student / entry["run"] / WEIGHTS).resolve()
        if weights.is_file() and sha256(weights) != entry["sha256"]:
            raise RefusedError(
                f"the teacher {weights.parent} has changed since {student} learnt from it: "
                "put the teacher back, or train the student afresh"
            )
