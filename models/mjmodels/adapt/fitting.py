"""Gives each tile of a label its place in the photo."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PIL import Image

from mjmodels.adapt import appearance, order, rows
from mjmodels.adapt.band import split_row
from mjmodels.adapt.rows import Slot
from mjmodels.arrays import Floats, Pixels
from mjmodels.data.photos import views_of_corners
from mjmodels.data.sampling import Pyramid
from mjmodels.evaluation.labels import Reader, Reading

WHITE_DRAGON = "5z"
# A reader that names this share of the tiles as the label does has found the right places.
CONVINCING = 0.6
# In tiles named as the label does: what an unusual order must gain, and a guessed place costs.
UNUSUAL_ORDER, GUESSED_PLACE = 3.5, 0.1
# In half-widths of a place: a face that was read this near to its centre is that place's.
REACH = 0.8
MOST_CHOICES = 2000


@dataclass(frozen=True)
class Fit:
    # One for each tile of the label. With a `problem`, they are whatever was found.
    views: Floats
    problem: str | None = None
    # What the reader makes of each tile in the photo as it was taken; None where it sees none.
    read: tuple[str | None, ...] = ()


def fit_label(reader: Reader, picture: Image.Image, tiles: Sequence[str]) -> Fit:
    as_taken = reader.photo(picture)
    fit = _fit(_best_reading(reader, picture, as_taken, tiles), np.asarray(picture), tiles)
    faces = _faces(as_taken)
    return replace(fit, read=tuple(_name_at(view, faces) for view in fit.views))


def _fit(reading: Reading, pixels: Pixels, tiles: Sequence[str]) -> Fit:
    hand, faces = [_slot(tile) for tile in reading["tiles"]], _faces(reading)
    whole = [rows.completed(rows.evened(row), pixels) for row in rows.find_rows(faces)]
    choices = list(itertools.islice(_choices(whole, tiles), MOST_CHOICES))
    if len(hand) == len(tiles) and (reading["sure"] or _convincing(hand, tiles)):
        # The app labels a scan in the reader's own order.
        choices += [(hand, 1.0), (hand[::-1], 1 - UNUSUAL_ORDER)]
    if Counter(_names(faces)) == Counter(tiles):
        choices.append((faces, 0.5))
    if choices:
        slots = max(choices, key=lambda choice: _matches(choice[0], tiles) + choice[1])[0]
        return _in_order(slots, tiles, reading["sure"])
    split = None if reading["sure"] else split_row(pixels, len(tiles))
    if split is not None and not _cuts_through(split, faces):
        return Fit(split.astype(np.float32), _blank_problem(split, pixels, tiles))
    seen = np.array([slot.view for row in whole for slot in row if not slot.blank], np.float32)
    counts = " + ".join(str(sum(not slot.blank for slot in row)) for row in whole) or "none"
    return Fit(seen.reshape(-1, 6), f"its label has {len(tiles)} tiles, but {counts} were found")


def _in_order(slots: Sequence[Slot], tiles: Sequence[str], sure: bool) -> Fit:
    views, read = np.array([slot.view for slot in slots], np.float32), _names(slots)
    spelt, places = " ".join(name or "?" for name in read), order.places_of(read, tiles)
    if places is None:
        return Fit(views, f"it was read as {spelt}: write its label in the order of the tiles")
    if sure and order.agreement([read[place] for place in places], tiles) < len(tiles) / 2:
        return Fit(views, f"it clearly shows {spelt}, which is not its label")
    return Fit(views[places])


def _best_reading(
    reader: Reader, picture: Image.Image, as_taken: Reading, tiles: Sequence[str]
) -> Reading:
    """Of the photo or of its negative: the one that finds more of faces with dark ink."""
    pixels = np.asarray(picture)

    def merit(reading: Reading, pale: bool) -> float:
        views = np.array([slot.view for slot in _faces(reading)])
        if not len(views):
            return 0
        faces = appearance.thumbnails(Pyramid(pixels), views)
        areas = np.abs(np.linalg.det(views[:, 2:].reshape(-1, 2, 2)))
        return float(areas @ appearance.contrasts(faces)) * (
            1 + 2 * (appearance.has_pale_ink(faces) == pale)
        )

    if as_taken["sure"] or _convincing(_faces(as_taken), tiles):
        return as_taken
    flipped = reader.photo(Image.fromarray(appearance.negative(pixels)))
    return flipped if merit(flipped, True) > merit(as_taken, False) else as_taken


def _cuts_through(split: Floats, faces: Sequence[Slot]) -> bool:
    """Whether two or more faces that the reader saw at the split's size lie across its cuts."""
    width = float(np.median(np.linalg.norm(split[:, 2:4], axis=1)))
    alike = [slot for slot in faces if 0.75 < np.linalg.norm(slot.u) / width < 1.33]
    away = [np.linalg.norm(split[:, :2] - slot.centre, axis=1).min() / width for slot in alike]
    return sum(0.65 < distance < 1.3 for distance in away) >= 2


