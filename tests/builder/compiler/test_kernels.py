"""Each kernel against onnxruntime, on random shapes and extreme values."""

from dataclasses import dataclass

import numpy as np
import pytest

from mjbuild.compiler.emit import Network, emit
from mjbuild.compiler.lower import lower
from mjbuild.compiler.module import build_module
from mjbuild.compiler.probe import Call, run_networks
from mjbuild.compiler.reference import predictor
from tests.builder.compiler.graphs import Graph

SEEDS = range(12)


@dataclass
class Case:
    graph: Graph
    output: str
    # What the generated C must call, so that the case tests the kernel that it is named for.
    kernel: str
    smallest: int = 1
    tolerance: float = 0


def any_input(rng, channels):
    return Graph(channels, 2.0 ** rng.integers(-3, 3), rng.choice([0, 255, rng.integers(256)]))


def any_filters(rng, *shape):
    """Random weights, but for filters that are all at one end of int8, or at both."""
    filters = rng.integers(-128, 128, shape)
    extremes = [127, -128, rng.choice([-128, 127], shape[1:])]
    for index, extreme in zip(rng.permutation(shape[0]), extremes, strict=False):
        filters[index] = extreme
    return filters


def convolved(rng, graph, filters, relu=False, **options):
    count, source = len(filters), graph.input
    scales, biases = 2.0 ** rng.integers(-9, -5, count), rng.integers(-20_000, 20_000, count)
    name = graph.conv(source, filters, scales, biases, **options)
    # Such that some outputs saturate and most do not.
    scale = source.scale * 2.0 ** round(np.log2(filters[0].size) / 2)
    return graph.rounded(
        graph.node("Relu", name) if relu else name, count, scale, rng.integers(256)
    )


def direct(rng):
    graph, side = any_input(rng, int(rng.integers(1, 20))), rng.choice([1, 2, 3, 5])
    filters = any_filters(rng, rng.integers(1, 30), graph.input.channels, side, side)
    shape = {"stride": 3 if side == 3 else rng.integers(1, 4), "padding": rng.integers(side)}
    out = convolved(rng, graph, filters, relu=rng.random() < 0.5, **shape)
    return Case(graph, graph.floats(out), "direct(", smallest=side)


def grouped(rng):
    groups, inputs, outputs = rng.integers(2, 9), rng.choice([1, 4, 8]), rng.choice([1, 4, 8, 16])
    graph = any_input(rng, int(groups * inputs))
    out = convolved(rng, graph, any_filters(rng, groups * outputs, inputs, 3, 3), stride=3)
    return Case(graph, graph.floats(out), "direct(")


