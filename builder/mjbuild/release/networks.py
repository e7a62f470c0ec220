"""The stages that draw scenes, and that train and export the four networks."""

import itertools
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from mjbuild.export.runs import export_runs
from mjbuild.node.tile_art import app_tile_art
from mjbuild.release.plan import METHODS, Scenes
from mjbuild.release.runner import Advance
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import Photo, split
from mjmodels.recipe import Recipe
from mjmodels.runs import WEIGHTS, load_run
from mjmodels.scenes.render import Job, render
from mjmodels.scenes.sources import Sources, face_sets
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.dataset import Dataset
from mjmodels.training.loop import train, train_side_by_side
from mjmodels.training.mining import find_decoys
from mjmodels.training.precision import training_device
from mjmodels.training.tasks import FixedSample

SCENES, DECOYS, TRIAL, RUN, MODELS = "scenes", "decoys.json", "trial.json", "run", "models"


@dataclass(frozen=True)
class Data:
    """The data folder. Stages know it by its content, so it may be moved."""

    digest: str
    path: Path = field(repr=False)


def draw_scenes(
    out: Path,
    advance: Advance,
    data: Data | None,
    scenes: Scenes,
    kind: str,
    seed: int,
    blender: Path | None = None,
) -> None:
    """Without `data`, the designs are the held-out ones."""
    shutil.rmtree(out / SCENES, ignore_errors=True)
    sets = face_sets(data.path, [], app_tile_art()) if data else []
    sources = Sources(sets, scenes.generated, scenes.restyled, held_out=data is None)
    job, drawn = Job(out / SCENES, sources, kind, seed, scenes.size, blender), itertools.count(1)
    render(job, scenes.count, 1, lambda: advance(next(drawn), scenes.count))


def _photos(data: Data, scenes: Sequence[Path], mined: Path | None) -> list[Photo]:
    photos = load_photos([data.path, *(folder / SCENES for folder in scenes)])
    decoys = json.loads((mined / DECOYS).read_bytes()) if mined else []
    for index, views in enumerate(decoys):
        photos[index] = replace(photos[index], decoys=np.array(views, np.float32).reshape(-1, 6))
    return photos


def train_alone(
    out: Path,
    advance: Advance,
    recipe: Recipe,
    data: Data,
    scenes: Sequence[Path],
    mined: Path | None,
    seed: int,
    earlier: Path | None = None,
) -> None:
    photos, start = _photos(data, scenes, mined), earlier and earlier / RUN / WEIGHTS
    train(recipe, photos, out / RUN, seed, start, lambda n, _: advance(n, recipe.training.steps))


def mine_decoys(
    out: Path, advance: Advance, scout: Path, data: Data, scenes: Sequence[Path], most: int
) -> None:
    _, detector = load_run(scout / RUN)
    photos, decoys = _photos(data, scenes, None)[:most], []
    for photo in photos:
        decoys.append(find_decoys(detector, photo).round(1).tolist())
        advance(len(decoys), len(photos))
    (out / DECOYS).write_text(json.dumps(decoys))


def _cohort(
    folder: Path,
    method: str,
    dataset: Dataset,
    teacher: Path | None,
    alpha: float,
    seed: int,
    earlier: Path | None = None,
) -> Cohort:
    distilled, mutual = METHODS[method]
    students = [
        Student(dataset.recipe, folder / name, member, earlier and earlier / name / WEIGHTS)
        for member, name in enumerate([".", "peer-1"][: 1 + mutual])
    ]
    teachers = (teacher / RUN,) if distilled and teacher else ()
    return Cohort(students, Method(teachers=teachers, alpha=alpha), seed, dataset)


def try_methods(
    out: Path,
    advance: Advance,
    recipe: Recipe,
    methods: Sequence[str],
    alpha: float,
    data: Data,
    scenes: Sequence[Path],
    mined: Path | None,
    teacher: Path | None,
    seed: int,
) -> None:
    """Every method's first student starts from the same weights, and sees the same batches."""
    photos, device = _photos(data, scenes, mined), training_device()
    dataset = Dataset(recipe, photos, device)
    cohorts = [_cohort(out / name, name, dataset, teacher, alpha, seed) for name in methods]
    train_side_by_side(cohorts, seed, lambda step, _: advance(step, recipe.training.steps))
    real = [p for p in split(photos, recipe.training.held_aside)[1] if not p.rendered]
    held_aside = FixedSample(recipe, real, device)
    runs = {name: out / name for name in methods} | ({"teacher": teacher / RUN} if teacher else {})
    results = {name: held_aside.measure(load_run(run)[1].to(device)) for name, run in runs.items()}
    winner = min(methods, key=lambda name: results[name].loss)
    figures = {name: result._asdict() for name, result in results.items()}
    (out / TRIAL).write_text(json.dumps({"winner": winner, "results": figures}, indent=1))


def train_winner(
    out: Path,
    advance: Advance,
    recipe: Recipe,
    alpha: float,
    data: Data,
    scenes: Sequence[Path],
    mined: Path | None,
    teacher: Path | None,
    trial: Path,
    seed: int,
) -> None:
    winner = json.loads((trial / TRIAL).read_bytes())["winner"]
    dataset = Dataset(recipe, _photos(data, scenes, mined), training_device())
    cohort = _cohort(out / RUN, winner, dataset, teacher, alpha, seed, trial / winner)
    train_side_by_side([cohort], seed, lambda step, _: advance(step, recipe.training.steps))


def export(
    out: Path,
    advance: Advance,
    trained: Sequence[Path],
    data: Data,
    scenes: Sequence[Path],
    tolerance: float,
) -> None:
    shutil.rmtree(out / MODELS, ignore_errors=True)
    folders, checked = [data.path, *(folder / SCENES for folder in scenes)], itertools.count(1)
    runs = [folder / RUN for folder in trained]
    export_runs(runs, folders, out / MODELS, tolerance, lambda _: advance(next(checked), len(runs)))
