import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from mjbuild.compiler.reference import predictor
from mjbuild.export.quantise import quantise


def one_convolution(filters, groups):
    graph = helper.make_graph(
        [helper.make_node("Conv", ["input", "filters"], ["output"], group=groups)],
        "test",
        [helper.make_tensor_value_info("input", TensorProto.FLOAT, ["batch", 8, 9, 9])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, ["batch", 4, 7, 7])],
        [numpy_helper.from_array(filters.astype(np.float32), "filters")],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


@pytest.mark.parametrize("groups", [1, 2])
def test_weights_that_all_round_down_do_not_shift_the_output(groups):
    # One weight sets the step to 1, and the others lose 0.4 each: outputs would fall by 4 or more.
    filters = np.full((4, 8 // groups, 3, 3), 0.4)
    filters[:, 0, 0, 0] = [127, 127, -127, -127]
    brightness = np.arange(1, 9)[:, None, None] / 4
    batch = (np.random.default_rng(0).random((64, 8, 9, 9)) * brightness).astype(np.float32)
    model = one_convolution(filters, groups)
    expected, output = (predictor(graph)(batch) for graph in (model, quantise(model, [batch])))
    np.testing.assert_allclose(output.mean((0, 2, 3)), expected.mean((0, 2, 3)), atol=0.05)


def test_the_output_is_not_rounded():
    model = one_convolution(np.random.default_rng(0).normal(size=(4, 8, 3, 3)), 1)
    batch = np.random.default_rng(1).random((16, 8, 9, 9), np.float32)
    assert len(np.unique(predictor(quantise(model, [batch]))(batch))) > 256
