"""Reads COCO files: the public photos', what `mjbuild render` writes, and Roboflow's exports."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from mjmodels.classes import BACK, KINDS, OTHER, RED_FIVES, UNNAMED
from mjmodels.data.names import IGNORE, our_names
from mjmodels.data.photos import Photo, view_of_box, views_of_corners
from mjmodels.errors import RefusedError

ANNOTATIONS = "annotations.json"
FILE_NAMES = (ANNOTATIONS, "_annotations.coco.json")
CATEGORIES = (*KINDS, *RED_FIVES, OTHER, BACK, UNNAMED)


def read_coco(file: Path, tile_set: str, mapping: Mapping[str, str]) -> list[Photo]:
    """`tile_set` is for the images that name none."""
    try:
        document = json.loads(file.read_bytes())
        theirs = {category["id"]: str(category["name"]) for category in document["categories"]}
        # Roboflow lists a category that stands for the whole set and has no boxes.
        used = {theirs[box["category_id"]] for box in document["annotations"]}
        ours = our_names(theirs.values(), used, mapping, file)
        names = {number: ours.get(name, IGNORE) for number, name in theirs.items()}
        boxes = defaultdict(list)
        for box in document["annotations"]:
            # A slip of the mouse leaves a box with no area.
            if names[box["category_id"]] != IGNORE and (
                "corners" in box or min(_bbox(box)[2:]) > 0
            ):
                boxes[box["image_id"]].append(box)
        return [_photo(file.parent, tile_set, i, boxes[i["id"]], names) for i in document["images"]]
    except OSError as error:
        raise RefusedError(f"cannot read {file}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RefusedError(f"{file} is not a COCO file: {error!r}") from error


def _bbox(box: dict[str, Any]) -> list[float]:
    numbers = [float(number) for number in box["bbox"]]
    if len(numbers) != 4 or not np.isfinite(numbers).all():
        raise ValueError(f"{box['bbox']} is not a box")
    return numbers


def _photo(
    folder: Path,
    tile_set: str,
    image: dict[str, Any],
    boxes: list[dict[str, Any]],
    names: dict[int, str],
) -> Photo:
    rendered = "renderer" in image
    if rendered:
        views = views_of_corners(np.array([box["corners"] for box in boxes]).reshape(-1, 4, 2))
    else:
        views = np.array([view_of_box(_bbox(box)) for box in boxes]).reshape(-1, 6)
    return Photo(
        path=folder / image["file_name"],
        tile_set=image.get("tile_set", tile_set),
        japanese=image.get("style") == "japanese",
        exhaustive=image.get("exhaustive", True),
        tiles=tuple(names[box["category_id"]] for box in boxes),
        views=views.astype(np.float32),
        rendered=rendered,
        hidden=np.array([box.get("hidden", 0) for box in boxes], np.float32),
        crowded=np.array([box.get("crowded", False) for box in boxes], bool),
        decoys=np.array(image.get("decoys", []), np.float32).reshape(-1, 6),
    )
