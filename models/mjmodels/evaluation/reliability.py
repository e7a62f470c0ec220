"""The reliability diagram: how often readings of each probability were right."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

# Most readings are near to 1, where it matters most.
EDGES = (0, 0.1, 0.5, 0.8, 0.9, 0.97, 0.99, 0.997, 1.01)
SIDE, MARGIN = 300, 45
# As log-odds, the range of both axes.
LOW, HIGH = -4.0, 7.5


class Bin(NamedTuple):
    probability: float
    right: int
    total: int


def bins(outcomes: Sequence[tuple[float, bool]]) -> list[Bin]:
    parts = ([one for one in outcomes if low <= one[0] < high] for low, high in pairwise(EDGES))
    return [
        Bin(sum(p for p, _ in part) / len(part), sum(right for _, right in part), len(part))
        for part in parts
        if part
    ]


def _along(probability: float) -> float:
    odds = math.log(max(probability, 1e-9) / max(1 - probability, 1e-9))
    return SIDE * (min(max(odds, LOW), HIGH) - LOW) / (HIGH - LOW)


def diagram(outcomes: Sequence[tuple[float, bool]]) -> str:
    """An SVG. A calibrated reader's dots lie on the diagonal."""
    size = SIDE + 2 * MARGIN
    parts = [
        f'<svg width="{size}" height="{size}" viewBox="{-MARGIN} {-MARGIN} {size} {size}"'
        ' font-size="11" role="img" aria-label="Reliability diagram">',
        f'<path d="M0 0V{SIDE}H{SIDE}M0 {SIDE}L{SIDE} 0" fill="none" stroke="grey"/>',
        f'<text y="-25">Share right</text><text x="{SIDE - 55}" y="{SIDE + 35}">Probability</text>',
    ]
    for tick in (0.1, 0.5, 0.9, 0.99, 0.999):
        parts.append(f'<text x="{_along(tick) - 10:.0f}" y="{SIDE + 16}">{tick}</text>')
        parts.append(f'<text x="-36" y="{SIDE - _along(tick) + 4:.0f}">{tick}</text>')
    for probability, right, total in bins(outcomes):
        x, y = _along(probability), SIDE - _along(right / total)
        parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="teal"/>')
        parts.append(f'<text x="{x - 15:.0f}" y="{y - 7:.0f}">{right}/{total}</text>')
    return "".join([*parts, "</svg>"])
