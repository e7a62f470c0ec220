"""A labelled photo, whichever format its labels came in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.classes import BACK, UNNAMED
from mjmodels.errors import RefusedError


@dataclass(frozen=True)
class Photo:
    path: Path
    tile_set: str
    japanese: bool
    # False where some tiles have no box, so that nothing else in the photo counts as background.
    exhaustive: bool
    tiles: tuple[str, ...]
    # One view (see `mjmodels.data.sampling`) for each tile's face.
    views: Floats
    # True for renders: each view's u is the tile's own width, and backs are labelled too.
    rendered: bool
    # The share of each face that is covered or out of the frame.
    hidden: Floats
    # Whether a finger lies where the tile's neighbour would be.
    crowded: Floats
    # "train" or "valid", where the data set comes divided.
    part: str = ""
    # Views of what a detector took for tiles (`mjbuild mine`).
    decoys: Floats = field(default_factory=lambda: np.zeros((0, 6), np.float32))
    # The ink is lighter than the tiles.
    pale_ink: bool = False
    # What a render was given that hides something: "obstacle", "colourless", or nothing.
    fault: str = ""
    # In a render, the numbers of the tiles that lie around but are not what is being read.
    clutter: frozenset[int] = frozenset()

    @property
    def tile_widths(self) -> Floats:
        """How wide each tile would be, seen head-on."""
        _, _, ux, uy, vx, vy = self.views.T
        return np.asarray(2 * np.sqrt(np.abs(ux * vy - uy * vx) / 1.3))


def real_photo(
    path: Path, tile_set: str, tiles: Sequence[str], views: Floats, exhaustive: bool = True
) -> Photo:
    """A photo of which nothing is known but its tiles and where they are."""
    views = np.asarray(views, np.float32).reshape(-1, 6)
    hidden, crowded = np.zeros(len(tiles), np.float32), np.zeros(len(tiles), bool)
    return Photo(path, tile_set, False, exhaustive, tuple(tiles), views, False, hidden, crowded)


def view_of_box(box: Sequence[float]) -> list[float]:
    x, y, width, height = box
    return [x + width / 2, y + height / 2, width / 2, 0, 0, height / 2]


def views_of_corners(corners: Floats) -> Floats:
    """The parallelograms nearest to quadrilaterals given clockwise from the top left."""
    a, b, c, d = np.moveaxis(corners, -2, 0)
    return np.asarray(np.concatenate([a + b + c + d, b + c - a - d, c + d - a - b], -1) / 4)


def corners_of_views(views: Floats) -> Floats:
    return np.asarray([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]] @ views.reshape(-1, 3, 2))


def with_kinds(photos: Sequence[Photo]) -> list[Photo]:
    """For a classifier: the photos but those whose tiles have no kinds."""
    if all(tile in (UNNAMED, BACK) for photo in photos for tile in photo.tiles):
        raise RefusedError("this data gives no kinds of tiles, so it can train only the detector")
    return [p for p in photos if UNNAMED not in p.tiles or set(p.tiles) - {UNNAMED, BACK}]


def split(photos: Sequence[Photo], held_aside: tuple[str, ...]) -> tuple[list[Photo], list[Photo]]:
    """Training and validation photos. Real ones part by tile set; every 50th render validates.

    A data set that comes divided stays so.
    """
    sets = sorted({photo.tile_set for photo in photos if not photo.rendered})
    aside = {name for name in sets if name.startswith(held_aside)}
    # Someone else's data has none of our sets, and then parts by photo.
    every = {True: 50, False: 0 if aside else 8}
    training: list[Photo] = []
    validation: list[Photo] = []
    for index, photo in enumerate(photos):
        step = every[photo.rendered]
        held = (photo.tile_set in aside and not photo.rendered) or (step and index % step == 1)
        held = photo.part == "valid" if photo.part else held
        (validation if held else training).append(photo)
    return training, validation
