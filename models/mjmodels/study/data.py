"""A study's data. The test sets give nothing to training: no photo, and no face for a render."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from mjmodels.data.folders import load_photos
from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError
from mjmodels.scenes.faces import FaceSet
from mjmodels.scenes.render import Job, render
from mjmodels.scenes.sources import Sources, face_sets
from mjmodels.study.design import Study

LONG_SIDE = 960
# Apart from the seeds of scenes for training, so that no test scene repeats one's hand.
TEST_SEED = 9001


@dataclass(frozen=True)
class Folders:
    data: Path
    # Empty where the study asks for no renders.
    scenes: tuple[Path, ...]
    test_scenes: tuple[Path, ...]


def prepare(
    study: Study, data: Path, parent: Path, cores: int, say: Callable[[str], None]
) -> Folders:
    """Renders the scenes that `parent` lacks. Studies with the same data table share them."""
    wanted = study.data
    sets = {photo.tile_set for photo in load_photos([data])}
    for prefix in wanted.test_sets:
        if not any(name.startswith(prefix) for name in sets):
            raise RefusedError(f"{data} has no tile set {prefix}, which the study tests on")
    if not (wanted.test_sets or wanted.test_scenes):
        raise RefusedError("the study has nothing to test on: give test_sets or test_scenes")
    aside = (*study.training.held_aside, *wanted.test_sets, wanted.test_art)

    def scenes(
        count: int, seed: int, designs: float, faces: Callable[[], Sequence[FaceSet]]
    ) -> tuple[Path, ...]:
        if not count:
            return ()
        key = sha256(repr((count, seed, designs, aside, sorted(sets))).encode()).hexdigest()[:8]
        folder, draft = parent / f"scenes-{key}", parent / f"scenes-{key}.partial"
        parent.mkdir(parents=True, exist_ok=True)
        with FileLock(parent / f"scenes-{key}.lock"):
            if not folder.exists():
                say(f"Rendering {count} scenes into {folder}")
                shutil.rmtree(draft, ignore_errors=True)
                job = Job(draft, Sources(faces(), designs, designs), "mixed", seed, LONG_SIDE)
                render(job, count, cores, lambda: None)
                draft.rename(folder)
        return (folder,)

    test = scenes(
        wanted.test_scenes, TEST_SEED, 0, lambda: face_sets(data, [wanted.test_art], None)
    )
    seen = scenes(wanted.scenes, 1, wanted.designs, lambda: face_sets(data, [], None, aside))
    return Folders(data, seen, test)


def load(study: Study, folders: Folders) -> tuple[list[Photo], list[Photo]]:
    """The photos to train and select on, and those to test on."""
    real = load_photos([folders.data])
    seen = [photo for photo in real if not photo.tile_set.startswith(study.data.test_sets)]
    test = [photo for photo in real if photo.tile_set.startswith(study.data.test_sets)]
    seen += [photo for folder in folders.scenes for photo in load_photos([folder])]
    test += [photo for folder in folders.test_scenes for photo in load_photos([folder])]
    return seen, test
