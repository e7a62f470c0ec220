"""Winning shapes, and every way to divide concealed tiles into sets and a pair."""

import functools
from collections.abc import Sequence
from typing import Literal

from mjscoring.tiles import EAST, ORPHANS

Wait = Literal["ryanmen", "kanchan", "penchan", "shanpon", "tanki"]
Kinds = tuple[int, ...]
# Pairs, runs and triplets, each by its lowest kind.
Division = tuple[Kinds, Kinds, Kinds]


def is_winning_shape(counts: Sequence[int]) -> bool:
    """Whether concealed tiles, counted by kind, complete a hand whose other sets are melded."""
    return is_seven_pairs(counts) or is_orphans(counts) or bool(divide(counts))


def is_seven_pairs(counts: Sequence[int]) -> bool:
    return counts.count(2) == 7 and sum(counts) == 14


def is_orphans(counts: Sequence[int]) -> bool:
    return all(map(counts.__getitem__, ORPHANS)) and counts.count(0) == 21 and sum(counts) == 14


def waits_in(division: Division, win: int) -> list[Wait]:
    """Each place that the winning tile can have in a division."""
    pairs, runs, triplets = division
    waits: list[Wait] = []
    if win in pairs:
        waits.append("tanki")
    if win in triplets:
        waits.append("shanpon")
    if win - 1 in runs:
        waits.append("kanchan")
    if win in runs:
        waits.append("penchan" if win % 9 == 6 else "ryanmen")
    if win - 2 in runs:
        waits.append("penchan" if win % 9 == 2 else "ryanmen")
    return waits


def divide(counts: Sequence[int]) -> list[Division]:
    """Every division of the tiles into sets and exactly one pair."""
    # Bytes make quick keys for the cache.
    tiles = bytes(counts)
    return [
        (pairs, m_runs + p_runs + s_runs, m_triplets + p_triplets + s_triplets + z_triplets)
        for m_pairs, m_runs, m_triplets in _divide_suit(0, tiles[:9])
        for p_pairs, p_runs, p_triplets in _divide_suit(9, tiles[9:18])
        for s_pairs, s_runs, s_triplets in _divide_suit(18, tiles[18:EAST])
        for z_pairs, _, z_triplets in _divide_suit(EAST, tiles[EAST:])
        if len(pairs := m_pairs + p_pairs + s_pairs + z_pairs) == 1
    ]


@functools.lru_cache(maxsize=1 << 15)
def _divide_suit(first: int, from_first: bytes) -> tuple[Division, ...]:
    """Divides the rest of a suit, counted from the kind `first` on, with at most one pair."""
    counts = from_first.lstrip(b"\0")
    if not counts:
        return (((), (), ()),)
    kind = first + len(from_first) - len(counts)
    found: list[Division] = []
    for pair, triplet in ((0, 1), (1, 0), (0, 0)):
        # Whatever is not in a pair or a triplet must start a run.
        starts = counts[0] - 2 * pair - 3 * triplet
        rest = counts[1:]
        if starts:
            if starts < 0 or kind >= EAST or len(rest) < 2 or min(rest[:2]) < starts:
                continue
            rest = bytes((rest[0] - starts, rest[1] - starts)) + rest[2:]
        here = (kind,)
        for pairs, runs, triplets in _divide_suit(kind + 1, rest):
            if not (pair and pairs):
                found.append((here * pair + pairs, here * starts + runs, here * triplet + triplets))
    return tuple(found)
