"""The mean and covariance of the inputs that each convolution's filters meet."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import onnx
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from onnx import helper

from mjbuild.compiler.reference import session
from mjmodels.arrays import Floats

# For each layer. That is 35 times the weights of the detector's largest filters.
PATCHES = 20_000


@dataclass(frozen=True)
class Moments:
    """Of the patches under a filter, flattened as [row][column][input], for each group."""

    count: int
    means: NDArray[np.float64]
    covariances: NDArray[np.float64]


def input_moments(
    model: onnx.ModelProto, convolutions: Sequence[onnx.NodeProto], batches: Sequence[Floats]
) -> list[Moments]:
    shapes = {item.name: item.dims for item in model.graph.initializer}
    probe = copy.deepcopy(model)
    probe.graph.ClearField("output")
    for index, node in enumerate(convolutions):
        probe.graph.node.append(helper.make_node("Identity", node.input[:1], [f"probe_{index}"]))
        probe.graph.output.append(helper.make_empty_tensor_value_info(f"probe_{index}"))
    runner, random = session(probe), np.random.default_rng(0)
    patches: list[list[Floats]] = [[] for _ in convolutions]
    for batch in batches:
        inputs = runner.run(None, {model.graph.input[0].name: batch})
        for node, maps, found in zip(convolutions, inputs, patches, strict=True):
            found.append(_patches(node, shapes[node.input[1]], maps, len(batches), random))
    return [_moments(np.concatenate(found, 1)) for found in patches]


def _patches(
    node: onnx.NodeProto,
    filter_shape: Sequence[int],
    maps: Floats,
    batches: int,
    random: np.random.Generator,
) -> Floats:
    """One batch's share of the patches, as [group][patch][weight]."""
    _, inputs, rows, columns = filter_shape
    given = {field.name: helper.get_attribute_value(field) for field in node.attribute}
    top, left, bottom, right = given.get("pads", [0] * 4)
    down, across = given.get("strides", [1, 1])
    padded = np.pad(maps, ((0, 0), (0, 0), (top, bottom), (left, right)))
    windows = sliding_window_view(sliding_window_view(padded, rows, 2), columns, 3)
    windows = windows[:, :, ::down, ::across]
    places = windows[:, 0, :, :, 0, 0]
    chosen = random.choice(places.size, min(places.size, -(-PATCHES // batches)), replace=False)
    picture, y, x = np.unravel_index(chosen, places.shape)
    by_group = windows[picture, :, y, x].reshape(len(chosen), -1, inputs, rows * columns)
    return by_group.transpose(1, 0, 3, 2).reshape(-1, len(chosen), rows * columns * inputs)


def _moments(patches: Floats) -> Moments:
    count = patches.shape[1]
    means = patches.mean(1, np.float64)
    centred = patches - means[:, None].astype(np.float32)
    return Moments(count, means, np.array([rows.T @ rows for rows in centred], np.float64) / count)
