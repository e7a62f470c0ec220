"""The sampler against the rule in pwa/src/runtime/types.ts, written out plainly."""

import math

import numpy as np
import pytest

from mjbuild.compiler.module import build_module
from mjbuild.compiler.probe import sample_views

UNIT = {"kind": "unit"}


@pytest.fixture(scope="module")
def module():
    return build_module({})


def by_the_rule(rgb, view, width, height):
    x, y, ux, uy, vx, vy = view
    step = math.sqrt(4 * abs(ux * vy - uy * vx) / (width * height))
    level = max(0, math.floor(math.log2(step / 0.9))) if step else 0
    picture = rgb.astype(int)
    for _ in range(level):
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        blocks = picture[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2, 3)
        picture = (blocks.sum((1, 3)) + 2) // 4
    i = (2 * np.arange(width) + 1) / width - 1
    j = (2 * np.arange(height)[:, None] + 1) / height - 1
    across, down = (x + i * ux + j * vx) / 2**level - 0.5, (y + i * uy + j * vy) / 2**level - 0.5
    tent_x = np.maximum(0, 1 - abs(across[..., None] - np.arange(picture.shape[1])))
    tent_y = np.maximum(0, 1 - abs(down[..., None] - np.arange(picture.shape[0])))
    return np.einsum("jiy,jix,yxc->cji", tent_y, tent_x, picture, optimize=True) / 255


@pytest.mark.parametrize("frame", [(1, 1), (1, 40), (37, 1), (2, 3), (61, 83), (128, 96)])
def test_views_of_any_size_and_place(module, frame):
    rng = np.random.default_rng(frame)
    rgb = rng.integers(0, 256, (*frame, 3), np.uint8)
    width, height = map(int, rng.integers(1, 20, 2))
    views = [
        (*rng.uniform(-0.2, 1.2, 2) * frame[::-1], *rng.normal(0, 2 ** rng.uniform(-2, 8), 4))
        for _ in range(40)
    ]
    views += [(1, 1, 0, 0, 0, 0), (1e12, -1e12, 5, 0, 0, 5), (1, 1, 1e15, 0, 0, 1e15)]
    expected = [by_the_rule(rgb, view, width, height) for view in views]
    sampled = sample_views(rgb, views, width, height, UNIT, module)
    np.testing.assert_allclose(sampled, expected, atol=1e-4)


def test_small_views_in_any_order_find_their_rows_of_each_level_filled(module):
    rng = np.random.default_rng(0)
    rgb = rng.integers(0, 256, (1500, 21, 3), np.uint8)
    # Outwards from the middle, so that most views reach past what is filled, above or below.
    rows = 750 + np.arange(120) * 6.3 * rng.choice([-1, 1], 120)
    views = [(rng.uniform(0, 12), y, *rng.normal(0, 2 ** rng.uniform(2, 4), 4)) for y in rows]
    views += views[::3]
    expected = [by_the_rule(rgb, view, 5, 4) for view in views]
    np.testing.assert_allclose(sample_views(rgb, views, 5, 4, UNIT, module), expected, atol=3e-4)


def test_a_view_of_whole_pixels_gives_them_back(module):
    rgb = np.arange(6 * 8 * 3, dtype=np.uint8).reshape(6, 8, 3)
    (sampled,) = sample_views(rgb, [(4, 3, 4, 0, 0, 3)], 8, 6, UNIT, module)
    np.testing.assert_allclose(sampled * 255, rgb.transpose(2, 0, 1), atol=1e-4)


@pytest.mark.parametrize("spread", [0, 3, 128])
def test_standardising(module, spread):
    rgb = np.random.default_rng(0).integers(127 - spread // 2, 128 + spread, (40, 40, 3), np.uint8)
    view = (20, 20, 12, 3, -3, 12)
    unit = by_the_rule(rgb, view, 15, 15)

    weights = [0.299, 0.587, 0.114]
    standardise = {"kind": "standardise", "grey": weights, "floor": 0.03}
    grey = np.tensordot(weights, unit, 1)
    ((sampled,),) = sample_views(rgb, [view], 15, 15, standardise, module)
    np.testing.assert_allclose(sampled, (grey - grey.mean()) / (grey.std() + 0.03), atol=2e-3)
