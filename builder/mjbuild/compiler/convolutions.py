"""Fits a convolution to the kernels: pads its channels, and picks the fastest exact method."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mjbuild.compiler.steps import Convolve, Quantise, Step, UnsupportedError, Window
from mjbuild.compiler.symmetry import Symmetry
from mjmodels.arrays import Floats

LANES = 8
# Each method is a header in kernels/. Its sums come out this many times too large.
GAINS = {"direct": 1, "lifting": 4, "polyphase": 1, "quarter_turn": 4, "winograd": 64}
# How many pixels of input the last patch of a row or column may reach past the padding.
OVERHANGS = {"polyphase": 2, "winograd": 3}
# What `round_to_int` in kernels/base.h can round.
ROUNDING_LIMIT = 2**22
# Patches are worked on four at a time, so a smaller map wastes more than they save.
PATCHED_MIN_SIDE = 7
QUARTER_TURNS = Symmetry(8, 2, 1), Symmetry(4, 1, 1)


@dataclass(frozen=True, eq=False)
class Layer:
    method: str
    window: Window
    groups: int
    filters: NDArray[np.int8]  # [output][row][column][input of the group]
    # An output, before it is rounded, is its sum times its factor, plus its bias.
    factors: Floats
    biases: Floats
    # An output may lie so far outside its range that it must be clamped before it is rounded.
    # That is so where a layer was nearly always zero on the data that calibrated it.
    clamped: bool
    # The channels of a field whose filters repeat after a quarter turn, or else 0.
    field: int

    @property
    def border(self) -> int:
        """How far outside its input the kernel reads."""
        return self.window.padding + OVERHANGS.get(self.method, 0)


def stored_channels(step: Step) -> int:
    """Every map but the input is padded to whole vectors."""
    return step.channels if isinstance(step, Quantise) else -(-step.channels // LANES) * LANES


def fit(step: Convolve, side: int | None) -> Layer:
    """`side` is that of the input map, where it is known at build time."""
    (source,) = step.sources
    assert source.grid
    groups, filters = _whole_vectors(step)
    spare = (0, len(filters) - step.channels)
    factors = np.pad(step.filter_scales.astype(np.float64) * source.scale / step.scale, spare)
    biases = np.pad(step.biases / step.scale, spare)
    largest_sums = np.abs(filters.astype(np.int64)).sum((1, 2, 3)) * source.grid.reach
    if largest_sums.max() >= 2**31:
        raise UnsupportedError("a convolution whose sums could overflow 32 bits")
    clamped = False
    if step.grid:
        # A bias that outweighs every sum saturates the output, whatever its size.
        swing = largest_sums * factors + step.grid.reach
        biases = np.clip(biases, -swing, swing)
        clamped = bool(2 * swing.max() >= ROUNDING_LIMIT)
    field = next(
        (s.field for s in QUARTER_TURNS if not s.differences(filters)[:, s.step :].any()), 0
    )
    method = _method(step, groups, filters, field, side, int(largest_sums.max()))
    factors /= GAINS[method]
    factors, biases = factors.astype(np.float32), biases.astype(np.float32)
    return Layer(method, step.window, groups, filters, factors, biases, clamped, field)


def _whole_vectors(step: Convolve) -> tuple[int, NDArray[np.int8]]:
    """Merges narrow groups, with zeros between them, until each is whole vectors wide."""
    count, side, _, inputs = step.filters.shape
    outputs = count // step.groups
    merged = next(
        n
        for n in range(1, step.groups + 1)
        if n == step.groups or not (step.groups % n or n * inputs % LANES or n * outputs % LANES)
    )
    groups = step.groups // merged
    width = stored_channels(step.sources[0]) // groups
    filters = np.zeros((stored_channels(step), side, side, width), np.int8)
    for output, weights in enumerate(step.filters):
        first = output // outputs % merged * inputs
        filters[output, :, :, first : first + inputs] = weights
    return groups, filters


def _method(
    step: Convolve,
    groups: int,
    filters: NDArray[np.int8],
    field: int,
    side: int | None,
    largest_sum: int,
) -> str:
    count, _, _, inputs = filters.shape
    if inputs % LANES:
        window_fits = step.window.side in (3, 5, 7) and step.window.stride == 1 and step.pooled
        return "lifting" if window_fits and inputs == groups == 1 and field == 4 else "direct"
    large = side is None or side >= PATCHED_MIN_SIDE
    suits = {
        "quarter_turn": field and step.window.side % 2 and count // groups % 16 == 0,
        "winograd": large and step.window == Window(3, 1, 1) and step.grid,
        "polyphase": large and step.window == Window(3, 2, 1) and groups == 1 and not step.pooled,
    }
    fitting = [name for name in suits if suits[name] and largest_sum * GAINS[name] < 2**31]
    # Winograd beats a quarter turn only on a map that its patches cover without waste.
    if "winograd" in fitting and not (side and side % 4):
        return "winograd"
    return next(iter(fitting), "direct")
