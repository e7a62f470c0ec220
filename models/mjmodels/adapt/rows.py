"""Puts the faces that the reader found into rows, and finds the places where it missed some."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mjmodels.adapt import appearance
from mjmodels.arrays import Floats, Pixels
from mjmodels.data.photos import corners_of_views
from mjmodels.data.sampling import Pyramid, scaled

# A face this much wider for its height than its row's lies on its side.
SIDEWAYS = 1.35
# In tile widths: two faces farther apart than this are not in one row.
WIDEST_GAP = 7
# An unseen tile is at most this far from its neighbour's colour, as a share of the contrast of ink.
LIKE_BODY = 1.1
# Of 255: colours this near cannot tell a tile from the table.
SAME_COLOUR = 12
# An inked face has at least this share of the contrast of its row's.
LEAST_INK = 0.4
MOST_BLANKS = 4
MOST_GROWTH = 1.15


@dataclass(frozen=True)
class Slot:
    """A place in a row. The view's u runs along the row."""

    view: Floats
    # What the reader took it for; None where it saw nothing.
    read: str | None = None
    # Unseen, of the tiles' colour and without ink: a white dragon, or a pale table.
    blank: bool = False

    @property
    def centre(self) -> Floats:
        return self.view[:2]

    @property
    def u(self) -> Floats:
        return self.view[2:4]


def quarter_turned(view: Floats) -> Floats:
    return np.asarray(view[[0, 1, 4, 5, 2, 3]] * [1, 1, 1, 1, -1, -1])


def find_rows(found: Sequence[Slot]) -> list[list[Slot]]:
    """Rows from top to bottom, each from left to right; upright rows run from top to bottom."""
    left, rows, along = list(found), [], None
    while left:
        members, direction = _fullest_line(left, along)
        along = direction if along is None else along
        row = sorted((_aligned(left[i], along) for i in members), key=lambda s: s.centre @ along)
        ends = [0, *(i for i in range(1, len(row)) if _gap(*row[i - 1 : i + 1]) > WIDEST_GAP), None]
        rows += [row[start:end] for start, end in itertools.pairwise(ends)]
        left = [slot for index, slot in enumerate(left) if index not in members]
    return sorted(rows, key=lambda row: float(np.linalg.det(np.array([along, row[0].centre]))))


def _fullest_line(slots: Sequence[Slot], along: Floats | None) -> tuple[list[int], Floats]:
    centres = np.array([slot.centre for slot in slots])
    sizes = np.sqrt(np.abs([np.linalg.det(slot.view[2:].reshape(2, 2)) for slot in slots]))
    best = [0], slots[0].u / np.linalg.norm(slots[0].u)
    for first, second in itertools.combinations(range(len(slots)), 2):
        direction = centres[second] - centres[first]
        direction = direction / max(np.linalg.norm(direction), 1e-6)
        if along is not None and abs(direction @ along) < 0.97:
            continue
        away = np.abs((centres - centres[first]) @ [-direction[1], direction[0]])
        near = (away < 0.8 * sizes) & (np.abs(np.log(sizes / sizes[first])) < 0.55)
        if near.sum() > len(best[0]):
            best = np.flatnonzero(near).tolist(), direction
    return best[0], reading_direction(best[1])


def reading_direction(line: Floats) -> Floats:
    return line if line @ [1, 0.4] > 0 else -line


def _aligned(slot: Slot, along: Floats) -> Slot:
    turns = list(itertools.accumulate(range(3), lambda v, _: quarter_turned(v), initial=slot.view))
    return replace(slot, view=max(turns, key=lambda v: v[2:4] @ along / np.linalg.norm(v[2:4])))


def _gap(first: Slot, second: Slot) -> float:
    """In tile widths."""
    widths = np.linalg.norm(first.u) + np.linalg.norm(second.u)
    return float(np.linalg.norm(second.centre - first.centre) / widths - 1)


def _sideways(row: Sequence[Slot]) -> list[bool]:
    shapes = np.array([np.linalg.norm(s.u) / np.linalg.norm(s.view[4:]) for s in row])
    usual = np.median(shapes) if len(row) > 2 else 0.85
    return list(shapes > SIDEWAYS * usual)


def evened(row: Sequence[Slot]) -> list[Slot]:
    """Neighbours are alike, so their outlines together are truer than any one by itself."""
    sideways, even = _sideways(row), list(row)
    upright = [index for index in range(len(row)) if not sideways[index]]
    # On a strange design the detector outlines the ink, but touching faces leave no gaps.
    gaps = [_gap(row[i], row[i + 1]) for i in upright if i + 1 in upright]
    growth = np.clip(1 + np.median(gaps), 1, MOST_GROWTH) if gaps else 1
    for index in upright:
        nearest = sorted(upright, key=lambda other: abs(other - index))[:5]
        centre, axes = row[index].centre, np.median([row[i].view[2:] for i in nearest], 0)
        if index - 1 in upright and index + 1 in upright:
            before, here, after = row[index - 1 : index + 2]
            if max(_gap(before, here), _gap(here, after)) < 0.3:
                centre = (before.centre + 2 * centre + after.centre) / 4
        even[index] = replace(row[index], view=np.concatenate([centre, axes * growth]))
    return even


def upright_views(row: Sequence[Slot]) -> list[Floats]:
    """Views whose u is the tile's own width."""
    pairs = zip(row, _sideways(row), strict=True)
    return [quarter_turned(slot.view) if sideways else slot.view for slot, sideways in pairs]


def completed(row: Sequence[Slot], pixels: Pixels) -> list[Slot]:
    """The row with each place in its gaps and beyond its ends that looks like one of its tiles."""
    pyramid = Pyramid(pixels)
    faces = appearance.thumbnails(pyramid, np.array([slot.view for slot in row]))
    colours, ink = appearance.bodies(faces), float(np.median(appearance.contrasts(faces)))

    def unseen(view: Floats, neighbour: int) -> Slot | None:
        corners = corners_of_views(scaled(view, appearance.INSIDE))
        if (corners < 0).any() or (corners > pixels.shape[1::-1]).any():
            return None
        away = np.pad(3 * view[4:], (0, 4))
        here = appearance.thumbnails(pyramid, np.array([view, view - away, view + away]))
        body, *around = appearance.bodies(here)
        from_tiles, from_table = (
            np.abs(body - colours[neighbour]).max(),
            np.abs(body - around).max(),
        )
        if from_tiles > min(LIKE_BODY * ink, max(from_table, SAME_COLOUR)):
            return None
        return Slot(view, blank=bool(appearance.contrasts(here)[0] < LEAST_INK * ink))

    def beyond(end: int, sign: int) -> Iterator[Slot]:
        view, blanks = row[end].view, 0
        for _ in range(2 * len(row)):
            view = view + 2.04 * sign * np.pad(view[2:4], (0, 4))
            slot = unseen(view, end)
            if slot is None or (blanks := blanks + slot.blank) > MOST_BLANKS:
                return
            yield slot

    whole = [*reversed(list(beyond(0, -1))), row[0]]
    for index, (before, after) in enumerate(itertools.pairwise(row)):
        count = int(_gap(before, after) + 0.35)
        start, end = before.centre + before.u, after.centre - after.u
        for step in range(count):
            share = (step + 0.5) / count
            axes = before.view[2:] + (after.view[2:] - before.view[2:]) * share
            slot = unseen(np.concatenate([start + (end - start) * share, axes]), index)
            whole += [slot] if slot else []
        whole.append(after)
    return [*whole, *beyond(-1, 1)]
