import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from mjbuild.compiler.emit import Network, emit
from mjbuild.compiler.lower import lower
from mjbuild.compiler.reference import predictor
from mjbuild.export.quantise import quantise


def one_convolution(filters, groups):
    inputs, outputs = groups * filters.shape[1], len(filters)
    graph = helper.make_graph(
        [helper.make_node("Conv", ["input", "filters"], ["output"], group=groups)],
        "test",
        [helper.make_tensor_value_info("input", TensorProto.FLOAT, ["batch", inputs, 9, 9])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, ["batch", outputs, 7, 7])],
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


def test_a_large_layer_takes_under_five_bits_a_weight_and_beats_plain_rounding():
    rng = np.random.default_rng(0)
    filters = rng.normal(size=(64, 64, 3, 3))
    # Like a network's maps, these channels are mostly mixtures of a few.
    mixed = np.einsum("nkyx,kc->ncyx", rng.normal(size=(400, 8, 9, 9)), rng.normal(size=(8, 64)))
    seen, unseen = np.split((mixed + 0.1 * rng.normal(size=mixed.shape)).astype(np.float32), 2)
    model = one_convolution(filters, 1)
    quantised = quantise(model, [seen])
    layer = lower(quantised)
    assert 8 * len(emit({"net": Network([layer])}).weights) < 5 * filters.size
    steps = layer.filter_scales[:, None, None, None]
    plain = one_convolution(np.round(filters / steps) * steps, 1)
    expected, ours, theirs = (predictor(graph)(unseen) for graph in (model, quantised, plain))
    assert np.std(ours - expected) < 0.5 * np.std(theirs - expected)


def test_a_dead_filter_keeps_its_bias_and_a_dead_input_its_weights():
    filters = np.random.default_rng(0).normal(size=(4, 8, 3, 3))
    filters[0] = 0
    model = one_convolution(filters, 1)
    model.graph.initializer.append(numpy_helper.from_array(np.full(4, 3, np.float32), "biases"))
    model.graph.node[0].input.append("biases")
    batch = np.random.default_rng(1).random((16, 8, 9, 9), np.float32)
    half_dark = batch * (np.arange(8) < 4)[:, None, None]
    output = predictor(quantise(model, [half_dark]))(batch)
    np.testing.assert_allclose(output, predictor(model)(batch), atol=0.3)
