"""Which faces the scenes are made of."""

from collections.abc import Sequence
from pathlib import Path

from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split
from mjmodels.errors import RefusedError
from mjmodels.recipe import Training
from mjmodels.scenes.faces import FaceSet, art_set, photographed_sets

# It shares no ancestor with any other set, so it is kept for measuring.
HELD_ASIDE_ART = "martinpersson"
APP_ART = "app"


def face_sets(
    data: Path | None,
    names: Sequence[str],
    app_art: Path | None,
    held_aside: tuple[str, ...] = Training.held_aside,
) -> list[FaceSet]:
    """The named sets (folders, or sets in the data folder), or else all that may be trained on.

    A set that is listed twice is drawn twice as often. `held_aside` has prefixes of the names of
    sets that may not be trained on.
    """
    art = {folder.name: folder for folder in sorted(data.glob("art/*"))} if data else {}
    if app_art:
        art[APP_ART] = app_art
    if names:
        unknown = [name for name in names if name not in art and not Path(name).is_dir()]
        if unknown:
            raise RefusedError(f"no art {unknown[0]}: give a folder, or one of {', '.join(art)}")
        return [art_set(art.get(name, Path(name))) for name in names]
    sets = [
        art_set(folder)
        for name, folder in art.items()
        if not name.startswith((HELD_ASIDE_ART, *held_aside))
    ]
    if data:
        training, _ = split(load_photos([data]), held_aside)
        for found in photographed_sets(training):
            sets += [found] * (4 if "parlour" in found.name else 2 if "-jp" in found.name else 1)
    return sets
