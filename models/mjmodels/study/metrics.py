"""What is measured of one classifier. Every figure is a share, from 0 to 1."""

import numpy as np
from numpy.typing import NDArray

from mjmodels.arrays import Floats

Figures = dict[str, float]
Flags = NDArray[np.bool_]

REJECT_RATES = (0.0, 0.02, 0.05, 0.1)
FALSE_RED_RATES = (0.001, 0.005, 0.02)
MANZU = 9
WORST, REAL = "worst condition", "real crops"
ERRORS = {f"errors, {rate:.0%} rejected": rate for rate in REJECT_RATES}
MISSES = {f"misses, {rate:.1%} false red": rate for rate in FALSE_RED_RATES}
_SHARED = (WORST, REAL, f"{WORST}, photos", f"{WORST}, renders", *ERRORS)
FIGURE_NAMES = {"tile": (*_SHARED, f"{WORST}, manzu"), "red": (*_SHARED, *MISSES)}


def figures(
    role: str, probabilities: Floats, labels: NDArray[np.int64], rendered: Flags
) -> Figures:
    """`probabilities` are [condition, face, class]. The first condition changes nothing."""
    right: Flags = probabilities.argmax(2) == labels
    subsets = {"": np.ones_like(rendered), ", photos": ~rendered, ", renders": rendered}
    if role == "tile":
        subsets[", manzu"] = labels < MANZU
    measured = {
        WORST + name: float(right[:, chosen].mean(1).min())
        for name, chosen in subsets.items()
        if chosen.any()
    }
    if not rendered.all():
        measured[REAL] = float(right[0, ~rendered].mean())
    for name, rate in ERRORS.items():
        measured[name] = errors_after_rejecting(probabilities.max(2).ravel(), right.ravel(), rate)
    if role == "red" and 0 < labels.sum() < len(labels):
        plain, red = (probabilities[:, labels == label, 1].ravel() for label in (0, 1))
        measured |= {name: misses_at(plain, red, rate) for name, rate in MISSES.items()}
    return measured


def errors_after_rejecting(confidence: Floats, right: Flags, rate: float) -> float:
    """The share of wrong answers among those left when the least confident are rejected."""
    kept = np.argsort(confidence, kind="stable")[round(rate * len(confidence)) :]
    return float(1 - right[kept].mean())


def misses_at(plain: Floats, red: Floats, false_red_rate: float) -> float:
    """The share of red fives missed at the lowest threshold that keeps to the false-red rate."""
    threshold = np.sort(plain)[::-1][int(false_red_rate * len(plain))]
    return float((red <= threshold).mean())
