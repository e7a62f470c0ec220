"""Training repeats one thing that the app does, the crop. These tests hold the two equal."""

import cv2
import numpy as np
import pytest
import torch

from mjbuild.compiler.probe import sample_views
from mjmodels import shapes
from mjmodels.data.sampling import Pyramid
from mjmodels.inputs import normalisation
from mjmodels.recipe import load_recipe
from mjmodels.training.augment import normalise

VIEWS = [
    (200.3, 150.7, 12, 1, -2, 16),
    (310, 210, 33, 20, -25, 41),
    (300, 200, 0, -150, 170, 0),
    (8, 400, 30, 0, 0, 40),
]


@pytest.mark.parametrize("role", ["detector", "tile", "red"])
def test_training_crops_as_the_app_does(role):
    coarse = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
    picture = cv2.resize(coarse, (601, 411))
    rule = normalisation(load_recipe(role))
    pyramid = Pyramid(picture)
    crops = np.stack([pyramid.sample(np.array(view, float), 40, 40) for view in VIEWS])
    ours = normalise(torch.from_numpy(crops).permute(0, 3, 1, 2) / 255, rule).numpy()
    error = np.abs(ours - sample_views(picture, VIEWS, 40, 40, rule)) / ours.std()
    # OpenCV places samples to 1/32 of a pixel and rounds them to whole levels.
    assert error.mean() < 0.01
    assert error.max() < 0.1


def test_a_shape_decodes_to_the_same_parallelogram():
    torch.manual_seed(0)
    axes = shapes.rotation(torch.rand(200) * 7) @ (
        torch.diag(torch.tensor([12.0, 16])) + torch.randn(200, 2, 2) * 2
    )
    change = shapes.inverse(axes) @ shapes.decode(shapes.encode(axes))
    # What is left is a whole number of quarter turns.
    torch.testing.assert_close(change, change.round(), atol=1e-3, rtol=0)
    torch.testing.assert_close(
        change @ change.mT, torch.eye(2).expand(200, 2, 2), atol=1e-3, rtol=0
    )


def test_only_the_doubled_angle_tells_width_from_height():
    axes = torch.tensor([[10.0, 3], [1, 14]])
    turned = axes @ torch.tensor([[0.0, -1], [1, 0]])
    expected = shapes.encode(axes) * torch.tensor([1, 1, 1, 1, 1, -1, -1])
    torch.testing.assert_close(shapes.encode(turned), expected)
