"""Cancels the shift that rounding a filter's weights gives its output (Nagel et al., 2019).

Inputs after a ReLU are all positive, so rounding errors do not average out over a picture.
"""

import copy
from collections.abc import Sequence

import numpy as np
import onnx
from onnx import helper, numpy_helper

from mjbuild.compiler.reference import session
from mjmodels.arrays import Floats

INT8_REACH = 127


def with_corrected_biases(model: onnx.ModelProto, batches: Sequence[Floats]) -> onnx.ModelProto:
    """A copy to quantise. Its biases anticipate the quantiser's rounding of each filter."""
    model = copy.deepcopy(model)
    graph = model.graph
    constants = {item.name: numpy_helper.to_array(item) for item in graph.initializer}
    convolutions = [node for node in graph.node if node.op_type == "Conv"]
    means = _channel_means(model, [node.input[0] for node in convolutions], batches)
    for node, mean in zip(convolutions, means, strict=True):
        filters = constants[node.input[1]]
        steps = np.abs(filters).max((1, 2, 3), keepdims=True).clip(1e-30) / INT8_REACH
        errors = (np.round(filters / steps) * steps - filters).sum((2, 3))
        by_group = mean.reshape(-1, filters.shape[1])
        shift = (errors * by_group.repeat(len(filters) // len(by_group), 0)).sum(1)
        bias = constants[node.input.pop()] if len(node.input) == 3 else 0
        node.input.append(f"{node.output[0]}_bias")
        corrected = (bias - shift).astype(np.float32)
        graph.initializer.append(numpy_helper.from_array(corrected, node.input[2]))
    drop_unused_constants(graph)
    return model


def drop_unused_constants(graph: onnx.GraphProto) -> None:
    used = {source for node in graph.node for source in node.input}
    for constant in [item for item in graph.initializer if item.name not in used]:
        graph.initializer.remove(constant)


def _channel_means(
    model: onnx.ModelProto, names: Sequence[str], batches: Sequence[Floats]
) -> list[Floats]:
    probe = copy.deepcopy(model)
    probe.graph.ClearField("output")
    for index, name in enumerate(names):
        probe.graph.node.append(helper.make_node("GlobalAveragePool", [name], [f"mean_{index}"]))
        probe.graph.output.append(helper.make_empty_tensor_value_info(f"mean_{index}"))
    runner = session(probe)
    results = [runner.run(None, {model.graph.input[0].name: batch}) for batch in batches]
    return [np.concatenate(means).mean(0).ravel() for means in zip(*results, strict=True)]
