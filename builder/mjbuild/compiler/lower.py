"""Reads a quantised (QDQ) ONNX graph into steps, from its output backwards, fusing on the way.

To add an operator: a case here, a step in `steps.py`, its call in `emit.py`, and a kernel.
"""

import dataclasses
from collections import Counter
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, numpy_helper

from mjbuild.compiler import steps
from mjbuild.compiler.steps import Grid, Step, UnsupportedError, Window

OPERATORS = {
    *("Constant", "QuantizeLinear", "DequantizeLinear", "Conv", "Relu", "MaxPool", "Add", "Resize"),
    *("Reshape", "ReduceMax", "GlobalAveragePool", "Flatten", "Gemm", "Sigmoid", "Mul"),
}


def lower(model: onnx.ModelProto) -> Step:
    """The step that makes the graph's output."""
    unknown = sorted({node.op_type for node in model.graph.node} - OPERATORS)
    if unknown:
        raise UnsupportedError(f"the operator {', '.join(unknown)}")
    return _Graph(model.graph).floats(model.graph.output[0].name)


def _attributes(node: NodeProto) -> dict[str, Any]:
    return {field.name: onnx.helper.get_attribute_value(field) for field in node.attribute}


def _require(condition: object, node: NodeProto, fault: str) -> None:
    if not condition:
        raise UnsupportedError(f"{node.op_type} {fault} (the node of {node.output[0]})")


def _window(node: NodeProto, sides: list[int]) -> Window:
    given = _attributes(node)
    strides, pads = given.get("strides", [1]), given.get("pads", [0])
    even = len(sides) == 2 and all(len(set(values)) == 1 for values in (sides, strides, pads))
    _require(even, node, "that differs between axes or sides")
    _require(set(given.get("dilations", [1])) == {1}, node, "with dilation")
    _require(given.get("auto_pad", b"NOTSET") == b"NOTSET", node, "with auto_pad")
    _require(not given.get("ceil_mode"), node, "with ceil_mode")
    return Window(sides[0], strides[0], pads[0])


