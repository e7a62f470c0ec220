"""The weights file, which `kernels/unpack.h` reads. It is deflated as a whole.

Layers follow each other in the order of their steps, little-endian, each array padded to 4 bytes.
A linear layer is its float table. A convolution is:

    int16 low, high; float factors[outputs]; float biases[outputs];
    uint16 field, step; uint16 turned[filter size], if step < field; int8 filters[outputs][size]

In a steerable layer most filters are an earlier one, turned. Those at `step` or later in their
`field` are stored as the difference from that, which is zeros and deflates to nothing.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjbuild.compiler.convolutions import Layer
from mjbuild.compiler.steps import Grid


def pack_floats(values: NDArray[Any]) -> bytes:
    return values.astype("<f4").tobytes()


def pack_layer(layer: Layer, grid: Grid | None) -> bytes:
    limits = np.array([grid.low, grid.high] if grid else [0, 0], "<i2").tobytes()
    header, filters = min(_encodings(layer.filters), key=lambda pair: np.count_nonzero(pair[1]))
    arrays = (np.array(header, "<u2").tobytes(), filters.tobytes())
    padded = b"".join(array + bytes(-len(array) % 4) for array in arrays)
    return limits + pack_floats(layer.factors) + pack_floats(layer.biases) + padded


def _encodings(filters: NDArray[np.int8]) -> Iterator[tuple[list[int], NDArray[np.int8]]]:
    count, side, _, inputs = filters.shape
    yield [1, 1], filters
    if filters[0].size > 2**16:
        return
    places = np.arange(filters[0].size).reshape(side, side, inputs)
    for field in (8, 4):
        # Only quarter turns map a square of pixels onto itself; a single pixel allows any turn.
        step = 1 if side == 1 else field // 4
        # An image's channels stay in place as it turns; a field's move round.
        by_field = places.reshape(side, side, -1, 1 if inputs % field else field)
        fields = filters.reshape(count // field, field, -1)
        for direction in (1, -1):
            turned = np.rot90(np.roll(by_field, step, 3), direction).ravel()
            differences = fields.copy()
            differences[:, step:] -= fields[:, :-step, turned]
            yield [field, step, *turned.tolist()], differences
