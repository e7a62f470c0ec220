"""Photos whose labels have been fitted, and the check that they agree with one another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mjmodels.adapt import appearance
from mjmodels.arrays import Floats
from mjmodels.classes import plain
from mjmodels.data.photos import Photo

# Correlations: two faces this alike are the same picture,
TWIN = 0.85
# and a face is suspect if it is this much more like a twin than like any of its own kind.
SUSPECT_LEAD = 0.2
# Of each kind: the faces that the others are compared with, so that the work stays linear.
MOST_COMPARED = 12
MOST_HELD = 30


@dataclass(frozen=True)
class Sample:
    name: str
    photo: Photo
    thumbnails: Floats
    # What the starting models take each tile for; None where they see none.
    read: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class Misfit:
    sample: Sample
    problem: str
    # Indexes of the tiles at fault.
    suspects: tuple[int, ...]


def find_misfits(samples: Sequence[Sample]) -> list[Misfit]:
    """Photos with a face that the other photos know by another name.

    A wrong label also casts doubt on the right ones that it contradicts, so the worst photo is
    taken out before the others are judged again.
    """
    faces = np.concatenate([sample.thumbnails for sample in samples])
    kinds = np.array([plain(tile) for sample in samples for tile in sample.photo.tiles])
    owners = np.repeat(np.arange(len(samples)), [len(sample.thumbnails) for sample in samples])
    compared = np.concatenate(
        [np.flatnonzero(kinds == k)[:MOST_COMPARED] for k in np.unique(kinds)]
    )
    alike = appearance.likeness(faces, faces[compared])
    same = kinds[:, None] == kinds[compared]
    usable = owners[:, None] != owners[compared]
    misfits: list[Misfit] = []
    while True:
        own, other = (np.where(usable & part, alike, -1) for part in (same, ~same))
        lead = other.max(1) - own.max(1)
        # A face with no copy elsewhere has nothing to speak for it, and some kinds are near twins.
        suspect = (other.max(1) > TWIN) & (own.max(1) > -1) & (lead > SUSPECT_LEAD)
        if not suspect.any():
            return misfits
        worst = int(np.bincount(owners, lead * suspect).argmax())
        twins = kinds[compared][other.argmax(1)][owners == worst]
        places = np.flatnonzero(suspect[owners == worst]).tolist()
        slips = (
            f"tile {i + 1} is labelled {samples[worst].photo.tiles[i]} but looks like {twins[i]}"
            for i in places
        )
        misfits.append(Misfit(samples[worst], "; ".join(slips), tuple(places)))
        usable &= (owners != worst)[:, None] & (owners[compared] != worst)


def hold_aside(photos: Sequence[Photo]) -> tuple[list[Photo], list[Photo]]:
    """Photos to learn from, and about a quarter of them to measure on.

    Those that take the fewest kinds away are held aside. A kind that only they show is learnt all
    the same, and those tiles are then left out of the measure.
    """
    holders = defaultdict(set)
    for index, photo in enumerate(photos):
        for tile in photo.tiles:
            holders[tile].add(index)
    held: set[int] = set()

    def cost(index: int) -> tuple[int, float]:
        copies = [len(holders[tile] - held) for tile in set(photos[index].tiles)]
        return copies.count(1), sum(1 / count for count in copies) / len(copies)

    while len(held) < min(max(len(photos) // 4, 1), len(photos) - 1, MOST_HELD):
        held.add(min((index for index in range(len(photos)) if index not in held), key=cost))
    learnt, measured = [], []
    for index, photo in enumerate(photos):
        needed = np.array([index not in held or holders[tile] <= held for tile in photo.tiles])
        learnt += [_only(photo, needed)] if needed.any() else []
        measured += [] if needed.all() else [_only(photo, ~needed)]
    return learnt, measured


def _only(photo: Photo, kept: Floats) -> Photo:
    tiles = tuple(tile for tile, keep in zip(photo.tiles, kept, strict=True) if keep)
    views, hidden, crowded = photo.views[kept], photo.hidden[kept], photo.crowded[kept]
    return replace(photo, tiles=tiles, views=views, hidden=hidden, crowded=crowded)
