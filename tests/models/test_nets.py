import warnings

import numpy as np
import pytest
import torch

from mjmodels import manifest
from mjmodels.nets import bases
from mjmodels.nets.build import build_network, cost, for_export
from mjmodels.nets.field_norm import FieldNorm
from mjmodels.nets.steerable import SteerableConv
from mjmodels.recipe import load_recipe
from mjmodels.runs import load_network

with warnings.catch_warnings(action="ignore"):
    from escnn import gspaces
    from escnn import nn as enn


def released(role):
    (member,) = manifest.load(manifest.RELEASED).models[role].members
    recipe = load_recipe(manifest.RELEASED / member.recipe_file.file)
    return recipe, load_network(recipe, manifest.RELEASED / member.weights.file)


@pytest.mark.parametrize("key", bases.STORED)
def test_stored_bases_are_escnns(key):
    np.testing.assert_allclose(bases.basis(*key), bases.solve(*key), atol=1e-6)


@pytest.mark.parametrize("turns", [4, 8])
@pytest.mark.parametrize(
    ("from_image", "fields_in", "fields_out", "kernel", "stride", "groups"),
    [
        (True, 3, 4, 5, 1, 1),
        (True, 3, 2, 3, 1, 1),
        (False, 2, 3, 3, 2, 1),
        (False, 3, 6, 3, 1, 3),
        (False, 4, 2, 1, 1, 1),
    ],
)
def test_convolution_equals_escnns(
    turns, from_image, fields_in, fields_out, kernel, stride, groups
):
    torch.manual_seed(0)
    space = gspaces.rot2dOnR2(turns)
    source = enn.FieldType(
        space, [space.trivial_repr if from_image else space.regular_repr] * fields_in
    )
    target = enn.FieldType(space, [space.regular_repr] * fields_out)
    theirs = enn.R2Conv(source, target, kernel, kernel // 2, stride, groups=groups, bias=False)
    ours = SteerableConv(
        turns, fields_in, fields_out, kernel, stride=stride, groups=groups, from_image=from_image
    )
    theirs.weights.data = ours.weight.detach().flatten()
    x = torch.randn(2, source.size, 11, 11)
    expected = theirs(enn.GeometricTensor(x, source)).tensor
    assert expected.std() > 0.3
    torch.testing.assert_close(ours(x), expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("turns", [1, 8])
def test_field_norm_and_its_gradients_equal_batch_norm_over_each_field(turns):
    torch.manual_seed(0)
    ours, reference = FieldNorm(turns, 3), torch.nn.BatchNorm3d(3)
    for name in ("weight", "bias"):
        getattr(ours, name).data = getattr(reference, name).data = torch.randn(3)
    x = (torch.randn(4, 3 * turns, 5, 5) + torch.randn(3 * turns, 1, 1)).requires_grad_()
    upstream = torch.randn_like(x)
    got = ours(x.contiguous(memory_format=torch.channels_last))
    expected = reference(x.view(4, 3, turns, 5, 5)).view_as(x)
    torch.testing.assert_close(got, expected)
    torch.testing.assert_close(
        torch.autograd.grad(got, [x, ours.weight, ours.bias], upstream),
        torch.autograd.grad(expected, [x, reference.weight, reference.bias], upstream),
        atol=1e-4,
        rtol=1e-4,
    )


@pytest.mark.parametrize("name", ["tile", "mjtensu-red", "mjtensu-red-cr"])
def test_folding_keeps_the_function(name):
    torch.manual_seed(0)
    recipe = load_recipe(name)
    network = build_network(recipe)
    x = torch.randn(4, recipe.network.channels, recipe.network.size, recipe.network.size)
    network(x * 3 + 1)
    torch.testing.assert_close(for_export(network)(x), network.eval()(x), atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("role", ["tile", "red"])
def test_released_classifiers_are_invariant_to_quarter_turns(role):
    torch.manual_seed(0)
    recipe, network = released(role)
    coarse = torch.randn(8, recipe.network.channels, 10, 10) * 0.5
    x = torch.nn.functional.interpolate(coarse, recipe.network.size, mode="bilinear")
    upright = network(x)
    assert upright.std(0).mean() > 0.05
    for quarters in (1, 2, 3):
        torch.testing.assert_close(network(x.rot90(quarters, (2, 3))), upright, atol=1e-4, rtol=0)


def test_released_models_are_inside_the_budget():
    detector, *classifiers = (cost(released(role)[0]) for role in manifest.ROLES)
    assert detector.weights + sum(one.weights for one in classifiers) <= 480_000
    # Even if every one of the 17 tiles were a five.
    assert detector.multiply_adds + 17 * sum(one.multiply_adds for one in classifiers) <= 450e6
