"""The steerable kernel bases. escnn solves them: `python -m mjmodels.nets.bases` stores them."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mjmodels.errors import RefusedError

STORE = Path(__file__).with_name("bases.npz")
# (turns, channels in a source field, kernel side); a source of 1 is an ordinary image channel.
STORED = [
    (turns, source, kernel)
    for turns in (4, 8)
    for source, kernel in ((1, 3), (1, 5), (turns, 1), (turns, 3))
]


@cache
def basis(turns: int, source: int, kernel: int) -> NDArray[np.float32]:
    """The basis as [element, output channel, input channel, row, column]."""
    if turns == 1:
        return np.eye(kernel * kernel, dtype=np.float32).reshape(-1, 1, 1, kernel, kernel)
    if (turns, source, kernel) not in STORED:
        raise RefusedError(
            f"no basis for a {kernel}×{kernel} kernel with {turns} turns: turns may be 1, 4 or 8, "
            "and kernels 3 or 5 in the first stage, 1 or 3 after it"
        )
    with np.load(STORE) as stored:
        return np.asarray(stored[f"{turns}-{source}-{kernel}"])


def solve(turns: int, source: int, kernel: int) -> NDArray[np.float32]:
    from escnn import gspaces, nn

    space = gspaces.rot2dOnR2(turns)
    before = space.trivial_repr if source == 1 else space.regular_repr
    layer = nn.R2Conv(
        nn.FieldType(space, [before]), nn.FieldType(space, [space.regular_repr]), kernel, bias=False
    )
    (elements,) = (b for name, b in layer.named_buffers() if name.endswith("sampled_basis"))
    return np.asarray(elements.reshape(-1, turns, source, kernel, kernel), dtype=np.float32)


if __name__ == "__main__":
    solved = {"-".join(map(str, key)): solve(*key) for key in STORED}
    np.savez_compressed(STORE, allow_pickle=False, **solved)
