"""Reads YOLO folders: `images/`, `labels/` with a row for each box, and the classes' data.yaml."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import yaml
from PIL import ExifTags, Image

from mjmodels.arrays import Floats
from mjmodels.data.names import IGNORE, our_names
from mjmodels.data.photos import Photo, real_photo
from mjmodels.errors import RefusedError

CLASS_LIST = "data.yaml"
PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".bmp")
# Coordinates are shares of the picture. Boxes overhang a little; pixels would be far beyond this.
LARGEST_SHARE = 1.5


def read_yolo(
    folder: Path, class_list: Path, tile_set: str, mapping: Mapping[str, str]
) -> list[Photo]:
    theirs = _class_names(class_list)
    images = sorted(p for p in (folder / "images").glob("[!.]*") if p.suffix.lower() in PICTURES)
    rows = {image: _rows(folder / "labels" / f"{image.stem}.txt", theirs) for image in images}
    used = {name for boxes in rows.values() for name, _ in boxes}
    ours = our_names(theirs.values(), used, mapping, class_list)
    photos = []
    for image, boxes in rows.items():
        kept = [(ours[name], view) for name, view in boxes if ours[name] != IGNORE]
        views = np.array([view for _, view in kept]).reshape(-1, 3, 2) * _upright_size(image)
        photos.append(real_photo(image, tile_set, [tile for tile, _ in kept], views))
    return photos


def _class_names(file: Path) -> dict[int, str]:
    try:
        # This loader builds only strings, lists and tables: a class named `no` or `01` stays so.
        names = yaml.load(file.read_bytes(), yaml.BaseLoader)["names"]
        pairs = enumerate(names) if isinstance(names, list) else names.items()
        return {int(number): name.strip() for number, name in pairs}
    except (OSError, yaml.YAMLError) as error:
        raise RefusedError(f"cannot read {file}: {' '.join(str(error).split())}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RefusedError(f"{file} needs the classes, as in names: ['1m', '2m']") from error


def _rows(file: Path, names: Mapping[int, str]) -> list[tuple[str, Floats]]:
    """Each box's class, and its view in shares of the picture. No file means no tiles."""
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines() if file.exists() else []
    except (OSError, ValueError) as error:
        raise RefusedError(f"cannot read {file}: {error}") from error
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            rows += [_row(line, names)] if line.strip() else []
        except ValueError as error:
            raise RefusedError(f"{file} line {number}: {error}") from error
    return [(name, view) for name, view in rows if view[2] > 0 and view[5] > 0]


def _row(line: str, names: Mapping[int, str]) -> tuple[str, Floats]:
    index, *numbers = map(float, line.split())
    if not index.is_integer() or int(index) not in names:
        raise ValueError(f"{CLASS_LIST} has no class {index:g}")
    if len(numbers) < 4 or len(numbers) % 2:
        raise ValueError("a row is a class and then a centre and size, or a polygon's corners")
    points = np.reshape(numbers, (-1, 2))
    if not (np.abs(points) <= LARGEST_SHARE).all():
        raise ValueError("coordinates must be shares of the picture, from 0 to 1")
    low, high = points.min(0), points.max(0)
    centre, (width, height) = points if len(points) == 2 else ((low + high) / 2, high - low)
    return names[int(index)], np.array([*centre, width / 2, 0, 0, height / 2])


def _upright_size(image: Path) -> tuple[int, int]:
    try:
        with Image.open(image) as picture:
            on_its_side = picture.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
            return (picture.height, picture.width) if on_its_side else picture.size
    except (OSError, Image.DecompressionBombError) as error:
        raise RefusedError(f"{image} is not a picture that can be read") from error
