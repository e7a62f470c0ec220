"""Reads photos one at a time, so that memory does not grow with their number."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from mjbuild.reading.reader import open_reader
from mjmodels.errors import RefusedError
from mjmodels.pictures import draw_reading, open_picture

# Marks the pictures that `--draw` wrote, which are the only ones that it may replace.
DRAWN = b"drawn by mjbuild scan"


def scan_photos(
    photos: Iterable[str], models: Path | None, draw: Path | None, indicators: bool = False
) -> Iterator[dict[str, Any]]:
    """A reading for each photo, or its `error`."""
    written: set[Path] = set()
    with open_reader(models) as reader:
        for photo in photos:
            try:
                picture = open_picture(Path(photo))
                reading = reader.indicators(picture) if indicators else reader.photo(picture)
                if draw:
                    _save(draw_reading(picture, reading), draw, Path(photo).stem, written)
                yield {"file": photo, **_rounded(reading)}
            except RefusedError as error:
                yield {"file": photo, "error": str(error)}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


def _save(picture: Image.Image, folder: Path, stem: str, written: set[Path]) -> None:
    names = (folder / f"{stem}{f'-{n}' * (n > 1)}.jpg" for n in itertools.count(1))
    target = next(name for name in names if name not in written and _replaceable(name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        picture.save(target, quality=90, comment=DRAWN)
    except OSError as error:
        raise RefusedError(f"cannot write {target}: {error.strerror or error}") from error
    written.add(target)


def _replaceable(path: Path) -> bool:
    try:
        with Image.open(path) as picture:
            return picture.info.get("comment") == DRAWN
    except OSError:
        return not path.exists()
