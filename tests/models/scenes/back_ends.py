"""Measures whether Blender's scenes teach more than the compositor's drawings of the same tables.

    python -m tests.models.scenes.back_ends runs/back-ends bpy-env/bin/python

It needs MJBUILD_DATA, and takes hours, so pytest does not run it. A stopped run goes on.
"""

import json
import os
import sys
from pathlib import Path

import numpy as np

from mjbuild.release.networks import SCENES, draw_scenes
from mjbuild.release.plan import Scenes
from mjbuild.release.run import known_data
from mjbuild.release.runner import Stage, run_stages
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split
from mjmodels.recipe import load_recipe
from mjmodels.study.statistics import estimate
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.dataset import Dataset
from mjmodels.training.loop import train_side_by_side
from mjmodels.training.precision import training_device
from mjmodels.training.tasks import FixedSample

PARTS, PART = 30, Scenes(count=50, size=960)
RECIPES, SEEDS = ("detector", "tile"), 3


def train(out, advance, data, parts, name, seed):
    """The last weights are measured, so that nothing is selected on the sets that measure."""
    recipe, real, device = load_recipe(name), load_photos([data.path]), training_device()
    dataset = Dataset(recipe, real + load_photos(part / SCENES for part in parts), device)
    cohort = Cohort([Student(recipe, out / "run")], Method(), seed, dataset)
    train_side_by_side([cohort], seed, lambda step, state: None)
    held_aside = FixedSample(recipe, split(real, recipe.training.held_aside)[1], device)
    loss, accuracy = held_aside.measure(cohort.networks[0].eval())
    (out / "measured.json").write_text(json.dumps([100 * accuracy, loss]))


def show(name, rows):
    right, loss = map(estimate, rows.T.tolist())
    print(f"{name}: {right.mean:.2f} ± {right.margin:.2f}% right, ", end="")
    print(f"loss {loss.mean:.3f} ± {loss.margin:.3f}")


def report(stage, done, total):
    if done == total:
        print(f"{stage}: done", flush=True)


def main(out, python):
    data = known_data(Path(os.environ["MJBUILD_DATA"]))
    scenes = {
        end: [
            Stage(f"{end}-{part}", draw_scenes, (data, PART, "mixed", part, blender))
            for part in range(PARTS)
        ]
        for end, blender in (("compositor", None), ("blender", python))
    }
    runs = {
        (name, end): [
            Stage(f"{name}-{end}-{seed}", train, (data, parts, name, seed)) for seed in range(SEEDS)
        ]
        for name in RECIPES
        for end, parts in scenes.items()
    }
    stages = [stage for group in (*scenes.values(), *runs.values()) for stage in group]
    run_stages(stages, out, os.cpu_count(), report)
    measured = {
        key: np.array(
            [json.loads((out / s.folder_name / "measured.json").read_text()) for s in own]
        )
        for key, own in runs.items()
    }
    for name in RECIPES:
        for end in scenes:
            show(f"{name}, {end}", measured[name, end])
        show(f"{name}, the difference", measured[name, "blender"] - measured[name, "compositor"])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
