"""Cuts the faces out of the photos, so that scenes can be drawn with them."""

from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from mjmodels.adapt import appearance
from mjmodels.arrays import Pixels
from mjmodels.classes import KINDS
from mjmodels.data.photos import Photo
from mjmodels.data.sampling import Pyramid, read_rgb
from mjmodels.scenes.faces import FACE_SIZE, MOST_COPIES, FaceSet, ink_on_white

NAME = "own"
# Of 255: a photo is made as bright as if the lightest part of its faces had this value.
LIGHTEST = 225
MOST_GAIN = 3
# Artwork reaches the edges of its picture, and a photographed face has a margin.
ART_MARGIN = (16, 12)


def own_set(photos: Sequence[Photo], stand_in: FaceSet) -> FaceSet:
    """Kinds that no photo shows get the faces of `stand_in`, in this set's light and dark."""
    crops: dict[str, list[Pixels]] = defaultdict(list)
    thumbnails = []
    for photo in photos:
        pyramid = Pyramid(read_rgb(photo.path))
        small = appearance.thumbnails(pyramid, photo.views)
        gain = min(LIGHTEST / max(float(np.percentile(small.max(3), 99)), 1), MOST_GAIN)
        thumbnails.append(small * gain)
        for tile, view in zip(photo.tiles, photo.views, strict=True):
            if len(crops[tile]) < MOST_COPIES:
                crops[tile].append(
                    cv2.convertScaleAbs(pyramid.sample(view, *FACE_SIZE), alpha=gain)
                )
    every = np.concatenate(thumbnails)
    pale = appearance.has_pale_ink(every)
    faces = {
        tile: [ink_on_white(255 - crop if pale else crop) for crop in copies]
        for tile, copies in crops.items()
    }
    down, across = ART_MARGIN
    for kind in (kind for kind in KINDS if kind not in faces):
        art = np.pad(stand_in.faces[kind][0], [(down,), (across,), (0,)], constant_values=255)
        art = cv2.resize(art, FACE_SIZE, interpolation=cv2.INTER_AREA)
        faces[kind] = [255 - appearance.negative(art) if pale else art]
    red, green, blue = (np.median(appearance.bodies(every), 0) / LIGHTEST).tolist()
    return FaceSet(NAME, faces, photographed=True, body=(red, green, blue), pale_ink=pale)
