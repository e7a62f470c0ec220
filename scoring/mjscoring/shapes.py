"""Winning shapes, and every way to split a hand into them."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mjscoring.hand import Meld
from mjscoring.tiles import EAST, KINDS, ORPHANS

Wait = Literal["ryanmen", "kanchan", "penchan", "shanpon", "tanki"]


class Triplet(NamedTuple):
    kind: int
    concealed: bool
    kan: bool


class Split(NamedTuple):
    """One way to see a hand, melds included. A run is named by its lowest kind."""

    form: Literal["sets", "pairs", "orphans"]
    wait: Wait = "tanki"
    pair: int | None = None
    runs: tuple[int, ...] = ()
    triplets: tuple[Triplet, ...] = ()


class _Sets(NamedTuple):
    pairs: tuple[int, ...] = ()
    runs: tuple[int, ...] = ()
    triplets: tuple[int, ...] = ()

    def join(self, other: "_Sets") -> "_Sets":
        return _Sets(
            self.pairs + other.pairs, self.runs + other.runs, self.triplets + other.triplets
        )


def is_winning_shape(counts: Sequence[int]) -> bool:
    """Whether concealed tiles, counted by kind, complete a hand whose other sets are melded."""
    return _is_seven_pairs(counts) or _is_orphans(counts) or bool(_divide(counts))


def splits(counts: Sequence[int], melds: Sequence[Meld], win: int, tsumo: bool) -> Iterator[Split]:
    """Each division into sets, once for each place that the winning tile can have in it."""
    melded_runs: tuple[int, ...] = ()
    melded_triplets: tuple[Triplet, ...] = ()
    for meld in melds:
        low = min([KINDS[tile] for tile in meld.tiles])
        if meld.kind == "chi":
            melded_runs += (low,)
        else:
            melded_triplets += (Triplet(low, meld.kind == "ankan", meld.kind != "pon"),)
    for sets in _divide(counts):
        for wait in _waits(sets, win):
            # A triplet that a discard completes is an open one.
            opened = win if wait == "shanpon" and not tsumo else None
            triplets = tuple([Triplet(kind, kind != opened, False) for kind in sets.triplets])
            yield Split(
                "sets", wait, sets.pairs[0], sets.runs + melded_runs, triplets + melded_triplets
            )
    if _is_seven_pairs(counts):
        yield Split("pairs")
    if _is_orphans(counts):
        yield Split("orphans")


def _waits(sets: _Sets, win: int) -> Iterator[Wait]:
    if win in sets.pairs:
        yield "tanki"
    if win in sets.triplets:
        yield "shanpon"
    if win - 1 in sets.runs:
        yield "kanchan"
    if win in sets.runs:
        yield "penchan" if win % 9 == 6 else "ryanmen"
    if win - 2 in sets.runs:
        yield "penchan" if win % 9 == 2 else "ryanmen"


def _is_seven_pairs(counts: Sequence[int]) -> bool:
    return counts.count(2) == 7 and sum(counts) == 14


def _is_orphans(counts: Sequence[int]) -> bool:
    return counts.count(0) == 21 and all(counts[kind] for kind in ORPHANS) and sum(counts) == 14


def _divide(counts: Sequence[int]) -> list[_Sets]:
    """Every division of the tiles into sets and exactly one pair."""
    counts = tuple(counts)
    suits = [_divide_suit(first, counts[first : first + 9]) for first in (0, 9, 18, EAST)]
    return [
        _Sets(
            pairs,
            m.runs + p.runs + s.runs,
            m.triplets + p.triplets + s.triplets + z.triplets,
        )
        for m, p, s, z in itertools.product(*suits)
        if len(pairs := m.pairs + p.pairs + s.pairs + z.pairs) == 1
    ]


@functools.lru_cache(maxsize=1 << 15)
def _divide_suit(kind: int, counts: tuple[int, ...]) -> tuple[_Sets, ...]:
    """Divides the rest of a suit, of which `counts[0]` is `kind`, with at most one pair."""
    if not any(counts):
        return (_Sets(),)
    found: list[_Sets] = []
    for pairs, triplets in ((0, 1), (1, 0), (0, 0)):
        # Whatever is not in a pair or a triplet must start a run.
        runs = counts[0] - 2 * pairs - 3 * triplets
        rest = counts[1:]
        if runs:
            if runs < 0 or kind >= EAST or len(rest) < 2 or min(rest[:2]) < runs:
                continue
            rest = (rest[0] - runs, rest[1] - runs, *rest[2:])
        here = _Sets((kind,) * pairs, (kind,) * runs, (kind,) * triplets)
        found += (here.join(s) for s in _divide_suit(kind + 1, rest) if pairs + len(s.pairs) < 2)
    return tuple(found)


def forget_divisions() -> None:
    """Empties the cache, for benchmarks."""
    _divide_suit.cache_clear()