def _blank_problem(views: Floats, pixels: Pixels, tiles: Sequence[str]) -> str | None:
    ink = appearance.contrasts(appearance.thumbnails(Pyramid(pixels), views))
    for index in np.flatnonzero(ink < rows.LEAST_INK * np.median(ink)).tolist():
        if tiles[index] != WHITE_DRAGON:
            return f"tile {index + 1} is labelled {tiles[index]} but is blank"
    return None


def _slot(tile: dict[str, Any]) -> Slot:
    view = views_of_corners(np.array(tile["corners"]))
    return Slot(rows.quarter_turned(view) if tile["turned"] else view, tile["tile"])


def _faces(reading: Reading) -> list[Slot]:
    return [_slot(tile) for tile in (*reading["tiles"], *reading["others"])]


def _names(slots: Sequence[Slot]) -> order.Names:
    return [slot.read for slot in slots]


def _name_at(view: Floats, faces: Sequence[Slot]) -> str | None:
    away = [float(np.linalg.norm(face.centre - view[:2])) for face in faces]
    near = away and min(away) < REACH * np.linalg.norm(view[2:4])
    return faces[away.index(min(away))].read if near else None


def _convincing(slots: Sequence[Slot], tiles: Sequence[str]) -> bool:
    return order.overlap(_names(slots), tiles) >= CONVINCING * len(tiles)


def _matches(slots: Sequence[Slot], tiles: Sequence[str]) -> float:
    """How many tiles were read as the label has them. Another order counts for a little less."""
    read = _names(slots)
    anywhere = order.overlap(read, tiles) - 0.25 if order.out_of_order(read, tiles) else 0
    return max(order.agreement(read, tiles), anywhere)


def _choices(whole: list[list[Slot]], tiles: Sequence[str]) -> Iterator[tuple[list[Slot], float]]:
    """Ways to lay the label on the longest rows, each with how usual it is."""
    by_length = sorted(range(len(whole)), key=lambda i: -sum(not s.blank for s in whole[i]))
    for count in range(1, len(whole) + 1):
        slots = [
            Slot(view, slot.read, slot.blank)
            for index in sorted(by_length[:count])
            for slot, view in zip(whole[index], rows.upright_views(whole[index]), strict=True)
        ]
        blanks = [index for index, slot in enumerate(slots) if slot.blank]
        needed = len(tiles) - len(slots) + len(blanks)
        if not 0 <= needed <= min(tiles.count(WHITE_DRAGON), rows.MOST_BLANKS):
            continue
        for taken in itertools.combinations(blanks, needed):
            kept = [slot for index, slot in enumerate(slots) if not slot.blank or index in taken]
            cost = GUESSED_PLACE * sum(_loneliness(slot, kept) for slot in kept if not slot.read)
            for laid, usual in ((kept, 0.0), (kept[::-1], -UNUSUAL_ORDER)):
                if all(t == WHITE_DRAGON for s, t in zip(laid, tiles, strict=True) if s.blank):
                    yield laid, usual - cost


def _loneliness(slot: Slot, kept: Sequence[Slot]) -> float:
    """How far it is from the nearest face that was seen, in tile widths."""
    nearest = min(np.linalg.norm(other.centre - slot.centre) for other in kept if other.read)
    return float(nearest / np.linalg.norm(2 * slot.u))
