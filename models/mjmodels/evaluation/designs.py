"""Real photos, changed to look like the sets of other makers."""

from collections.abc import Callable, Iterable
from random import Random

import numpy as np
from PIL import Image, ImageOps

from mjmodels.evaluation.hands import judge_hand
from mjmodels.evaluation.labels import Label, Reader
from mjmodels.evaluation.results import Result
from mjmodels.pictures import open_picture

# The share of a person's box, on each side, that is left alone because it may lie off the face.
RIM = 0.08


def measure_designs(reader: Reader, labels: Iterable[Label], advance: Callable[[], None]) -> Result:
    result = Result("designs")
    for label in labels:
        original = open_picture(label.path)
        changed = {
            "as a negative": ImageOps.invert(original),
            "with light and dark exchanged": _hues_kept(original),
            "with indices": _indexed(original, label),
        }
        for name, picture in changed.items():
            right = judge_hand(
                result, f"{label.path.name}, {name}", label, picture, reader.photo(picture)
            )
            result.count(f"right {name}", right)
        advance()
    return result


def _hues_kept(picture: Image.Image) -> Image.Image:
    pixels = np.asarray(picture, np.int16)
    lightness = pixels.max(2, keepdims=True) + pixels.min(2, keepdims=True)
    return Image.fromarray((pixels + 255 - lightness).astype(np.uint8))


def _indexed(picture: Image.Image, label: Label) -> Image.Image:
    # Imported here because the other suites do without OpenCV.
    from mjmodels.designs import random_index

    index, pixels = random_index(Random(label.path.name), held_out=True), np.array(picture)
    for box in label.boxes:
        top, bottom = (max(round(box.y + box.height * at), 0) for at in (RIM, 1 - RIM))
        left, right = (max(round(box.x + box.width * at), 0) for at in (RIM, 1 - RIM))
        face = np.rot90(pixels[top:bottom, left:right], box.width > box.height)
        if face.size:
            face[:] = index.draw(np.ascontiguousarray(face), box.tile)
    return Image.fromarray(pixels)
