"""What can be measured where tiles have boxes but hands have no label."""

from collections.abc import Callable, Iterable

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.classes import BACK, KINDS, OTHER, RED_FIVES
from mjmodels.data.photos import Photo
from mjmodels.evaluation.labels import Reader
from mjmodels.evaluation.results import Result
from mjmodels.pictures import draw_reading, open_picture

FOUND, RIGHT, FALSE = "tiles found", "tiles found and named right", "false tiles, of those read"
KINDS_RIGHT, FLAWLESS = "kinds right, of those found", "photos without a fault"
# In half-sides of a box: a tile read with its centre this near is that box's.
REACH = 0.8
# A face that is more hidden than this need not be found.
MOST_HIDDEN = 0.25


def measure_boxes(reader: Reader, photos: Iterable[Photo], advance: Callable[[], None]) -> Result:
    result = Result("boxes")
    for photo in photos:
        picture = open_picture(photo.path)
        reading = reader.photo(picture)
        read = [*reading["tiles"], *reading["others"]]
        matches = match_centres(photo.views, np.array([np.mean(t["corners"], 0) for t in read]))
        missed, misread = [], []
        for index, tile in enumerate(photo.tiles):
            named = tile in (*KINDS, *RED_FIVES)
            # The reader reports neither backs nor flowers.
            if tile in (BACK, OTHER) or photo.hidden[index] > MOST_HIDDEN:
                continue
            name = read[matches[index]]["tile"] if index in matches else None
            result.count(FOUND, name is not None)
            if named and name:
                result.count(KINDS_RIGHT, name == tile)
            if named:
                result.count(RIGHT, name == tile)
            missed += [f"missed {tile}"] * (name is None)
            misread += [f"read {tile} as {name}"] * (named and name not in (None, tile))
        false = []
        for index in range(len(read) if photo.exhaustive else 0):
            result.count(FALSE, index not in matches.values())
            false += [f"false {read[index]['tile']}"] * (index not in matches.values())
        result.count(FLAWLESS, not (missed or misread or false))
        if missed or misread or false:
            stage, detail = "detector" if missed or false else "kind", [*missed, *false, *misread]
            result.fail(photo.path.name, stage, ", ".join(detail), draw_reading(picture, reading))
        advance()
    return result


def match_centres(boxes: Floats, centres: Floats) -> dict[int, int]:
    """From boxes to the tiles that were read in them, one to one, the nearest first."""
    views, centres = boxes.reshape(-1, 3, 2), centres.reshape(-1, 2)
    away = np.abs((centres - views[:, :1]) @ np.linalg.pinv(views[:, 1:])).max(2, initial=0)
    matches: dict[int, int] = {}
    for box, tile in sorted(np.argwhere(away < REACH).tolist(), key=lambda pair: away[*pair]):
        if box not in matches and tile not in matches.values():
            matches[box] = tile
    return matches
