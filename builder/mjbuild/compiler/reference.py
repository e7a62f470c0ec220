"""onnxruntime, as the judge of what a graph computes."""

from collections.abc import Callable

import onnx
import onnxruntime

from mjmodels.arrays import Floats


def session(model: onnx.ModelProto) -> onnxruntime.InferenceSession:
    """Runs the graph as it is written.

    Optimised, onnxruntime would use int8 kernels whose sums saturate on x86 without VNNI.
    """
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )


def predictor(model: onnx.ModelProto) -> Callable[[Floats], Floats]:
    runner, name = session(model), model.graph.input[0].name
    return lambda batch: runner.run(None, {name: batch})[0]
