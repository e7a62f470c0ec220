import pytest
import torch

from mjmodels.recipe import Training
from mjmodels.training.optimiser import ADAM_RMS, Muon, optimisers


@pytest.mark.parametrize("shape", [(8, 4, 3, 3), (48, 2, 3, 3)])
def test_muon_moves_a_filter_bank_as_pytorchs_moves_its_matrix(shape):
    torch.manual_seed(0)
    ours = torch.nn.Parameter(torch.randn(shape))
    theirs, start = torch.nn.Parameter(ours.detach().flatten(1).clone()), ours.detach().clone()
    muon = Muon([ours], weight_decay=0.1)
    muon.param_groups[0]["lr"] = 0.1
    reference = torch.optim.Muon([theirs], 0.1, 0.1, adjust_lr_fn="match_rms_adamw")
    for _ in range(3):
        ours.grad = torch.randn(shape)
        theirs.grad = ours.grad.flatten(1).clone()
        muon.step()
        reference.step()
    assert (ours - start).std() > 0.1 * ADAM_RMS
    # PyTorch orthogonalises in bf16.
    torch.testing.assert_close(ours.flatten(1), theirs, atol=0.01, rtol=0)


@pytest.mark.parametrize("muon", [False, True])
def test_every_parameter_has_one_optimiser_and_biases_do_not_decay(muon):
    layer = torch.nn.Conv2d(2, 2, 3)
    owners = [
        (parameter.ndim, type(optimiser), group["weight_decay"])
        for optimiser in optimisers(layer, Training(muon=muon, weight_decay=0.5))
        for group in optimiser.param_groups
        for parameter in group["params"]
    ]
    adam = torch.optim.AdamW
    assert sorted(owners) == [(1, adam, 0), (4, Muon if muon else adam, 0.5)]
