"""What a CUDA graph needs of a step. PyTorch's meta device shows it without a GPU."""

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from mjmodels.data.folders import load_photos
from mjmodels.nets.build import build_network
from mjmodels.recipe import load_recipe
from mjmodels.training import windows
from mjmodels.training.tasks import make_task

CPU = torch.device("cpu")


class Devices(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.seen = set()

    def __torch_dispatch__(self, function, types, arguments=(), keywords=None):
        result = function(*arguments, **keywords or {})
        self.seen |= {x.device.type for x in tree_leaves((arguments, result)) if torch.is_tensor(x)}
        return result


@pytest.mark.parametrize("name", ["detector", "tile", "red", "turn"])
def test_a_batch_and_its_loss_need_nothing_from_the_host(toy_data, name):
    recipe = load_recipe(name)
    task = make_task(recipe, load_photos([toy_data])[:2], 100, CPU)
    outputs = build_network(recipe).eval()(task.batch(32)[0]).to("meta")
    # A meta tensor has no values, so reading one fails, and so does a shape that depends on one.
    for key, value in vars(task.bank).items():
        setattr(task.bank, key, value.to("meta"))
    with Devices() as devices:
        task.loss(outputs, task.batch(32)[1])
    assert devices.seen == {"meta"}


def test_both_warps_give_the_same_views():
    torch.manual_seed(0)
    knots = torch.rand(3, 3, 24, 24) * 255
    smooth = torch.nn.functional.interpolate(knots, windows.WINDOW, mode="bilinear")
    pixels = smooth.permute(0, 2, 3, 1).contiguous().round().byte()
    warp = torch.tensor([2, 0]), torch.eye(2) + 0.3 * torch.randn(2, 2, 2), 30 * torch.randn(2, 2)
    difference = windows.warp_bytes(pixels, *warp) - windows.warp_floats(pixels, *warp)
    assert difference.abs().mean() < 0.4
