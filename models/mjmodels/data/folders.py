"""Loads the labelled photos in the folders that `--data` names."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mjmodels.data.layouts import TEST, TRAIN, VALID, Part, find_parts
from mjmodels.data.names import MAPPING, read_mapping
from mjmodels.data.photos import Photo
from mjmodels.errors import RefusedError

EXPECTED = "COCO or YOLO labels in a layout that docs/adapting.md lists"


def load_photos(folders: Iterable[Path], classes: Path | None = None) -> list[Photo]:
    """The photos to train and validate on. A divided set's test photos are left out.

    Each folder is a COCO or YOLO set, or a data folder whose `photos/train` is one. `classes` is a
    file that maps the sets' names to ours.
    """
    photos: list[Photo] = []
    for folder in folders:
        parts = find_parts(folder) or find_parts(folder / "photos" / TRAIN)
        found = [(p.name, photo) for p in parts if p.name != TEST for photo in _read(p, classes)]
        if not found:
            only_test = any(part.name == TEST for part in parts)
            what = "only a test part, which is never trained on" if only_test else f"no {EXPECTED}"
            raise RefusedError(f"{folder} holds {what}")
        divided = len({name == VALID for name, _ in found}) == 2
        photos += [replace(p, part=name or TRAIN) if divided else p for name, p in found]
    if not photos:
        raise RefusedError("no labelled photos: give --data, or set MJBUILD_DATA")
    return photos


def load_test_photos(folder: Path, classes: Path | None = None) -> tuple[Path, list[Photo]]:
    """The photos to measure on, and where they are: a divided set's that training sees least."""
    parts = find_parts(folder)
    for names in ([TEST], [VALID], [TRAIN, ""]):
        chosen = [part for part in parts if part.name in names]
        if photos := [photo for part in chosen for photo in _read(part, classes)]:
            return chosen[0].place if len(chosen) == 1 else folder, photos
    raise RefusedError(f"{folder} holds no hands.jsonl, and no {EXPECTED}")


def _read(part: Part, classes: Path | None) -> list[Photo]:
    own = part.root / MAPPING
    files = filter(None, [own if own.is_file() else None, classes])
    mapping = {name: tile for file in files for name, tile in read_mapping(file).items()}
    return part.read(part.root.name, mapping)
