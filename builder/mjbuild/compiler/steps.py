"""A network as the kernels see it: a list of steps, each of which makes one tensor."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mjmodels.arrays import Floats
from mjmodels.errors import RefusedError


class UnsupportedError(RefusedError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"the compiler does not support {what}; `--runtime onnxruntime` runs any graph"
        )


@dataclass(frozen=True)
class Grid:
    """The values of a quantised map: `scale` times each whole number from `low` to `high`."""

    scale: float
    low: int
    high: int

    @property
    def reach(self) -> int:
        return max(-self.low, self.high)


@dataclass(frozen=True)
class Window:
    side: int
    stride: int
    padding: int


@dataclass(frozen=True, eq=False)
class Step:
    """A step stands for the tensor that it makes, which is float where `grid` is None."""

    sources: tuple[Step, ...]
    channels: int
    grid: Grid | None

    @property
    def scale(self) -> float:
        return self.grid.scale if self.grid else 1.0


@dataclass(frozen=True, eq=False)
class Quantise(Step):
    """The network's input."""


@dataclass(frozen=True, eq=False)
class Convolve(Step):
    window: Window
    groups: int
    filters: NDArray[np.int8]  # [output][row][column][input of the group]
    filter_scales: Floats
    biases: Floats
    pooled: bool = False  # A 2×2 max pool is fused in.


@dataclass(frozen=True, eq=False)
class MaxPool(Step):
    window: Window


@dataclass(frozen=True, eq=False)
class Add(Step):
    pass


@dataclass(frozen=True, eq=False)
class Upsample(Step):
    pass


@dataclass(frozen=True, eq=False)
class PoolFields(Step):
    """The mean, over the map, of the largest of each field's channels."""


@dataclass(frozen=True, eq=False)
class Linear(Step):
    weights: Floats  # [input][output], and then a row of biases


@dataclass(frozen=True, eq=False)
class Silu(Step):
    pass


def in_order(output: Step) -> list[Step]:
    """Every step that `output` needs, each after its sources."""
    steps: dict[Step, None] = {}

    def visit(step: Step) -> None:
        if step not in steps:
            for source in step.sources:
                visit(source)
            steps[step] = None

    visit(output)
    return list(steps)
