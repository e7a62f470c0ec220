"""The classifiers alone, on the labelled boxes."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from PIL import Image

from mjmodels.arrays import Floats
from mjmodels.classes import FIVES, RED_FIVES, plain
from mjmodels.evaluation.conditions import CONDITIONS
from mjmodels.evaluation.labels import Box, Label, Reader
from mjmodels.evaluation.results import Result
from mjmodels.evaluation.stress import with_gains
from mjmodels.evaluation.warps import frame, warp
from mjmodels.pictures import open_picture

LIGHTS = {"as taken": (1, 1, 1), "warm light": (1.3, 1, 0.55), "very warm light": (1.5, 1.08, 0.45)}


def measure_crops(reader: Reader, labels: Iterable[Label], advance: Callable[[], None]) -> Result:
    result, by_kind = Result("crops"), Result("kinds")
    for label in labels:
        picture = open_picture(label.path)
        for name, condition in CONDITIONS.items():
            for box, read, crop in _classified(reader, "tile", picture, label.boxes, condition):
                right = read == plain(box.tile)
                result.count(name, right)
                by_kind.count(plain(box.tile), right)
                if not right:
                    result.fail(
                        f"{label.path.name}, {name}", "kind", f"read {read}, not {box.tile}", crop
                    )
        fives = [box for box in label.boxes if box.tile in (*FIVES, *RED_FIVES)]
        for name, gains in LIGHTS.items():
            lit = with_gains(picture, *gains)
            for box, read, crop in _classified(reader, "red", lit, fives, np.eye(3)):
                wrong = (read == "red") != (box.tile in RED_FIVES)
                result.count(f"red-five errors, {name}", wrong)
                if wrong:
                    result.fail(
                        f"{label.path.name}, {name}", "red", f"read {box.tile} as {read}", crop
                    )
        advance()
    if by_kind.counts:
        conditions = {name: result.counts[name] for name in CONDITIONS}
        for what, counts in (("condition", conditions), ("kind", by_kind.counts)):
            name, worst = min(counts.items(), key=lambda item: item[1][0] / item[1][1])
            result.counts[f"worst {what} ({name})"] = worst
    return result


def _classified(
    reader: Reader, model: str, picture: Image.Image, boxes: Sequence[Box], condition: Floats
) -> list[tuple[Box, str, Image.Image]]:
    """The crops go to the reader side by side, at twice the size, which it halves."""
    if not boxes:
        return []
    entry = reader.manifest.models[model]
    half = entry.input["size"]
    strip, crops = Image.new("RGB", (2 * half * len(boxes), 2 * half)), []
    for index, box in enumerate(boxes):
        to_box = condition @ np.linalg.inv(frame(half, half, half, half))
        to_picture = frame(*box.centre, box.width / 2, box.height / 2) @ to_box
        crops.append(warp(picture, to_picture, (2 * half, 2 * half)))
        strip.paste(crops[-1], (2 * half * index, 0))
    views = [((2 * index + 1) * half, half, half, 0, 0, half) for index in range(len(boxes))]
    names = [entry.classes[best] for best in reader.classify(model, strip, views).argmax(1)]
    return list(zip(boxes, names, crops, strict=True))
