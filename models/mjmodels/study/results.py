"""The study's folder: `seed-S/VARIANT/` holds a run for each student, and at last a result."""

import json
from hashlib import sha256
from pathlib import Path

from mjmodels.errors import RefusedError
from mjmodels.files import file_hash, write_atomically
from mjmodels.runs import trained_networks
from mjmodels.study.design import Study
from mjmodels.study.metrics import Figures
from mjmodels.training.teachers import check_teachers

RESULT = "result.json"
VERSION = 1


def variant_folder(out: Path, seed: int, name: str) -> Path:
    return out / f"seed-{seed}" / name


def run_folders(study: Study, out: Path, seed: int, name: str) -> list[Path]:
    """Or the one models folder, for a variant that is one."""
    if name in study.folders:
        return [study.folders[name]]
    folder = variant_folder(out, seed, name)
    return [folder / f"student-{member}" for member in range(len(study.recipes[name]))]


def fingerprint(study: Study, name: str) -> str:
    """Changes with all in the study file that decides the variant's results."""
    variant = study.variants[name]
    method = variant.mutual, variant.alpha, variant.reach, bool(variant.average_of)
    source = variant.source and fingerprint(study, variant.source)
    recipes = [recipe.text for recipe in study.recipes[name]]
    if name in study.folders:
        recipes += [
            file_hash(file) for _, file in trained_networks(study.folders[name], variant.role)
        ]
    return sha256(repr((recipes, method, source, study.data)).encode()).hexdigest()[:16]


def write_result(study: Study, out: Path, seed: int, name: str, students: list[Figures]) -> None:
    folder = variant_folder(out, seed, name)
    folder.mkdir(parents=True, exist_ok=True)
    result = {"version": VERSION, "fingerprint": fingerprint(study, name), "students": students}
    write_atomically(folder / RESULT, json.dumps(result, indent=1).encode())


def read_result(study: Study, out: Path, seed: int, name: str) -> list[Figures] | None:
    """The figures of each student, or None where the variant has not finished this seed."""
    for run in run_folders(study, out, seed, name):
        check_teachers(run)
    file = variant_folder(out, seed, name) / RESULT
    if not file.is_file():
        return None
    try:
        result = json.loads(file.read_bytes())
        students: list[Figures] = result["students"]
        same = result["fingerprint"] == fingerprint(study, name)
    except (ValueError, KeyError, TypeError) as error:
        raise RefusedError(f"{file} is damaged: remove it to measure the variant again") from error
    if not same:
        raise RefusedError(f"{file.parent} was made with other settings: choose another --out")
    return students
