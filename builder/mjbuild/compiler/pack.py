"""The weights file, which `kernels/unpack.h` reads. It is one zlib stream.

Layers follow each other in the order of their steps, little-endian. A linear layer is its float
table. A convolution is:

    int16 low, high; int8 field, step, direction, 0; float factors[outputs], biases[outputs];
    int8 filters[outputs][size]

Floats are stored as four planes of bytes, so that their exponents, and the zeros that end a rounded
value, lie together. A filter that is an earlier one turned is stored as the difference from that,
which is zeros and deflates to nothing.
"""

import struct
import zlib
from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjbuild.compiler.convolutions import Layer
from mjbuild.compiler.steps import Grid
from mjbuild.compiler.symmetry import candidates

# A shorter array saves less by a Huffman code of its own than that code takes to describe.
OWN_CODE_BYTES = 1000


def pack_floats(values: NDArray[Any]) -> list[bytes]:
    planes = np.frombuffer(values.astype("<f4").tobytes(), np.uint8).reshape(-1, 4).T
    return [plane.tobytes() for plane in planes]


def pack_layer(layer: Layer, grid: Grid | None) -> list[bytes]:
    stored = {each: each.differences(layer.filters) for each in candidates(layer.filters)}
    symmetry = min(stored, key=lambda each: np.count_nonzero(stored[each]))
    limits = (grid.low, grid.high) if grid else (0, 0)
    header = struct.pack("<2h3bx", *limits, *astuple(symmetry))
    floats = pack_floats(np.concatenate([layer.factors, layer.biases]))
    return [header, *floats, stored[symmetry].tobytes()]


def deflate(arrays: Iterable[bytes]) -> bytes:
    # Among weights, a short match is chance and costs more than it saves. Z_FILTERED skips those.
    packer = zlib.compressobj(9, memLevel=9, strategy=zlib.Z_FILTERED)
    parts = []
    for array in arrays:
        if len(array) >= OWN_CODE_BYTES:
            parts += [
                packer.flush(zlib.Z_BLOCK),
                packer.compress(array),
                packer.flush(zlib.Z_BLOCK),
            ]
        else:
            parts.append(packer.compress(array))
    return b"".join([*parts, packer.flush()])
