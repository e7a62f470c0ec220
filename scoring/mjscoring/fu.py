"""Fu, line by line."""

from typing import NamedTuple

from mjscoring.shapes import Triplet
from mjscoring.tiles import KIND_NAMES, ORPHANS
from mjscoring.view import View


class FuLine(NamedTuple):
    reason: str
    fu: int
    tiles: str = ""


def fu_lines(v: View) -> tuple[FuLine, ...]:
    split = v.split
    if split.pair is None:
        return (FuLine("chiitoitsu", 25),)
    lines = [FuLine("base", 20)]
    if v.hand.tsumo:
        waived = "rinshan" in v.hand.flags and not v.rules.rinshan_fu
        if not (waived or (v.closed and v.pinfu_shape)):
            lines.append(FuLine("tsumo", 2))
    elif v.closed:
        lines.append(FuLine("closed-ron", 10))
    lines += map(_triplet_line, split.triplets)
    if pair_fu := v.pair_fu:
        lines.append(FuLine("value-pair", pair_fu, _copies(split.pair, 2)))
    if split.wait in ("kanchan", "penchan", "tanki"):
        lines.append(FuLine(split.wait, 2, KIND_NAMES[v.win]))
    if len(lines) == 1 and not v.closed:
        lines.append(FuLine("open-pinfu", 2))
    return tuple(lines)


def round_fu(exact: int) -> int:
    return exact if exact == 25 else -(-exact // 10) * 10


def _triplet_line(triplet: Triplet) -> FuLine:
    kind, concealed, kan = triplet
    fu = (8 if kan else 2) * (2 if concealed else 1) * (2 if kind in ORPHANS else 1)
    reason = f"{'closed' if concealed else 'open'}-{'kan' if kan else 'triplet'}"
    return FuLine(reason, fu, _copies(kind, 4 if kan else 3))


def _copies(kind: int, count: int) -> str:
    rank, suit = KIND_NAMES[kind][0], KIND_NAMES[kind][1]
    return rank * count + suit
