"""Static int8 quantisation (QDQ, a scale for each filter) by onnxruntime's quantiser."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from mjbuild.export.rounding import drop_unused_constants, with_rounded_weights
from mjmodels.arrays import Floats

# A classifier's head is under a thousandth of its work, so it stays float.
QUANTISED = ["Conv", "Relu", "Add", "MaxPool", "Resize"]


class _Batches(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, name: str, batches: Sequence[Floats]) -> None:
        self.feeds = ({name: batch} for batch in batches)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self.feeds, None)


def quantise(model: onnx.ModelProto, calibration: Sequence[Floats]) -> onnx.ModelProto:
    rounded, steps = with_rounded_weights(model, calibration)
    zero = np.zeros((), np.int8)
    scales = {
        name: [{"axis": 0, "scale": np.array(step), "zero_point": zero} for step in of_filters]
        for name, of_filters in steps.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        fp32, int8 = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        onnx.save(rounded, fp32)
        # It would advise simplifying the graph, which has been done.
        logging.disable(logging.WARNING)
        try:
            quantization.quantize_static(
                fp32,
                int8,
                _Batches(model.graph.input[0].name, calibration),
                quant_format=quantization.QuantFormat.QDQ,
                op_types_to_quantize=QUANTISED,
                per_channel=True,
                activation_type=quantization.QuantType.QUInt8,
                weight_type=quantization.QuantType.QInt8,
                # A range is the mean of the batches' extremes: one outlier must not set the step.
                extra_options={"CalibMovingAverage": True, "TensorQuantOverrides": scales},
            )
        finally:
            logging.disable(logging.NOTSET)
        quantised = onnx.load(int8)
    _unround_output(quantised.graph)
    quantised.ClearField("metadata_props")
    return quantised


def _unround_output(graph: onnx.GraphProto) -> None:
    """The detector's planes share one tensor, and 256 levels are too few for its geometry."""
    makers = {node.output[0]: node for node in graph.node}
    name = graph.output[0].name
    if makers[name].op_type != "DequantizeLinear":
        return
    rounding = makers[makers[name].input[0]]
    makers[rounding.input[0]].output[0] = name
    graph.node.remove(makers[name])
    graph.node.remove(rounding)
    drop_unused_constants(graph)
