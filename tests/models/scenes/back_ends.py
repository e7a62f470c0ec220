"""Measures what each set of rendered scenes adds to the real photos, on tiles held aside.

    python -m tests.models.scenes.back_ends runs/back-ends TEST_SCENES SCENES...

It needs MJBUILD_DATA. Each of SCENES gets short runs of its own, paired by seed with runs on the
photos alone. That takes minutes, so pytest does not run it.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split
from mjmodels.recipe import load_recipe
from mjmodels.study.statistics import estimate
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.loop import train_side_by_side
from mjmodels.training.material import Material
from mjmodels.training.tasks import FixedSample

SEEDS = 3
SCHEDULES = {
    "detector": {"steps": 400, "batch": 8, "bank": 3000, "checkpoints": 1},
    "tile-tiny": {"steps": 400, "batch": 48, "bank": 20_000, "checkpoints": 1},
}
CPU = torch.device("cpu")


def accuracies(recipe, photos, exams, out):
    """As [seed, exam]. With one checkpoint, nothing is selected on the sets that measure."""
    material, rows = Material(recipe, photos, CPU), []
    for seed in range(SEEDS):
        cohort = Cohort([Student(recipe, out / str(seed))], Method(), seed, material)
        train_side_by_side([cohort], seed, lambda step, state: None)
        rows.append([100 * exam.measure(cohort.networks[0].eval())[1] for exam in exams])
    return np.array(rows)


def show(name, rows):
    on_photos, on_scenes = (
        f"{e.mean:.1f} ± {e.margin:.1f}" for e in map(estimate, rows.T.tolist())
    )
    print(f"{name}: {on_photos} on photos, {on_scenes} on scenes", flush=True)


def main(out, test_scenes, *folders):
    real = load_photos([Path(os.environ["MJBUILD_DATA"])])
    for name, schedule in SCHEDULES.items():
        recipe = load_recipe(name)
        recipe = replace(recipe, training=replace(recipe.training, **schedule))
        held_aside = split(real, recipe.training.held_aside)[1], load_photos([test_scenes])
        exams = [FixedSample(recipe, photos, CPU) for photos in held_aside]
        alone = accuracies(recipe, real, exams, out / name / "photos")
        show(f"{name}, photos alone", alone)
        for folder in folders:
            both = accuracies(recipe, real + load_photos([folder]), exams, out / name / folder.name)
            show(f"{name}, gain from {folder.name}", both - alone)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
