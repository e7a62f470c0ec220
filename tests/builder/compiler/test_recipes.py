"""Real networks from PyTorch to wasm."""

import numpy as np
import pytest
import torch

from mjbuild.compiler.emit import Network, emit
from mjbuild.compiler.lower import lower
from mjbuild.compiler.module import build_module
from mjbuild.compiler.probe import Call, run_networks
from mjbuild.compiler.reference import predictor
from mjbuild.export.quantise import quantise
from mjbuild.export.to_onnx import to_onnx
from mjmodels.inputs import example_shape
from mjmodels.nets.build import build_network, cost
from mjmodels.recipe import load_recipe, parse_recipe

SMALL = """
role = "red"
[classifier]
size = 17
channels = 3
hidden = 10
turns = {turns}
stages = [{{ fields = 3, kernel = 5, pool = 3 }}, {{ fields = 6, multiplier = 1, stride = 2 }}]
"""
RECIPES = [
    *map(load_recipe, ("detector", "tile", "red", "turn", "mjtensu-red")),
    *(parse_recipe(f"turns-{turns}", SMALL.format(turns=turns)) for turns in (1, 4)),
]


def quantised(recipe):
    torch.manual_seed(0)
    network = build_network(recipe)
    batch = torch.rand(2, *example_shape(recipe)[1:])
    with torch.no_grad():
        # Gives batch norm the statistics that keep every layer alive.
        for _ in range(1 if recipe.role == "detector" else 30):
            network(batch)
    batches = [batch.numpy()]
    return quantise(to_onnx(recipe, network, batches), batches), batches[0]


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_a_recipe_compiles_to_what_onnxruntime_computes(recipe):
    model, batch = quantised(recipe)
    expected = predictor(model)(batch)
    module = build_module({"net": Network([lower(model)], batch.shape[2])})
    outputs = run_networks(module, [Call("net", one, expected.shape[1:]) for one in batch])
    np.testing.assert_allclose(outputs, expected, atol=0.01 * abs(expected).max())


def test_a_steerable_network_is_stored_without_its_turned_copies():
    recipe = load_recipe("tile-c8")
    program = emit({"net": Network([lower(quantised(recipe)[0])], recipe.network.size)})
    assert len(program.weights) < cost(recipe).weights / 4.5
    assert "quarter_turn((Shape){3" in program.source


@pytest.mark.parametrize("peak", [1e-6, -1.0])
@pytest.mark.parametrize("block", [0, 2])
def test_a_layer_that_hardly_ever_fires_is_exported_and_compiled(block, peak):
    """As in a companion of `adapt`, which is rewarded for adding nothing."""
    recipe, batch = RECIPES[-2], torch.rand(4, 3, 17, 17, generator=torch.manual_seed(0))
    network = build_network(recipe).eval()
    with torch.no_grad():
        layer = network.features[block]
        layer.norm.bias += peak - network.features[: block + 1](batch).max()
    model = quantise(to_onnx(recipe, network, [batch.numpy()]), [batch.numpy()])
    assert emit({"net": Network([lower(model)], 17)}).weights
    np.testing.assert_allclose(predictor(model)(batch.numpy()), network(batch).detach(), atol=0.01)
