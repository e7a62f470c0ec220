"""Finds the labelled photos in the folders that `--data` names."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mjmodels.data import coco, yolo
from mjmodels.data.names import MAPPING, read_mapping
from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError

# The folders of a divided set, as Roboflow names them.
TRAIN, VALID, TEST = "train", "valid", "test"
EXPECTED = f"COCO or YOLO labels, neither itself nor in {TRAIN}/, {VALID}/ or photos/{TRAIN}/"


def load_photos(folders: Iterable[Path], classes: Path | None = None) -> list[Photo]:
    """The photos to train and validate on. A divided set's test photos are left out.

    Each folder is a COCO or YOLO set, or a data folder whose `photos/train` is one. `classes` is a
    file that maps the sets' names to ours.
    """
    photos: list[Photo] = []
    for folder in folders:
        own = _read(folder, classes) or _read(folder / "photos" / TRAIN, classes)
        parts = {} if own else {part: _read(folder / part, classes) for part in (TRAIN, VALID)}
        divided = all(parts.values())
        own += [replace(p, part=part * divided) for part, found in parts.items() for p in found]
        if not own:
            raise RefusedError(f"{folder} holds no {EXPECTED}")
        photos += own
    if not photos:
        raise RefusedError("no labelled photos: give --data, or set MJBUILD_DATA")
    return photos


def load_test_photos(folder: Path, classes: Path | None = None) -> tuple[Path, list[Photo]]:
    """The photos to measure on, and where they are: a divided set's that training sees least."""
    for place in (folder, *(folder / part for part in (TEST, VALID, TRAIN))):
        if photos := _read(place, classes):
            return place, photos
    raise RefusedError(f"{folder} holds no hands.jsonl, and no COCO or YOLO labels")


def _read(folder: Path, classes: Path | None) -> list[Photo]:
    """Empty if the folder has no labels of either format."""
    coco_files = [folder / name for name in coco.FILE_NAMES if (folder / name).is_file()]
    if not coco_files and not all((folder / name).is_dir() for name in ("images", "labels")):
        return []
    real = folder.resolve()
    root = real.parent if real.name in (TRAIN, VALID, TEST) else real
    files = [root / MAPPING] * (root / MAPPING).is_file() + ([classes] if classes else [])
    mapping = {name: tile for file in files for name, tile in read_mapping(file).items()}
    if coco_files:
        return coco.read_coco(coco_files[0], root.name, mapping)
    class_list = (real if (real / yolo.CLASS_LIST).is_file() else root) / yolo.CLASS_LIST
    if not class_list.is_file():
        raise RefusedError(f"{folder} has YOLO labels, but {class_list} is missing")
    return yolo.read_yolo(folder, class_list, root.name, mapping)
