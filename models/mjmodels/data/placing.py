"""Holds a COCO file's boxes to the photo that is really there."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np

from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError
from mjmodels.pictures import upright_size

# In pixels: how far rounding moves a side when a photo is scaled.
ROUNDING = 1.5


def find_photo(name: str, folders: Sequence[Path], source: Path) -> Path:
    """Tools write names with backslashes, and with folders of the machine that they ran on."""
    path = PurePosixPath(name.replace("\\", "/"))
    tails = (PurePosixPath(*path.parts[start:]) for start in range(len(path.parts)))
    for place in (folder / tail for tail in tails for folder in folders):
        if place.is_file():
            return place
    raise RefusedError(f"{source} lists the photo {name}, which is not in {folders[0]}")


def scaled_to_file(photo: Photo, labelled: Sequence[float] | None, source: Path) -> Photo:
    """`labelled` is the photo's size when it was labelled, if the labels say."""
    size = np.array(upright_size(photo.path))
    now = f"{photo.path.name} is {size[0]}×{size[1]}"
    if labelled and tuple(labelled) != tuple(size):
        scale = size / labelled
        if np.ptp(scale) * min(labelled) > ROUNDING * max(1, *scale):
            then = f"{labelled[0]:g}×{labelled[1]:g}"
            raise RefusedError(
                f"{source}: {now} when upright, but was labelled at {then}."
                " It was turned, cropped or stretched: use the photo as it was, or, if its boxes"
                " do fit, correct its width and height in this file"
            )
        photo = replace(photo, views=(photo.views * np.tile(scale, 3)).astype(np.float32))
    centres, halves = photo.views[:, :2], photo.views[:, [2, 5]]
    if ((centres - halves >= size) | (centres + halves <= 0)).any():
        raise RefusedError(f"{source}: {now}, and has a box outside that. Was it shrunk or turned?")
    if len(centres) and (centres + halves).max() <= ROUNDING:
        raise RefusedError(
            f"{source}: the boxes of {photo.path.name} must be in pixels, not shares"
        )
    return photo
