"""From fitted photos to a models folder that has been measured against the one it came from."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from mjbuild.adapting.workers import Job, tune_all
from mjbuild.export.folder import current_models, install
from mjbuild.node.tile_art import app_tile_art
from mjbuild.reading.reader import open_reader
from mjmodels import manifest
from mjmodels.adapt.comparison import HELD, LEARNT, OTHER, OWN
from mjmodels.adapt.own_set import own_set
from mjmodels.adapt.tuning import SCHEDULES, TuningData
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import Photo
from mjmodels.evaluation.boxes import measure_boxes
from mjmodels.evaluation.hands import measure_hands
from mjmodels.evaluation.labels import Label, read_labels
from mjmodels.evaluation.results import Result
from mjmodels.runs import trained_networks
from mjmodels.scenes import render
from mjmodels.scenes.faces import art_set
from mjmodels.scenes.sources import Sources

OWN_SCENES, REHEARSAL_SCENES, OWN_TESTS, OTHER_TESTS = 500, 400, 50, 100
# The share of the other sets' scenes with a generated design, and of the rest that are restyled.
GENERATED, RESTYLED = 0.7, 0.4
# Enough that some scene has a five, for the red-five network.
FEWEST_SCENES = 12
# Starting a process takes about as long as drawing this many.
SCENES_A_WORKER = 12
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
    # The designs' fonts are installed, so that other sets can be generated.
    designs: bool
    # Shows a progress bar, given its title and its total.
    progress: Callable[[str, int], AbstractContextManager[Advance]]


def adapt_models(
    learnt: Sequence[Photo],
    held: Sequence[Photo],
    roles: Sequence[str],
    setting: Setting,
    out: Path,
) -> tuple[dict[str, Result], dict[str, Result]]:
    """Tunes those `roles` of the models in `out`. Returns the results before and after."""
    app = art_set(app_tile_art())
    faces = own_set(learnt, app)
    own = Sources([faces])
    others = Sources([app], GENERATED, RESTYLED) if setting.designs else Sources([app])
    own_scenes = load_photos([_scenes("own", own, "mixed", OWN_SCENES, setting)])
    rehearsal = load_photos([_scenes("others", others, "mixed", REHEARSAL_SCENES, setting)])
    tests = {
        OWN: read_labels(_scenes("own", own, "wins", OWN_TESTS, setting)),
        OTHER: read_labels(_scenes("others", others, "wins", OTHER_TESTS, setting)),
    }
    entries = manifest.load(setting.models).models
    negates = "pale" in entries["detector"].classes
    data = TuningData([*learnt, *own_scenes], rehearsal, faces.pale_ink, negates)
    jobs = [_job(role, data, setting) for role in roles]
    with setting.progress("Training", sum(job.schedule.steps for job in jobs)) as update:
        members = tune_all(jobs, lambda steps: update(completed=steps))
    install(out, current_models(out), {role: entries[role] for role in roles}, members)
    return _measure(setting, out, {HELD: held, LEARNT: learnt}, tests)


def _scenes(name: str, sources: Sources, kind: str, usual: int, setting: Setting) -> Path:
    count = max(round(usual * setting.effort), FEWEST_SCENES)
    out, seed = setting.scratch / f"{name}-{kind}", 2 * setting.seed + (name == "own")
    with setting.progress("Drawing scenes", count) as advance:
        job = render.Job(out, sources, kind, seed, SCENE_SIDE)
        render.render(job, count, min(os.cpu_count() or 1, count // SCENES_A_WORKER or 1), advance)
    return out


def _job(role: str, data: TuningData, setting: Setting) -> Job:
    steps = max(round(SCHEDULES[role].steps * setting.effort), 1)
    schedule = replace(SCHEDULES[role], steps=steps)
    return Job(trained_networks(setting.models, role), data, schedule, setting.seed)


def _measure(
    setting: Setting, new: Path, photos: dict[str, Sequence[Photo]], tests: dict[str, list[Label]]
) -> tuple[dict[str, Result], dict[str, Result]]:
    total = 2 * sum(map(len, (*photos.values(), *tests.values())))
    with setting.progress("Measuring", total) as advance, ThreadPoolExecutor() as pool:

        def measure(models: Path) -> dict[str, Result]:
            with open_reader(models) as reader:
                real = {
                    s: measure_boxes(reader, some, advance) for s, some in photos.items() if some
                }
                return real | {s: measure_hands(reader, some, advance) for s, some in tests.items()}

        before, after = pool.map(measure, (setting.models, new))
    return before, after