def nearly_dead(rng):
    """The range of a layer that calibration hardly ever saw fire."""
    graph, side = any_input(rng, 16), rng.choice([1, 3])
    name = graph.conv(graph.input, any_filters(rng, 16, 16, side, side) // 4)
    out = graph.rounded(graph.node("Relu", name), 16, graph.input.scale * 2.0**-14, 0)
    return Case(graph, graph.floats(out), ".clamped")


def direct_pooled(rng):
    graph, side = any_input(rng, int(rng.integers(1, 10))), rng.choice([1, 3, 5])
    out = convolved(rng, graph, any_filters(rng, 16, graph.input.channels, side, side))
    return Case(graph, graph.floats(graph.pool(out, 2, 2, 0)), "16, 1, 0}", smallest=2)


def winograd(rng):
    groups, inputs, outputs = rng.integers(1, 4), 8 * rng.integers(1, 8), 8 * rng.integers(1, 4)
    graph = any_input(rng, int(groups * inputs))
    out = convolved(rng, graph, any_filters(rng, groups * outputs, inputs, 3, 3))
    return Case(graph, graph.floats(out), "winograd(")


def winograd_pooled(rng):
    groups, inputs = rng.integers(1, 3), 8 * rng.integers(1, 4)
    graph = any_input(rng, int(groups * inputs))
    out = convolved(rng, graph, any_filters(rng, groups * 16, inputs, 3, 3))
    kernel = f"winograd((Shape){{3, 1, 1, {groups}, {inputs}, 16, 1, 0}}"
    return Case(graph, graph.floats(graph.pool(out, 2, 2, 0)), kernel, smallest=2)


def winograd_too_wide(rng):
    """Its sums would not fit Winograd's 26 bits, nor are they exact in onnxruntime's floats."""
    graph = Graph(120, zero=0)
    out = graph.rounded(graph.conv(graph.input, any_filters(rng, 8, 120, 3, 3)), 8, 2**19, 128)
    return Case(graph, graph.floats(out), "direct((Shape){3", tolerance=2**19)


def polyphase(rng):
    graph = any_input(rng, int(8 * rng.integers(1, 6)))
    filters = any_filters(rng, rng.integers(1, 30), graph.input.channels, 3, 3)
    if rng.random() < 0.25:
        return Case(graph, graph.conv(graph.input, filters, stride=2), "polyphase(")
    return Case(graph, graph.floats(convolved(rng, graph, filters, stride=2)), "polyphase(")


def quarter_turn(rng, field=8):
    groups, side = rng.integers(1, 3), rng.choice([1, 1, 3, 3, 5])
    inputs, outputs = rng.integers(1, 8 - side), 2 * rng.integers(1, 5)
    graph = any_input(rng, int(8 * groups * inputs))
    step = field // 4
    first = any_filters(rng, 2 * groups * outputs, inputs * 8 // field, field, side, side)
    first = first.reshape(-1, step, *first.shape[1:])
    turned = [np.rot90(np.roll(first, step * turn, 3), turn, (4, 5)) for turn in range(4)]
    filters = np.stack(turned, 1).reshape(-1, 8 * inputs, side, side)
    # A 3×3 kernel that keeps the map's size would go to Winograd.
    stride, padding, pooled = 1 + (side > 3), rng.choice([0, side - 1]), rng.integers(2)
    out = convolved(rng, graph, filters, padding=padding, stride=stride)
    out = graph.pool(out, 2, 2, 0) if pooled else out
    shape = ", ".join(map(str, (side, stride, padding, groups, 8 * inputs, 8 * outputs, pooled, 0)))
    call = f"quarter_turn((Shape){{{shape}, .field = {field}}}"
    return Case(graph, graph.floats(out), call, smallest=side + 2)


def quarter_turn_of_c4(rng):
    return quarter_turn(rng, 4)


def lifting(rng):
    graph, side = any_input(rng, 1), rng.choice([3, 5, 5, 7])
    first = any_filters(rng, rng.integers(1, 7), 1, side, side)
    filters = np.stack([np.rot90(first, turn, (2, 3)) for turn in range(4)], 1)
    padding = rng.choice([0, side // 2, side - 1])
    out = convolved(rng, graph, filters.reshape(-1, 1, side, side), padding=padding)
    return Case(graph, graph.floats(graph.pool(out, 2, 2, 0)), "lifting(", smallest=side + 1)


def any_scales(rng):
    """Scales that are not powers of two may round a tie the other way: one step."""
    graph = Graph(8, zero=rng.integers(256))
    name = graph.conv(graph.input, any_filters(rng, 8, 8, 3, 3), rng.uniform(0.001, 0.01, 8), 77)
    out = graph.rounded(name, 8, scale := rng.uniform(2, 9), rng.integers(256))
    return Case(graph, graph.floats(out), "winograd(", tolerance=1.001 * scale)


def huge_bias(rng):
    graph = any_input(rng, 3)
    name = graph.conv(graph.input, any_filters(rng, 2, 3, 1, 1), biases=[2**31 - 1, -(2**31)])
    return Case(graph, graph.floats(graph.rounded(name, 2, 1, 100)), "direct(")


def max_pool(rng):
    graph, side = any_input(rng, int(rng.integers(1, 20))), rng.integers(3, 5)
    out = graph.pool(graph.copy(graph.input), side, rng.integers(1, 4), rng.integers(2))
    return Case(graph, graph.floats(out), "max_pool(", smallest=side)


def add(rng):
    graph = any_input(rng, channels := int(rng.integers(1, 20)))
    other = convolved(rng, graph, any_filters(rng, channels, channels, 3, 3))
    total = graph.node("Add", graph.copy(graph.input).name, other.name)
    out = graph.rounded(total, channels, other.scale / 2, rng.integers(256))
    return Case(graph, graph.floats(out), "add(")


def upsample(rng):
    graph = any_input(rng, int(rng.integers(1, 20)))
    return Case(graph, graph.floats(graph.upsample(graph.copy(graph.input))), "upsample(")


def pooled_fields(graph, turns):
    name = graph.copy(graph.input).name
    if turns > 1:
        shape = graph.constant([1, graph.input.channels // turns, turns, -1, 1], np.int64)
        name = graph.node("ReduceMax", graph.node("Reshape", name, shape), axes=[2], keepdims=0)
    return graph.node("Flatten", graph.node("GlobalAveragePool", name))


def pool_fields(rng):
    turns = rng.choice([1, 4, 8])
    graph = any_input(rng, int(turns * rng.integers(1, 9)))
    return Case(graph, pooled_fields(graph, turns), "pool_fields(", tolerance=1e-3)


def linear(rng):
    inputs, outputs, transposed = *rng.integers(1, 40, 2), rng.integers(2)
    graph = Graph(int(inputs), 2**-7)
    weights = rng.normal(size=(outputs, inputs) if transposed else (inputs, outputs))
    table = (graph.constant(values, np.float32) for values in (weights, rng.normal(size=outputs)))
    output = graph.node("Gemm", pooled_fields(graph, 1), *table, transB=transposed)
    return Case(graph, output, "linear(", tolerance=1e-5)


def silu(rng):
    graph = Graph(int(rng.integers(1, 40)), 2.0 ** rng.integers(-5, 2))
    name = pooled_fields(graph, 1)
    return Case(
        graph, graph.node("Mul", name, graph.node("Sigmoid", name)), "silu(", tolerance=1e-4
    )


def pictures(rng, case):
    """Noise with ties, noise far outside the input's range, and each end of the range."""
    for fill in ("ties", "ties", "outside", "low", "high"):
        shape = (case.graph.input.channels, *rng.integers(case.smallest, 19, 2))
        steps = {
            "ties": rng.integers(0, 511, shape) / 2,
            "outside": rng.choice([-1e30, -1e4, 1e4, 1e30], shape),
            "low": np.zeros(shape),
            "high": np.full(shape, 255),
        }[fill]
        yield ((steps - case.graph.input.zero) * case.graph.input.scale).astype(np.float32)


@pytest.mark.parametrize(
    "make",
    [
        *(direct, grouped, direct_pooled, winograd, winograd_too_wide, any_scales),
        *(polyphase, quarter_turn, quarter_turn_of_c4, lifting, nearly_dead),
        *(winograd_pooled, huge_bias, max_pool, add, upsample, pool_fields, linear, silu),
    ],
)
def test_kernel_equals_onnxruntime(make):
    networks, calls, wanted = {}, [], []
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        case, name = make(rng), f"seed_{seed}"
        model = case.graph.model(case.output)
        networks[name], predict = Network([lower(model)]), predictor(model)
        assert case.kernel in emit({name: networks[name]}).source
        for picture in pictures(rng, case):
            expected = predict(picture[None])[0]
            calls.append(Call(name, picture, expected.shape))
            wanted.append((expected, case.tolerance))
    outputs = run_networks(build_module(networks), calls)
    for call, output, (expected, tolerance) in zip(calls, outputs, wanted, strict=True):
        np.testing.assert_allclose(output, expected, 0, tolerance, err_msg=call.network)


def test_an_ensemble_gives_the_mean_of_its_members():
    rng = np.random.default_rng(0)
    graphs = [Graph(3) for _ in range(3)]
    models = [g.model(g.conv(g.input, any_filters(rng, 5, 3, 3, 3), 2**-7)) for g in graphs]
    picture = rng.integers(-128, 128, (3, 6, 9)).astype(np.float32)
    expected = np.mean([predictor(model)(picture[None])[0] for model in models], axis=0)
    module = build_module({"trio": Network([lower(model) for model in models])})
    (output,) = run_networks(module, [Call("trio", picture, expected.shape)])
    np.testing.assert_allclose(output, expected, atol=1e-3)
