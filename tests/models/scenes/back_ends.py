"""Measures what each set of rendered scenes adds to the real photos, on tiles held aside.

    python -m tests.models.scenes.back_ends runs/back-ends TEST_SCENES SCENES...

It needs MJBUILD_DATA. Each of SCENES gets runs of its own, paired by seed with runs on the photos
alone. That is slow, so pytest does not run it.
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
from mjmodels.training.dataset import Dataset
from mjmodels.training.loop import train_side_by_side
from mjmodels.training.tasks import FixedSample

SEEDS = 3
SCHEDULES = {
    "detector": {"steps": 3000, "batch": 16, "bank": 8000, "checkpoints": 1},
    "tile": {"steps": 5000, "batch": 64, "bank": 60_000, "checkpoints": 1},
}
CPU = torch.device("cpu")


def accuracies(recipe, photos, samples, out):
    """As [seed, sample]. With one checkpoint, nothing is selected on the sets that measure."""
    dataset, rows = Dataset(recipe, photos, CPU), []
    for seed in range(SEEDS):
        cohort = Cohort([Student(recipe, out / str(seed))], Method(), seed, dataset)
        train_side_by_side([cohort], seed, lambda step, state: None)
        network = cohort.networks[0].eval()
        rows.append([100 * sample.measure(network).accuracy for sample in samples])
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
        samples = [FixedSample(recipe, photos, CPU) for photos in held_aside]
        alone = accuracies(recipe, real, samples, out / name / "photos")
        show(f"{name}, photos alone", alone)
        for folder in folders:
            both = accuracies(
                recipe, real + load_photos([folder]), samples, out / name / folder.name
            )
            show(f"{name}, gain from {folder.name}", both - alone)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
