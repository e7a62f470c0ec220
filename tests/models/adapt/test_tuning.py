import pytest
import torch

from mjmodels import manifest
from mjmodels.adapt.companions import companion, joined
from mjmodels.adapt.tuning import Lesson, Plan, tune
from mjmodels.data.folders import load_photos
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
    members = joined([member] * count, companion(network, pale_ink=True))
    assert len(members) == count + 1
    assert torch.allclose(mean_of(members)(crops), network(crops), atol=1e-4)


def test_a_companion_for_pale_ink_sees_the_negative():
    recipe, network = released("tile")
    crops = torch.randn(4, 1, recipe.network.size, recipe.network.size)
    twin = companion(network, pale_ink=True).eval()
    assert torch.allclose(twin.features(-crops), network.features(crops), atol=1e-4)


def test_tuning_learns_the_new_set_and_the_rehearsal_holds_it_back(toy_data):
    photos, member = load_photos([toy_data]), released("turn")
    sample = FixedSample(member[0], photos, torch.device("cpu"))
    crops, drifts, losses = sample.inputs[0], {}, {}
    for hold in (0, 30):
        plan = Plan(steps=25, own=16, rehearsed=16, learning_rate=1e-2, hold=hold, bank=200)
        members, _ = tune([member], Lesson(photos, photos, False), plan, lambda: None)
        losses[hold] = sample.measure(mean_of(members))[0]
        drifts[hold] = (mean_of(members)(crops) - member[1](crops)).diff().abs().mean()
    assert losses[0] < sample.measure(member[1])[0]
    assert drifts[30] < drifts[0] / 3
