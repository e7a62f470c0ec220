"""Fu, line by line."""

import functools
import operator
from typing import NamedTuple

from mjscoring.tiles import KIND_NAMES, ORPHANS
from mjscoring.view import View


class FuLine(NamedTuple):
    reason: str
    fu: int
    tiles: str = ""


_FU = operator.attrgetter("fu")
BASE = FuLine("base", 20)
TSUMO = FuLine("tsumo", 2)
CLOSED_RON = FuLine("closed-ron", 10)


def fu_lines(v: View) -> tuple[FuLine, ...]:
    if v.pair is None:
        return (FuLine("chiitoitsu", 25),)
    lines = [BASE]
    if v.hand.tsumo:
        waived = "rinshan" in v.hand.flags and not v.rules.rinshan_fu
        if not (waived or (v.closed and v.pinfu_shape)):
            lines.append(TSUMO)
    elif v.closed:
        lines.append(CLOSED_RON)
    for kind in v.triplets:
        lines.append(_triplet_line(kind, kind not in v.open_triplets, kind in v.kans))
    if pair_fu := v.pair_fu:
        lines.append(FuLine("value-pair", pair_fu, _copies(v.pair, 2)))
    if v.wait in ("kanchan", "penchan", "tanki"):
        lines.append(FuLine(v.wait, 2, KIND_NAMES[v.win]))
    if len(lines) == 1 and not v.closed:
        lines.append(FuLine("open-pinfu", 2))
    return tuple(lines)


def exact_fu(lines: tuple[FuLine, ...]) -> int:
    return sum(map(_FU, lines))


def round_fu(exact: int) -> int:
    return exact if exact == 25 else -(-exact // 10) * 10


@functools.cache
def _triplet_line(kind: int, concealed: bool, kan: bool) -> FuLine:
    fu = (8 if kan else 2) * (2 if concealed else 1) * (2 if kind in ORPHANS else 1)
    reason = f"{'closed' if concealed else 'open'}-{'kan' if kan else 'triplet'}"
    return FuLine(reason, fu, _copies(kind, 4 if kan else 3))


def _copies(kind: int, count: int) -> str:
    rank, suit = KIND_NAMES[kind][0], KIND_NAMES[kind][1]
    return rank * count + suit
