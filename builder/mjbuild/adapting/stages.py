"""From fitted photos to a models folder that has been measured against the one it came from."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from mjbuild.adapting.workers import Job, tune_all
from mjbuild.export.folder import install
from mjbuild.node.tile_art import app_tile_art
from mjbuild.reading.reader import open_reader
from mjmodels import manifest
from mjmodels.adapt.comparison import HELD, OTHER, OWN
from mjmodels.adapt.own_set import own_set
from mjmodels.adapt.tuning import PLANS, Lesson
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import Photo
from mjmodels.evaluation.boxes import measure_boxes
from mjmodels.evaluation.hands import measure_hands
from mjmodels.evaluation.labels import Label, read_labels
from mjmodels.evaluation.results import Result
from mjmodels.recipe import load_recipe
from mjmodels.scenes import render
from mjmodels.scenes.faces import FaceSet, art_set
from mjmodels.scenes.sources import Sources

OWN_SCENES, REHEARSAL_SCENES, TEST_SCENES = 500, 240, 50
# Enough that some scene has a five, for the red-five network.
FEWEST_SCENES = 8
SCENE_SIDE = 960

# Moves a progress bar by one, or to `completed=`.
Advance = Callable[..., None]


@dataclass(frozen=True)
class Setting:
    models: Path
    scratch: Path
    # Scales the numbers of scenes and of steps.
    effort: float
    seed: int
    # Shows a progress bar, given its title and its total.
    progress: Callable[[str, int], AbstractContextManager[Advance]]


def adapt_models(
    learnt: Sequence[Photo], held: Sequence[Photo], setting: Setting, out: Path
) -> tuple[dict[str, Result], dict[str, Result]]:
    """Writes models into the empty folder `out`. Returns the results before and after."""
    app = art_set(app_tile_art())
    own = own_set(learnt, app)
    own_scenes = load_photos([_scenes(own, "mixed", OWN_SCENES, setting)])
    rehearsal = load_photos([_scenes(app, "mixed", REHEARSAL_SCENES, setting)])
    tests = {
        subject: read_labels(_scenes(faces, "melds", TEST_SCENES, setting))
        for subject, faces in ((OWN, own), (OTHER, app))
    }
    released = manifest.load(setting.models)
    lesson = Lesson([*learnt, *own_scenes], rehearsal, own.pale_ink)
    jobs = [_job(role, entry, lesson, setting) for role, entry in released.models.items()]
    with setting.progress("Training", sum(job.plan.steps for job in jobs)) as update:
        members = tune_all(jobs, lambda steps: update(completed=steps))
    install(out, {}, released.models, members)
    return _measure(setting, out, held, tests)


def _scenes(faces: FaceSet, kind: str, usual: int, setting: Setting) -> Path:
    count = max(round(usual * setting.effort), FEWEST_SCENES)
    out = setting.scratch / f"{'own' if faces.body else 'rehearsal'}-{kind}"
    job = render.Job(out, Sources([faces]), kind, 2 * setting.seed + bool(faces.body), SCENE_SIDE)
    with setting.progress("Drawing scenes", count) as advance:
        render.render(job, count, min(os.cpu_count() or 1, count // 4), advance)
    return out


def _job(role: str, entry: manifest.Entry, lesson: Lesson, setting: Setting) -> Job:
    members = []
    for member in entry.members:
        file = setting.models / member.recipe_file.file if member.recipe_file else member.recipe
        recipe = replace(load_recipe(file), name=member.recipe)
        members.append((recipe, setting.models / member.weights.file))
    steps = max(round(PLANS[role].steps * setting.effort), 1)
    return Job(members, lesson, replace(PLANS[role], steps=steps), setting.seed)


def _measure(
    setting: Setting, new: Path, held: Sequence[Photo], tests: dict[str, list[Label]]
) -> tuple[dict[str, Result], dict[str, Result]]:
    total = 2 * (len(held) + sum(map(len, tests.values())))
    with setting.progress("Measuring", total) as advance, ThreadPoolExecutor() as pool:

        def measure(models: Path) -> dict[str, Result]:
            with open_reader(models) as reader:
                results = {HELD: measure_boxes(reader, held, advance)} if held else {}
                return results | {
                    subject: measure_hands(reader, labels, advance)
                    for subject, labels in tests.items()
                }

        before, after = pool.map(measure, (setting.models, new))
    return before, after
