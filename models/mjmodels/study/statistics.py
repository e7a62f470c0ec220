"""Means over seeds, with Student's 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np


@dataclass(frozen=True)
class Estimate:
    seeds: int
    mean: float
    # Half the width of the interval. One seed gives none.
    margin: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin


def estimate(values: Sequence[float]) -> Estimate:
    count, mean = len(values), statistics.fmean(values)
    if count < 2:
        return Estimate(count, mean, None)
    return Estimate(count, mean, critical_t(count - 1) * statistics.stdev(values) / count**0.5)


@cache
def critical_t(freedom: int) -> float:
    """With t = √ν · tan θ, the density of Student's t is proportional to cos^(ν−1) θ."""
    edges = np.linspace(0, math.pi / 2, 10_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(0.95, mass / mass[-1], edges[1:]))
