"""Reads COCO files, as `mjbuild render` and the labelling tools write them."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mjmodels.classes import BACK, KINDS, OTHER, RED_FIVES, UNNAMED
from mjmodels.data.names import IGNORE, our_names
from mjmodels.data.photos import Photo, view_of_box, views_of_corners
from mjmodels.data.placing import find_photo, scaled_to_file
from mjmodels.errors import RefusedError

ANNOTATIONS = "annotations.json"
CATEGORIES = (*KINDS, *RED_FIVES, OTHER, BACK, UNNAMED)


def read_coco(
    file: Path, folders: Sequence[Path], tile_set: str, mapping: Mapping[str, str]
) -> list[Photo]:
    """The photos are looked for in `folders`. `tile_set` is for those that name none."""
    try:
        document = json.loads(file.read_bytes())
        _match_ids(document, file)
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
        photos = [
            _photo(file.parent, tile_set, i, boxes[i["id"]], names) for i in document["images"]
        ]
        return _placed(photos, document["images"], folders, file)
    except OSError as error:
        raise RefusedError(f"cannot read {file}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise RefusedError(f"{file} is not a COCO file: {cause}") from error


def _match_ids(document: dict[str, Any], file: Path) -> None:
    """Gives 7, 7.0 and "007" one spelling, and refuses ids that would lose or mix up boxes."""
    for kind, key in (("images", "image_id"), ("categories", "category_id")):
        for entry in document[kind]:
            entry["id"] = _id(entry["id"])
        for box in document["annotations"]:
            box[key] = _id(box[key])
        listed = Counter(entry["id"] for entry in document[kind])
        if twice := [name for name, count in listed.items() if count > 1]:
            raise RefusedError(f"{file}: two {kind} have the id {twice[0]}")
        used = {box[key] for box in document["annotations"]}
        # Photos may have been taken out of the list, if all that remain have their boxes.
        if (unknown := used - listed.keys()) and (kind != "images" or listed.keys() - used):
            raise RefusedError(f"{file}: a box has the {key} {min(unknown)}, which is not listed")


def _id(value: object) -> str:
    text = str(value).strip().removesuffix(".0")
    return str(int(text)) if text.isdecimal() else text


def _placed(
    photos: list[Photo], images: list[dict[str, Any]], folders: Sequence[Path], file: Path
) -> list[Photo]:
    placed: list[Photo] = []
    names: dict[Path, str] = {}
    for photo, image in zip(photos, images, strict=True):
        # We wrote the renders ourselves, and there may be too many to look at each.
        if photo.rendered:
            placed.append(photo)
            continue
        name = image["file_name"]
        path = find_photo(name, folders, file)
        if names.setdefault(path, name) != name:
            raise RefusedError(f"{file}: {path} could be {names[path]} or {name}")
        size = [float(image.get(side) or 0) for side in ("width", "height")]
        placed.append(
            scaled_to_file(replace(photo, path=path), size if min(size) > 0 else None, file)
        )
    return placed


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
    names: dict[str, str],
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
        pale_ink=image.get("pale_ink", False),
        fault=image.get("fault", ""),
        clutter=frozenset(n for n, box in enumerate(boxes) if box.get("role") == "clutter"),
    )
