"""What the networks are asked to say of covered, colourless and pale faces."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from mjmodels.classes import DETECTOR_PLANES, KINDS
from mjmodels.data.folders import load_photos
from mjmodels.recipe import load_recipe
from mjmodels.training import crops, windows
from mjmodels.training.ground import flatten_ground
from mjmodels.training.occlusion import occlude, wipe_a_mark
from mjmodels.training.tasks import make_task


@pytest.fixture(scope="module")
def photo(toy_data):
    return load_photos([toy_data])[0]


def batch(name, photo, count=200, **network):
    recipe = load_recipe(name)
    recipe = replace(recipe, network=replace(recipe.network, **network))
    task = make_task(recipe, [photo], 200, torch.device("cpu"))
    torch.manual_seed(0)
    return task.batch(count)


def test_an_obstacle_is_marked_where_it_hides_the_picture():
    dark, light = torch.full((64, 3, 40, 40), 0.1), torch.full((64, 3, 40, 40), 0.9)
    for pictures in (dark, light):
        torch.manual_seed(0)
        lost = occlude(pictures, torch.zeros(64, 2), 20, edges=0.2)[:, 0] > 0
    contrast = (light - dark).amax(1)
    assert 0.1 < lost.float().mean() < 0.6
    assert contrast[lost].max() <= 0.8 * 0.15 + 1e-6
    assert contrast[~lost].median() > 0.7


def test_a_wiped_pip_is_half_of_a_two_even_where_the_glare_cannot_be_seen():
    before = torch.full((200, 3, 40, 40), 0.8)
    upper, lower = np.s_[..., 9:17, 16:24], np.s_[..., 23:31, 16:24]
    before[upper] = before[lower] = 0.1
    after = before.clone()
    torch.manual_seed(0)
    lost = wipe_a_mark(after, 32)
    one_pip = before[0].clone()
    one_pip[upper] = 0.8
    traceless = (after - one_pip).abs().amax((1, 2, 3)) < 1e-6
    assert traceless.sum() >= 10
    torch.testing.assert_close(lost[traceless], torch.full_like(lost[traceless], 0.5))


def test_a_wipe_takes_nothing_from_a_blank_face_and_leaves_no_face_blank():
    faces = torch.full((100, 3, 40, 40), 0.8)
    torch.manual_seed(0)
    assert not wipe_a_mark(faces.clone(), 32).any()
    faces[..., 17:23, 17:23] = 0.1
    wipe_a_mark(faces, 32)
    assert (faces.amin((1, 2, 3)) < 0.75).all()


def test_a_flat_ground_leaves_the_tiles_as_they_were():
    torch.manual_seed(0)
    before = torch.rand(32, 3, 96, 96)
    after = before.clone()
    flatten_ground(after, torch.full((32, 1, 2), 48.0), 8 * torch.eye(2).expand(32, 1, 2, 2))
    torch.testing.assert_close(after[..., 40:56, 40:56], before[..., 40:56, 40:56])
    flat = after.diff(dim=3).abs().amax(1) < 1e-6
    assert 0.3 < flat.float().mean() < 0.9


@pytest.mark.parametrize(("covered", "illegible"), [(0.0, 0), (1.0, 0.9)])
def test_a_covered_face_is_illegible_and_keeps_a_best_guess(photo, monkeypatch, covered, illegible):
    monkeypatch.setattr(crops, "occlude", lambda c, *_, **__: torch.full_like(c[:, :1], covered))
    monkeypatch.setattr(crops, "wipe_a_mark", lambda c, _: torch.full((len(c),), covered))
    _, targets = batch("tile", photo)
    torch.testing.assert_close(targets.sum(1), torch.ones(200))
    assert not targets[32:176, -1].any()
    spoiled = torch.cat([targets[:32], targets[176:]])
    faces = spoiled[spoiled[:, crops.NONE] == 0]
    torch.testing.assert_close(faces[:, -1], torch.full((len(faces),), float(illegible)))
    assert (faces[:, : len(KINDS)].amax(1) > 0.09).all()


def test_what_a_scene_hides_is_illegible_or_else_left_out(photo):
    hidden = np.array([0.6 * (tile == "1m") for tile in photo.tiles], np.float32)
    spoiled = replace(photo, hidden=hidden, fault="obstacle")
    _, targets = batch("tile", spoiled)
    assert targets[:, 0].max() == pytest.approx(crops.BEST_GUESS)
    _, targets = batch("tile", spoiled, illegible=False)
    assert targets.shape[1] == 35 and not targets[:, 0].any()


def test_a_five_without_colour_is_neither_red_nor_plain(photo, monkeypatch):
    monkeypatch.setattr(crops, "OCCLUDED", 0.005)
    inputs, targets = (part[:-1] for part in batch("red", photo))
    # Grey and sepia pixels are all multiples of one colour.
    strengths = torch.linalg.svdvals(inputs.flatten(2))
    colour = strengths[:, 1] / strengths[:, 0]
    red, drained = targets[:, 1] > 0, targets[:, 2] > 0.89
    assert 5 < (red & drained).sum() < red.sum() / 3
    assert colour[red & drained].max() < colour[targets[:, 1] == 1].median() / 3
    assert (batch("red", replace(photo, fault="colourless"))[1][:, 2] > 0.89).all()


@pytest.mark.parametrize("name", ["tile", "turn"])
def test_grey_crops_with_pale_ink_are_negated(photo, monkeypatch, name):
    monkeypatch.setattr("mjmodels.training.marks.STRAY_INK", 0)
    dark, pale = (batch(name, replace(photo, pale_ink=flag), 16) for flag in (False, True))
    assert dark[0].std() > 0.5
    torch.testing.assert_close(pale, (-dark[0], dark[1]))


@pytest.mark.parametrize("pale_ink", [False, True])
def test_the_detector_learns_of_pale_ink_and_obstacles(photo, pale_ink):
    _, targets = batch("detector", replace(photo, pale_ink=pale_ink), 20)
    pale, obstacle, _ = targets[..., -3:].unbind(-1)
    negatives, occluded = (round(20 * share) for share in (windows.NEGATIVES, windows.OCCLUDED))
    assert pale.mean(1).tolist() == [not pale_ink] * negatives + [pale_ink] * (20 - negatives)
    assert obstacle[-occluded:].any() and not obstacle[:-occluded].any()
    assert targets[-occluded:, :, DETECTOR_PLANES.index("covered")].any()
