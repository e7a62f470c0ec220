"""A whole release."""

from pathlib import Path

from mjbuild.release.networks import Data
from mjbuild.release.plan import load_plan
from mjbuild.release.runner import Progress, run_stages
from mjbuild.release.stages import network_stages
from mjmodels.data.folders import load_photos
from mjmodels.files import content_key


def release(
    file: Path, data: Path, work: Path, out: Path, workers: int, progress: Progress
) -> None:
    plan = load_plan(file)
    run_stages(network_stages(plan, file, _known(data)), work, workers, progress)


def _known(data: Path) -> Data:
    labels = [
        repr((photo.path.name, photo.tile_set, photo.tiles)).encode() + photo.views.tobytes()
        for photo in load_photos([data])
    ]
    art = [file.read_bytes() for file in sorted(data.glob("art/*/*.png"))]
    return Data(content_key([*labels, *art]), data.resolve())
