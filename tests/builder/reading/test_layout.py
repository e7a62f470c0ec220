import json
from random import Random

import pytest
import torch

from mjbuild.node.process import run_node
from mjbuild.reading.reader import open_reader
from mjmodels.fitting.examples import example, save_examples
from mjmodels.fitting.layout import Examples, fit_layout
from mjmodels.fitting.simulation import simulate
from mjmodels.nets.layout import ROLES


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    pairs = [simulate(Random(seed)) for seed in range(60)]
    file = tmp_path_factory.mktemp("graphs") / "graphs.npz"
    with open_reader() as reader:
        save_examples([example(reader.graph_of(sight), truth) for sight, truth in pairs], file)
    return [sight for sight, _ in pairs], Examples([file])


@pytest.fixture(scope="module")
def network(simulated, tmp_path_factory):
    checkpoint = tmp_path_factory.mktemp("layout") / "checkpoint.safetensors"
    return fit_layout(simulated[1], 60, 0, checkpoint, lambda step: None)[0]


def test_a_killed_fit_goes_on_from_its_checkpoint_to_the_same_network(
    simulated, tmp_path, monkeypatch
):
    monkeypatch.setattr("mjmodels.fitting.layout.STEPS_BETWEEN_CHECKPOINTS", 4)
    whole, _ = fit_layout(simulated[1], 10, 0, tmp_path / "whole.safetensors", lambda step: None)

    def kill(step):
        if step == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_layout(simulated[1], 10, 0, tmp_path / "killed.safetensors", kill)
    steps = []
    resumed, _ = fit_layout(simulated[1], 10, 0, tmp_path / "killed.safetensors", steps.append)
    assert steps == [5, 6, 7, 8, 9, 10]
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


def test_the_network_learns_which_tiles_are_the_hand(simulated, network):
    graphs, labels = simulated[1].batch(simulated[1].sizes.nonzero()[:, 0])
    hand = labels[:, 0] == ROLES.index("hand")
    assert 0.2 < hand.float().mean() < 0.6
    assert ((network(graphs).roles.argmax(1) == ROLES.index("hand")) == hand).float().mean() > 0.8


def test_the_app_computes_what_was_trained(simulated, network):
    (sights, examples), stored = simulated, network.stored()
    for name, layer in stored.items():
        linear = network.get_submodule(name)
        rows = torch.tensor(layer["rows"])[: linear.out_features] * layer["scale"]
        linear.load_state_dict({"weight": rows[:, :-1], "bias": rows[:, -1]})
    chosen = examples.sizes.nonzero()[:8, 0]
    request = {"layout": stored, "sights": [sights[number] for number in chosen]}
    places = [place for one in json.loads(run_node("layout", json.dumps(request))) for place in one]
    answers = network(examples.batch(chosen)[0])
    expected = torch.cat([-answers.roles.log_softmax(1), answers.winning[:, None]], 1)
    torch.testing.assert_close(torch.tensor(places), expected, atol=0.02, rtol=0.01)
