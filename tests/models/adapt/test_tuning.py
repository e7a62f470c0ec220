import copy
from dataclasses import replace

import pytest
import torch

from mjmodels import manifest
from mjmodels.adapt.companions import companion, joined
from mjmodels.adapt.tuning import Schedule, TuningData, _plane_drift, tune
from mjmodels.data.folders import load_photos
from mjmodels.nets.build import build_network
from mjmodels.recipe import load_recipe
from mjmodels.runs import load_network
from mjmodels.training.methods import ensemble
from mjmodels.training.tasks import FixedSample


def released(role):
    member = manifest.load(manifest.RELEASED).models[role].members[0]
    recipe = load_recipe(manifest.RELEASED / member.recipe_file.file)
    return recipe, load_network(recipe, manifest.RELEASED / member.weights.file)


def mean_of(members):
    return lambda inputs: ensemble([network(inputs) for _, network in members])


@pytest.mark.parametrize("count", [1, 2])
def test_a_new_companion_changes_no_answer(count):
    recipe, network = member = released("tile")
    crops = torch.randn(4, 1, recipe.network.size, recipe.network.size)
    members = joined([member] * count, companion(network, negated=True))
    assert len(members) == count + 1
    assert torch.allclose(mean_of(members)(crops), network(crops), atol=1e-4)


def test_a_companion_for_pale_ink_sees_the_negative():
    recipe, network = released("tile")
    crops = torch.randn(4, 1, recipe.network.size, recipe.network.size)
    twin = companion(network, negated=True).eval()
    assert torch.allclose(twin.features(-crops), network.features(crops), atol=1e-4)


def test_tuning_learns_the_new_set_and_the_rehearsal_holds_it_back(toy_data):
    photos, member = load_photos([toy_data]), released("turn")
    sample = FixedSample(member[0], photos, torch.device("cpu"))
    crops, drifts, losses = sample.inputs[0], {}, {}
    for hold in (0, 30):
        plan = Schedule(steps=25, own=16, rehearsed=16, learning_rate=1e-2, hold=hold, bank=200)
        members, _ = tune([member], TuningData(photos, photos, False, False), plan, lambda: None)
        losses[hold] = sample.measure(mean_of(members))[0]
        drifts[hold] = (mean_of(members)(crops) - member[1](crops)).diff().abs().mean()
    assert losses[0] < sample.measure(member[1])[0]
    assert drifts[30] < drifts[0] / 3


@pytest.mark.parametrize("reader_negates", [False, True])
def test_pale_crops_are_negated_only_where_the_reader_does_it(toy_data, reader_negates):
    light = load_photos([toy_data])[0]
    dark = replace(light, pale_ink=True)
    # A user's photo does not say what its ink is, and a scene does.
    data = TuningData([light, dark], [light, dark], True, reader_negates).as_the_reader_cuts()
    assert [photo.pale_ink for photo in data.own] == [reader_negates] * 2
    assert [photo.pale_ink for photo in data.rehearsal] == [False, True][: 1 + reader_negates]


@pytest.mark.parametrize("newer", [False, True])
@pytest.mark.parametrize("role", ["detector", "tile"])
def test_models_with_and_without_the_optional_outputs_are_tuned(toy_data, role, newer):
    recipe, key = load_recipe(role), "context" if role == "detector" else "illegible"
    recipe = replace(recipe, network=replace(recipe.network, **{key: newer}))
    photos, network = load_photos([toy_data])[:1], build_network(recipe).eval()
    before = copy.deepcopy(network)
    plan = Schedule(steps=2, own=5, rehearsed=2, learning_rate=1e-2, hold=1, bank=10)
    members, (batch, *_) = tune(
        [(recipe, network)], TuningData(photos, photos, True, newer), plan, lambda: None
    )
    outputs = mean_of(members)(torch.from_numpy(batch[:2]))
    assert outputs.shape[1] == len(recipe.classes) and outputs.isfinite().all()
    assert not torch.allclose(outputs, before(torch.from_numpy(batch[:2])))


def test_the_detector_is_held_to_its_obstacles_even_where_it_sees_no_tile():
    classes = load_recipe("detector").classes
    taught = torch.full((1, len(classes), 2, 2), -20.0)
    planes = (taught + 20).requires_grad_()
    _plane_drift(planes, taught).backward()
    held = [name for name, grad in zip(classes, planes.grad[0], strict=True) if grad.max() > 0.01]
    assert held == ["face", "back", "obstacle"]
