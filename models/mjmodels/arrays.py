"""Names for the array types that the image code passes around."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs return a union of every dtype, so the dtype is told by the name alone.
# mypy then tries every overload, and a deeply nested NumPy expression can take it a minute.
Pixels = NDArray[Any]
Floats = NDArray[Any]
