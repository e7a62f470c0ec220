"""Runs a module under Node, through the app's own loader. Arrays here are channels-first."""

import json
import math
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjbuild.compiler.module import Module, build_module
from mjbuild.node.process import run_node
from mjmodels.arrays import Floats

VIEW_KEYS = ("x", "y", "ux", "uy", "vx", "vy")


@dataclass(frozen=True)
class Call:
    network: str
    # Both are of one picture, without a batch axis.
    input: Floats
    output_shape: tuple[int, ...]


def run_networks(module: Module, calls: Sequence[Call]) -> list[Floats]:
    jobs = [
        {
            "network": call.network,
            "height": call.input.shape[1],
            "width": call.input.shape[2],
            "outputs": math.prod(call.output_shape),
        }
        for call in calls
    ]
    inputs = [np.moveaxis(call.input, 0, -1).astype("<f4") for call in calls]
    return [
        np.moveaxis(output.reshape(*call.output_shape[1:], -1), -1, 0)
        for call, output in zip(calls, _run(module, jobs, inputs), strict=True)
    ]


def sample_views(
    rgb: NDArray[np.uint8],
    views: Sequence[Sequence[float]],
    width: int,
    height: int,
    normalisation: Mapping[str, Any],
    module: Module | None = None,
) -> Floats:
    """The batch that the app would feed a network. Each view is (x, y, ux, uy, vx, vy)."""
    job = {
        "frame": {"height": rgb.shape[0], "width": rgb.shape[1]},
        "views": [dict(zip(VIEW_KEYS, map(float, view), strict=True)) for view in views],
        "width": width,
        "height": height,
        "normalisation": dict(normalisation),
    }
    rgba = np.pad(rgb, ((0, 0), (0, 0), (0, 1)), constant_values=255)
    (output,) = _run(module or build_module({}), [job], [rgba])
    return np.moveaxis(output.reshape(len(views), height, width, -1), -1, 1)


def _run(module: Module, jobs: Sequence[object], inputs: Sequence[NDArray[Any]]) -> list[Floats]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        module.write(folder)
        for index, array in enumerate(inputs):
            (folder / f"{index}.in").write_bytes(array.tobytes())
        run_node("kernels", json.dumps(jobs), name)
        return [np.fromfile(folder / f"{index}.out", "<f4") for index in range(len(jobs))]
