"""How a steerable layer's filters repeat: most are an earlier one, turned."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Symmetry:
    """In each `field` of filters, every one is that `step` before it, turned.

    Filters are [output][row][column][input of the group].
    """

    field: int
    step: int
    # The kernel turns anticlockwise (1) or clockwise (-1).
    direction: int

    def turned(self, filters: NDArray[Any]) -> NDArray[np.intp]:
        """The place in a flattened filter from which each weight of its turned copy comes."""
        _, rows, columns, inputs = filters.shape
        # An image's channels stay in place as it turns; a field's move round.
        field = 1 if inputs % self.field else self.field
        places = np.arange(rows * columns * inputs).reshape(rows, columns, -1, field)
        return np.rot90(np.roll(places, self.step, 3), self.direction).ravel()

    def differences(self, filters: NDArray[Any]) -> NDArray[Any]:
        """[field][filter][weight], with each copy less the turned filter that it repeats."""
        fields = filters.reshape(len(filters) // self.field, self.field, -1)
        differences = fields.copy()
        differences[:, self.step :] -= fields[:, : -self.step, self.turned(filters)]
        return differences


NO_SYMMETRY = Symmetry(1, 1, 1)


def candidates(filters: NDArray[Any]) -> Iterator[Symmetry]:
    """The symmetries that filters of this shape could have, those with most copies first."""
    count, rows, columns, _ = filters.shape
    for field in (8, 4):
        if count % field == 0 and rows == columns:
            # Only quarter turns map a square of pixels onto itself; a single pixel allows any turn.
            step = 1 if rows == 1 else field // 4
            yield from (Symmetry(field, step, direction) for direction in (1, -1))
    yield NO_SYMMETRY
