"""Reads YOLO labels: a text file for each photo, with a row for each box, and a class list."""

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import yaml

from mjmodels.arrays import Floats
from mjmodels.data.names import IGNORE, our_names
from mjmodels.data.photos import Photo, real_photo
from mjmodels.errors import RefusedError
from mjmodels.pictures import FORMAT_NAMES, SUFFIXES, upright_size

# That of Ultralytics, under its usual name or any other, then Label Studio's, then CVAT's.
CLASS_LISTS = ("data.yaml", "[!.]*.yaml", "[!.]*.yml", "classes.txt", "obj.names")
# Coordinates are shares of the picture. Boxes overhang a little; pixels would be far beyond this.
LARGEST_SHARE = 1.5

# Each photo's label file, if it has one.
LabelFiles = dict[Path, Path | None]


def label_files(images: Path, labels: Path) -> LabelFiles:
    """A photo without a label file has no tiles, so a file that is only misnamed is refused."""
    texts = [p for p in _files(labels) if p.suffix.lower() == ".txt" and p.name != "classes.txt"]
    exact = {path.relative_to(labels): path for path in texts}
    loose = {_loosely(name): path for name, path in exact.items()}

    def label_of(photo: Path) -> Path | None:
        name = photo.relative_to(images)
        usual = name.with_suffix(".txt")
        return exact.get(usual) or loose.get(_loosely(usual)) or loose.get(f"{_loosely(name)}.txt")

    files = [path for path in _files(images) if path.suffix.lower() != ".txt"]
    found = {path: label_of(path) for path in files if path.suffix.lower() in SUFFIXES}
    spare = set(texts) - set(found.values())
    if unread := [path for path in files if spare and label_of(path) in spare]:
        raise RefusedError(f"{unread[0]} has labels, but is not named as a {FORMAT_NAMES} picture")
    if not found:
        raise RefusedError(f"{images} holds no photo: export the set with its images")
    bare = {photo.parent.relative_to(images): photo for photo in found if not found[photo]}
    for text in sorted(spare):
        if photo := bare.get(text.parent.relative_to(labels)):
            raise RefusedError(
                f"{text} has no photo, and {photo} has no label file: give each label file its"
                " photo's name, and remove those whose photo is gone"
            )
    return found


def read_yolo(
    files: LabelFiles, folders: Sequence[Path], tile_set: str, mapping: Mapping[str, str]
) -> list[Photo]:
    """The class list is looked for in `folders`."""
    if not any(files.values()):
        raise RefusedError(f"no photo in {min(files).parent} has a label file of its own name")
    class_list = _class_list(folders)
    theirs = _class_names(class_list)
    rows = {image: _rows(file, theirs) if file else [] for image, file in files.items()}
    used = {name for boxes in rows.values() for name, _ in boxes}
    ours = our_names(theirs.values(), used, mapping, class_list)
    photos = []
    for image, boxes in rows.items():
        kept = [(ours[name], view) for name, view in boxes if ours[name] != IGNORE]
        views = np.array([view for _, view in kept]).reshape(-1, 3, 2) * upright_size(image)
        photos.append(real_photo(image, tile_set, [tile for tile, _ in kept], views))
    return photos


def read_lines(file: Path) -> list[str]:
    try:
        return file.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise RefusedError(f"cannot read {file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise RefusedError(f"{file} is not UTF-8: save it with that encoding") from error


def _files(folder: Path) -> Iterator[Path]:
    """All that are not hidden, in order. Large sets are often put together from links."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _loosely(name: Path) -> str:
    """Windows and macOS take names for the same that differ in case or in how accents are coded."""
    return unicodedata.normalize("NFC", name.as_posix()).lower()


def _class_list(folders: Sequence[Path]) -> Path:
    for pattern in CLASS_LISTS:
        for folder in folders:
            if len(found := sorted(folder.glob(pattern))) == 1:
                return found[0]
    raise RefusedError(f"{folders[0]} has YOLO labels, but no data.yaml, classes.txt or obj.names")


def _class_names(file: Path) -> dict[int, str]:
    if file.suffix not in (".yaml", ".yml"):
        return dict(enumerate(filter(None, map(str.strip, read_lines(file)))))
    try:
        # This loader builds only strings, lists and tables: a class named `no` or `01` stays so.
        document = yaml.load(file.read_bytes(), yaml.BaseLoader)
        if "kpt_shape" in document:
            raise RefusedError(f"{file} is of a set with keypoints: export it with boxes alone")
        names = document["names"]
        pairs = enumerate(names) if isinstance(names, list) else names.items()
        return {int(number): name.strip() for number, name in pairs}
    except (OSError, yaml.YAMLError) as error:
        raise RefusedError(f"cannot read {file}: {' '.join(str(error).split())}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RefusedError(f"{file} needs the classes, as in names: ['1m', '2m']") from error


def _rows(file: Path, names: Mapping[int, str]) -> list[tuple[str, Floats]]:
    """Each box's class, and its view in shares of the picture."""
    rows = []
    for number, line in enumerate(read_lines(file), 1):
        try:
            rows += [_row(line, names)] if line.strip() else []
        except ValueError as error:
            raise RefusedError(f"{file} line {number}: {error}") from error
    return [(name, view) for name, view in rows if view[2] > 0 and view[5] > 0]


def _row(line: str, names: Mapping[int, str]) -> tuple[str, Floats]:
    index, *numbers = map(float, line.split())
    if not index.is_integer() or int(index) not in names:
        raise ValueError(f"the class list has no class {index:g}")
    if len(numbers) < 4 or len(numbers) % 2:
        raise ValueError("a row is a class and then a centre and size, or a polygon's corners")
    points = np.reshape(numbers, (-1, 2))
    if not (np.abs(points) <= LARGEST_SHARE).all():
        raise ValueError("coordinates must be shares of the picture, from 0 to 1")
    low, high = points.min(0), points.max(0)
    centre, (width, height) = points if len(points) == 2 else ((low + high) / 2, high - low)
    return names[int(index)], np.array([*centre, width / 2, 0, 0, height / 2])