class _Graph:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self.input = graph.input[0]
        self.constants = {item.name: numpy_helper.to_array(item) for item in graph.initializer}
        self.makers: dict[str, NodeProto] = {node.output[0]: node for node in graph.node}
        for node in graph.node:
            if node.op_type == "Constant" and "value" in _attributes(node):
                self.constants[node.output[0]] = numpy_helper.to_array(_attributes(node)["value"])
        self.readers = Counter(name for node in graph.node for name in node.input)
        self.maps: dict[str, Step] = {}

    def maker(self, name: str, *expected: str) -> NodeProto:
        node = self.makers.get(name)
        if node is None or node.op_type not in expected:
            found = node.op_type if node else name
            raise UnsupportedError(f"{found} where it expects {' or '.join(expected)}")
        return node

    def constant(self, node: NodeProto, index: int) -> NDArray[Any]:
        """An input of the node; one that is left out is zero."""
        if index >= len(node.input) or not node.input[index]:
            return np.zeros(1, np.uint8)
        _require(node.input[index] in self.constants, node, "with a computed parameter")
        return self.constants[node.input[index]]

    def floats(self, name: str) -> Step:
        node = self.maker(name, "Conv", "GlobalAveragePool", "Flatten", "Gemm", "Mul")
        match node.op_type:
            case "Conv":
                return self.convolution(node, None)
            case "GlobalAveragePool":
                return self.pooled_fields(node)
            case "Flatten":
                return self.vector(node)
            case "Gemm":
                return self.linear(node)
            case _:
                gate = self.maker(node.input[1], "Sigmoid")
                _require(gate.input[0] == node.input[0], node, "that is not part of a SiLU")
                source = self.vector(node)
                return steps.Silu((source,), source.channels, None)

    def vector(self, reader: NodeProto) -> Step:
        source = self.floats(reader.input[0])
        _require(not isinstance(source, steps.Convolve), reader, "of a whole map")
        return source

    def linear(self, node: NodeProto) -> Step:
        given, source = _attributes(node), self.vector(node)
        _require(not given.get("transA"), node, "with transA")
        weights = self.constant(node, 1) * given.get("alpha", 1.0)
        weights = weights.T if given.get("transB") else weights
        biases = np.broadcast_to(self.constant(node, 2) * given.get("beta", 1.0), weights[:1].shape)
        table = np.vstack([weights, biases]).astype(np.float32)
        return steps.Linear((source,), weights.shape[1], None, table)

    def pooled_fields(self, node: NodeProto) -> Step:
        largest = self.maker(node.input[0], "ReduceMax", "DequantizeLinear")
        if largest.op_type == "DequantizeLinear":
            source = self.map(node.input[0])
            return steps.PoolFields((source,), source.channels, None)
        split = self.maker(largest.input[0], "Reshape")
        source, shape = self.map(split.input[0]), self.constant(split, 1).tolist()
        by_field = len(shape) == 5 and shape[1] * shape[2] == source.channels
        _require(by_field, split, "to anything but fields")
        given = _attributes(largest)
        axes = given.get("axes") or self.constant(largest, 1).tolist()
        _require(axes == [2] and given.get("keepdims") == 0, largest, "over anything but turns")
        return steps.PoolFields((source,), shape[1], None)

    def map(self, name: str) -> Step:
        """The quantised map behind a float tensor."""
        node = self.maker(self.maker(name, "DequantizeLinear").input[0], "QuantizeLinear")
        if node.output[0] not in self.maps:
            scale, zero = self.constant(node, 1), self.constant(node, 2)
            _require(zero.itemsize == 1 and scale.size == 1, node, "but to 8 bits with one scale")
            limits = np.iinfo(zero.dtype)
            grid = Grid(scale.item(), limits.min - zero.item(), limits.max - zero.item())
            self.maps[node.output[0]] = self.rounded(node.input[0], grid)
        return self.maps[node.output[0]]

    def rounded(self, name: str, grid: Grid) -> Step:
        if name == self.input.name:
            return steps.Quantise((), self.input.type.tensor_type.shape.dim[1].dim_value, grid)
        node = self.maker(name, "Conv", "Relu", "Add", "MaxPool", "Resize")
        if node.op_type == "Relu":
            return self.rounded(node.input[0], dataclasses.replace(grid, low=0))
        if node.op_type == "Conv":
            return self.convolution(node, grid)
        source = self.feature_map(node, 0)
        if node.op_type == "Add":
            other = self.feature_map(node, 1)
            _require(other.channels == source.channels, node, "with broadcasting")
            return steps.Add((source, other), source.channels, grid)
        # These two only copy values, so their grid must hold all of the source's.
        held = source.grid and grid.low <= source.grid.low and source.grid.high <= grid.high
        _require(held and source.scale == grid.scale, node, "that changes the scale")
        return self.pool(node, source) if node.op_type == "MaxPool" else self.upsample(node, source)

    def feature_map(self, node: NodeProto, index: int) -> Step:
        """Only a convolution can read the input, whose channels are not padded."""
        source = self.map(node.input[index])
        _require(not isinstance(source, steps.Quantise), node, "of the graph's input")
        return source

    def pool(self, node: NodeProto, source: Step) -> Step:
        window = _window(node, _attributes(node)["kernel_shape"])
        names = (node.input[0], self.makers[node.input[0]].input[0])
        fusible = window == Window(2, 2, 0) and all(self.readers[name] == 1 for name in names)
        if isinstance(source, steps.Convolve) and not source.pooled and fusible:
            return dataclasses.replace(source, pooled=True)
        return steps.MaxPool((source,), source.channels, source.grid, window)

    def upsample(self, node: NodeProto, source: Step) -> Step:
        given = _attributes(node)
        method = [
            given.get(key) for key in ("mode", "coordinate_transformation_mode", "nearest_mode")
        ]
        doubles = self.constant(node, 2).tolist() == [1, 1, 2, 2]
        nearest = method == [b"nearest", b"asymmetric", b"floor"]
        _require(doubles and nearest, node, "but to twice the size by nearest neighbour")
        return steps.Upsample((source,), source.channels, source.grid)

    def convolution(self, node: NodeProto, grid: Grid | None) -> Step:
        source, stored = self.map(node.input[0]), self.maker(node.input[1], "DequantizeLinear")
        filters, scales = self.constant(stored, 0), self.constant(stored, 1)
        by_filter = scales.size == 1 or _attributes(stored).get("axis") == 0
        symmetric = filters.dtype == np.int8 and not self.constant(stored, 2).any()
        _require(
            symmetric and by_filter and scales.min() > 0, node, "without symmetric int8 weights"
        )
        count = len(filters)
        return steps.Convolve(
            sources=(source,),
            channels=count,
            grid=grid,
            window=_window(node, list(filters.shape[2:])),
            groups=_attributes(node).get("group", 1),
            filters=filters.transpose(0, 2, 3, 1),
            filter_scales=np.broadcast_to(scales, count),
            biases=np.broadcast_to(self.biases(node), count).astype(np.float32),
        )

    def biases(self, node: NodeProto) -> NDArray[Any]:
        if len(node.input) < 3 or not node.input[2] or node.input[2] in self.constants:
            return self.constant(node, 2)
        stored = self.maker(node.input[2], "DequantizeLinear")
        values, scales, zero = (self.constant(stored, index) for index in range(3))
        return np.asarray((values.astype(np.float64) - zero) * scales)
