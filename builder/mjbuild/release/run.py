"""A whole release."""

import json
from pathlib import Path
from typing import Any

from mjbuild.export.folder import check_replaceable, copy_models, set_measures
from mjbuild.release.measures import added_up
from mjbuild.release.networks import MODELS, TRIAL, Data
from mjbuild.release.plan import load_plan
from mjbuild.release.runner import Progress, run_stages
from mjbuild.release.stages import measure_stages, network_stages, reader_stages
from mjmodels.data.folders import load_photos
from mjmodels.files import content_key


def release(
    file: Path, data: Path, work: Path, out: Path, workers: int, progress: Progress
) -> dict[str, Any]:
    """Returns what was measured, which the folder keeps in `measures-*.json`."""
    plan, known = load_plan(file), known_data(data)
    check_replaceable(out)
    stages = network_stages(plan, file, known)
    stages += reader_stages(plan, known, stages[-1])
    finished = stages[-1]
    scenes, measures = measure_stages(plan, known, finished)
    stages += [*scenes, *(stage for parts in measures.values() for stage in parts)]
    run_stages(stages, work, workers, progress)

    trials = {s.name: work / s.folder_name / TRIAL for s in stages if s.name.endswith("-trial")}
    measured = {
        "trials": {name: json.loads(trial.read_bytes()) for name, trial in trials.items()},
        "suites": {
            name: added_up([work / stage.folder_name for stage in parts])
            for name, parts in measures.items()
        },
    }
    copy_models(work / finished.folder_name / MODELS, out)
    set_measures(out, (json.dumps(measured, indent=1) + "\n").encode())
    return measured


def known_data(data: Path) -> Data:
    labels = [
        repr((photo.path.name, photo.tile_set, photo.tiles)).encode() + photo.views.tobytes()
        for photo in load_photos([data])
    ]
    art = [file.read_bytes() for file in sorted(data.glob("art/*/*.png"))]
    return Data(content_key([*labels, *art]), data.resolve())
