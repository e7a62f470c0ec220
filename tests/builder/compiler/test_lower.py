import numpy as np
import pytest

from mjbuild.compiler import steps
from mjbuild.compiler.emit import Network, assign_slots, emit
from mjbuild.compiler.lower import lower
from mjmodels.errors import RefusedError
from tests.builder.compiler.graphs import Graph

FILTERS = np.ones((8, 8, 3, 3))


@pytest.mark.parametrize(
    ("build", "named"),
    [
        (lambda g: g.node("HardSwish", g.floats(g.input)), "the operator HardSwish"),
        (lambda g: g.conv(g.input, FILTERS, dilations=[2, 2]), "Conv with dilation"),
        (lambda g: g.floats(g.upsample(g.copy(g.input), "linear")), "Resize but to twice"),
        (lambda g: g.floats(g.pool(g.input, 3, 2, 1)), "MaxPool of the graph's input"),
        (lambda g: g.node("Flatten", g.floats(g.input)), "Flatten of a whole map"),
        (lambda g: g.node("Sigmoid", g.floats(g.input)), "Sigmoid where it expects"),
    ],
)
def test_what_is_unsupported_is_named_with_the_way_out(build, named):
    graph = Graph(8)
    model = graph.model(build(graph))
    with pytest.raises(RefusedError, match=f"{named}.*--runtime onnxruntime"):
        emit({"net": Network([lower(model)])})


def test_a_pool_is_not_fused_into_a_convolution_that_has_another_reader():
    graph = Graph(8)
    shared = graph.copy(graph.input)
    total = graph.node("Add", shared.name, graph.upsample(graph.pool(shared, 2, 2, 0)).name)
    order = steps.in_order(lower(graph.model(graph.floats(graph.like(total, shared)))))
    kinds = ["Quantise", "Convolve", "MaxPool", "Upsample", "Add", "Convolve"]
    assert [type(step).__name__ for step in order] == kinds
    # The shared map keeps slot 1 until the sum has read it.
    assert list(assign_slots(order).values()) == [0, 1, 0, 2, 0, 1]
