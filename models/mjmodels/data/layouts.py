"""Where the labelling tools put things. `docs/adapting.md` lists the layouts."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mjmodels.data import coco, yolo
from mjmodels.data.photos import Photo

TRAIN, VALID, TEST = "train", "valid", "test"
# As in val, Validation and train2017.
PART_NAMES = {TRAIN: r"train(ing)?\d*", VALID: r"val(id(ation)?)?\d*", TEST: r"test(ing)?\d*"}
# Ours, Roboflow's and Label Studio's.
COCO_FILES = (coco.ANNOTATIONS, "_annotations.coco.json", "result.json")


@dataclass(frozen=True)
class Part:
    # `TRAIN`, `VALID` or `TEST`, or empty where the set does not say.
    name: str
    place: Path
    # The top of the whole set.
    root: Path
    # Takes a name for the tile set, and the mapping of class names.
    read: Callable[[str, Mapping[str, str]], list[Photo]]


def find_parts(folder: Path) -> list[Part]:
    """The parts of the set in `folder`, or the one part that `folder` is, or none."""
    if not folder.is_dir():
        return []
    if own := _parts_in(folder):
        return own
    real = Path(os.path.realpath(folder))
    if real.parent.name == "images":
        return [replace(part, name="") for part in _parts_in(real.parents[1]) if part.place == real]
    return [
        replace(part, name=name)
        for inner in sorted(folder.iterdir())
        if (name := _part_name(inner.name))
        for part in _parts_in(inner)
    ]


def _part_name(text: str) -> str:
    return next((name for name, form in PART_NAMES.items() if re.fullmatch(form, text, re.I)), "")


def _parts_in(folder: Path) -> list[Part]:
    real = Path(os.path.realpath(folder))
    root = real.parent if _part_name(real.name) else real
    return _coco_parts(folder, root) or _yolo_parts(folder, root)


def _coco_parts(folder: Path, root: Path) -> list[Part]:
    images = folder / "images"
    for file in (folder / name for name in COCO_FILES):
        if file.is_file():
            return [Part("", folder, root, partial(coco.read_coco, file, [folder, images]))]
    parts = []
    # CVAT keeps a subset's photos in images/SUBSET or in images, and COCO itself in SUBSET.
    for file in sorted(folder.glob("annotations/instances_*.json")):
        subset = file.stem.removeprefix("instances_")
        places = [path for path in (images / subset, folder / subset, images) if path.is_dir()]
        read = partial(coco.read_coco, file, [*places, folder])
        parts.append(Part(_part_name(subset), [*places, folder][0], root, read))
    return parts


def _yolo_parts(folder: Path, root: Path) -> list[Part]:
    found: dict[tuple[str, Path], yolo.LabelFiles] = defaultdict(dict)
    for both in sorted(folder.glob("obj_*_data")):
        found[_part_name(both.name.split("_")[1]), both] = yolo.label_files(both, both)
    images, labels = folder / "images", folder / "labels"
    if images.is_dir() and labels.is_dir():
        listed = _listed_parts(folder)
        for photo, label in yolo.label_files(images, labels).items():
            inside = photo.relative_to(images)
            name = _part_name(inside.parts[0])
            place = images / inside.parts[0] if name else folder
            found[name or listed.get(inside.as_posix(), ""), place][photo] = label
    return [
        Part(name, place, root, partial(yolo.read_yolo, files, [folder, root, labels]))
        for (name, place), files in found.items()
        # Ultralytics allows a test part without labels.
        if name != TEST or any(files.values())
    ]


def _listed_parts(folder: Path) -> dict[str, str]:
    """The part of each photo below images/ that a list such as val.txt names."""
    return {
        line.strip().replace("\\", "/").rpartition("images/")[2]: name
        for file in sorted(folder.glob("*.txt"))
        if (name := _part_name(file.stem.removeprefix("autosplit_")))
        for line in yolo.read_lines(file)
    }
