"""Which faces the scenes are made of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Pixels
from mjmodels.classes import KINDS, OTHER, RED_FIVES
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split
from mjmodels.designs import Design, random_design, restyled_design
from mjmodels.errors import RefusedError
from mjmodels.recipe import Training
from mjmodels.scenes.faces import FaceSet, art_set, photographed_sets, with_margins

# It shares no ancestor with any other set, so it is kept for measuring.
HELD_ASIDE_ART = "martinpersson"
APP_ART = "app"
# Of the designs that are drawn to measure with.
HELD_OUT_INDEXED, HELD_OUT_DARK = 1 / 3, 1 / 6


@dataclass(frozen=True)
class Sources:
    sets: Sequence[FaceSet] = ()
    # The share of the scenes that get a design of their own.
    generated: float = 0
    # The share of the others in which a set is given another maker's finish.
    restyled: float = 0
    # Designs are of the fonts and families that training never sees.
    held_out: bool = False

    def pick(self, rng: Random) -> FaceSet:
        if rng.random() < self.generated or not self.sets:
            if not self.held_out:
                return _of_design(random_design(rng))
            indexed, dark = rng.random() < HELD_OUT_INDEXED, rng.random() < HELD_OUT_DARK
            return _of_design(random_design(rng, held_out=True, indexed=indexed, dark=dark))
        chosen = rng.choice(self.sets)
        if rng.random() >= self.restyled:
            return chosen
        size = 1 if chosen.photographed else rng.uniform(0.74, 0.9)
        faces = {t: [with_margins(rng.choice(copies), size)] for t, copies in chosen.faces.items()}
        return _of_design(restyled_design(rng, chosen.name, faces, held_out=self.held_out))


class _Prints(Mapping[str, Sequence[Pixels]]):
    """A design's faces as filters over its body, or over the body's negative if that is dark."""

    TILES = (*KINDS, *RED_FIVES, OTHER)

    def __init__(self, design: Design) -> None:
        self.design = design

    def __getitem__(self, tile: str) -> Sequence[Pixels]:
        face, body = self.design.face(tile).astype(np.float32) / 255, np.array(self.design.body)
        ink, body = (1 - face[..., :3], 1 - body) if self.design.dark else (face[..., :3], body)
        absorbed = face[..., 3:] * np.maximum(1 - ink / np.maximum(body, 0.05, dtype=np.float32), 0)
        return [cv2.convertScaleAbs(1 - absorbed, alpha=255)]

    def __contains__(self, tile: object) -> bool:
        return tile in self.TILES

    def __iter__(self) -> Iterator[str]:
        return iter(self.TILES)

    def __len__(self) -> int:
        return len(self.TILES)


def _of_design(design: Design) -> FaceSet:
    return FaceSet(design.name, _Prints(design), True, design.body, design.dark, design.back)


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
