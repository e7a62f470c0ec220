"""Sets of tile faces, from artwork or from photos, as ink on white."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from mjmodels.arrays import Floats, Pixels
from mjmodels.classes import KINDS, OTHER, RED_FIVES
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import Pyramid, read_rgb
from mjmodels.errors import RefusedError
from mjmodels.scenes.blocks import Colour

FACE_SIZE = (96, 128)
MOST_COPIES = 40
# Their boxes take in the top of a standing tile, or lie at any angle.
UNTIDY_SETS = ("leo-jp", "alan-cn-pink", "mjt-jp")


@dataclass(frozen=True)
class FaceSet:
    name: str
    faces: Mapping[str, Sequence[Pixels]]
    # A photographed or generated face brings its own margin and engraving.
    photographed: bool
    # The colour of one particular set's tiles. Without it, each scene draws an ivory of its own.
    body: Colour | None = None
    # The ink is lighter than the body, and `faces` holds the negatives.
    pale_ink: bool = False
    back: Colour | None = None


def art_set(folder: Path) -> FaceSet:
    """Reads `1m.png` … `7z.png`, and red fives and `other-N.png` where there are any."""
    faces = defaultdict(list)
    for file in sorted(folder.glob("*.png")):
        name = file.stem.split("-")[0]
        if name in (*KINDS, *RED_FIVES, OTHER):
            with Image.open(file) as ink:
                white = Image.new("RGBA", ink.size, "white")
                face = Image.alpha_composite(white, ink.convert("RGBA")).convert("RGB")
            faces[name].append(np.asarray(face.resize(FACE_SIZE, Image.Resampling.BOX)))
    missing = [kind for kind in KINDS if kind not in faces]
    if missing:
        raise RefusedError(f"{folder} is not a set of tile faces: it has no {missing[0]}.png")
    return FaceSet(folder.name, dict(faces), photographed=False)


def photographed_sets(photos: Iterable[Photo]) -> list[FaceSet]:
    """A set for each physical tile set that has every kind large and seen head-on."""
    sets: dict[str, dict[str, list[Pixels]]] = defaultdict(lambda: defaultdict(list))
    for photo in photos:
        if photo.rendered or photo.tile_set in UNTIDY_SETS:
            continue
        faces = sets["kim-jp-parlour" if "parlour" in photo.tile_set else photo.tile_set]
        pyramid = None
        for tile, view in zip(photo.tiles, photo.views, strict=True):
            head_on = view[2] >= 18 and 1.22 < view[5] / view[2] < 1.5
            # A stride through the photos, so that the copies come from many lights.
            if head_on and (len(faces[tile]) < MOST_COPIES / 4 or int(view[0]) % 3 == 0):
                pyramid = pyramid or Pyramid(read_rgb(photo.path))
                faces[tile].append(ink_on_white(pyramid.sample(view, *FACE_SIZE)))
                del faces[tile][:-MOST_COPIES]
    found = [FaceSet(n, {k: v for k, v in f.items() if v}, True) for n, f in sorted(sets.items())]
    return [face_set for face_set in found if all(kind in face_set.faces for kind in KINDS)]


def with_margins(face: Pixels, size: float) -> Pixels:
    """Artwork reaches the edges of its picture. This shrinks it to a share of the face."""
    if size == 1:
        return face
    shift = np.array(FACE_SIZE)[:, None] * (1 - size) / 2
    return cv2.warpAffine(
        face, np.hstack([np.eye(2) * size, shift]), FACE_SIZE, borderValue=[255] * 3
    )


def ink_on_white(crop: Pixels) -> Pixels:
    """Divides out the tile's own colour, and fades the rim, where its neighbours show."""
    smooth = cv2.blur(crop, (5, 5))
    # No stroke is this wide, so closing leaves the bare tile with its shadows.
    white = cv2.blur(
        cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((61, 61), np.uint8)), (15, 15)
    )
    white = white * 0.97
    white = np.maximum(white, 1)
    passed: Floats = crop / white
    ink = 1 - passed.clip(max=1)
    across, down = (np.minimum(np.arange(n), np.arange(n)[::-1]) / n for n in FACE_SIZE)
    fade = np.outer(np.clip((down - 0.035) / 0.04, 0, 1), np.clip((across - 0.045) / 0.05, 0, 1))
    return np.asarray(cv2.convertScaleAbs(1 - ink * fade[..., None], alpha=255))
