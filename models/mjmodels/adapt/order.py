"""People type a hand sorted, however its tiles lie. This puts such a label in the tiles' order."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from mjmodels.classes import plain

# What the reader took each place for; None where it saw nothing.
Names = Sequence[str | None]


def agreement(read: Names, label: Sequence[str]) -> int:
    """How many places were read as the kind that the label has there."""
    return sum(plain(name or "") == plain(tile) for name, tile in zip(read, label, strict=True))


def overlap(read: Names, label: Sequence[str]) -> int:
    """How many of the label's kinds were read, wherever they lie."""
    return (Counter(plain(name or "") for name in read) & Counter(map(plain, label))).total()


def out_of_order(read: Names, label: Sequence[str]) -> bool:
    """Whether another order explains more of the disagreement than misreading does."""
    shared = overlap(read, label)
    moved, misread = shared - agreement(read, label), len(label) - shared
    return Counter(read) == Counter(label) or moved > max(misread, 1)


def places_of(read: Names, label: Sequence[str]) -> list[int] | None:
    """The place of each of the label's tiles, or None where that cannot be told."""
    if not out_of_order(read, label):
        return list(range(len(label)))
    wanted: Counter[str | None] = Counter(label)
    unread, surplus = wanted - Counter(read), Counter(read) - wanted
    # Of three faces that were read as 2m, any may be the label's one 3m.
    if len(unread) > 1 or any(name in label for name in surplus):
        return None
    names = [next(iter(unread)) if name in surplus else name for name in read]
    places: dict[str | None, list[int]] = defaultdict(list)
    for place, name in enumerate(names):
        places[name].append(place)
    return [places[tile].pop(0) for tile in label]
