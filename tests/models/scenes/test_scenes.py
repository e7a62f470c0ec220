import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.node.tile_art import app_tile_art
from mjmodels.classes import plain
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split
from mjmodels.evaluation.labels import read_labels
from mjmodels.scenes.blender import describe
from mjmodels.scenes.faces import art_set
from mjmodels.scenes.hands import deal_hand, remaining_tiles
from mjmodels.scenes.scene import random_scene
from mjmodels.scenes.sources import face_sets
from mjscoring.tiles import parse_tiles


@pytest.fixture(scope="module")
def faces():
    return art_set(app_tile_art())


def render(out, *options):
    arguments = ["--out", out, "--art", "app", "--count", 4, "--size", 480, *options]
    return CliRunner().invoke(main, ["render", *map(str, arguments)])


@pytest.mark.parametrize("shape", ["win", "waiting", "near"])
def test_hands_are_legal(shape):
    rng = Random(0)
    for melds in [0, 1, 2, 3, 4] * 40:
        hand = deal_hand(rng, shape, melds)
        assert len(hand.concealed) + 3 * melds == (13 if shape == "waiting" else 14)
        assert hand.wins == (shape == "win")
        everything = hand.tiles + remaining_tiles(rng, hand)
        assert set(Counter(map(plain, everything)).values()) == {4}
        assert max(everything.count(red) for red in ("0m", "0p", "0s")) <= 1


@pytest.mark.parametrize("seed", range(12))
def test_the_label_lists_what_lies_in_plain_view(faces, seed):
    scene = random_scene(Random(seed), faces, "melds", 640)
    label = scene.label
    named = Counter(parse_tiles(label["hand"] + "".join(meld["tiles"] for meld in label["melds"])))
    shown = Counter(tile.tile for tile in scene.tiles if tile.role in ("hand", "meld"))
    closed = sum(meld["kind"] == "ankan" for meld in label["melds"])
    assert shown - named == Counter(back=2 * closed)
    assert (named - shown).total() == 2 * closed
    assert label["melds"] and label["winning"] and not label["obscured"]


@pytest.mark.parametrize("seed", range(6))
def test_an_obscured_scene_hides_a_quarter_of_a_face(faces, seed):
    scene = random_scene(Random(seed), faces, "obscured", 640)
    hand = [tile for tile in scene.tiles if tile.role in ("hand", "meld")]
    assert len(hand) < 14 or max(tile.hidden for tile in hand) >= 0.25


def test_blender_is_given_the_compositors_camera(faces):
    scene = random_scene(Random(0), faces, "melds", 640)
    given = describe(Random(0), scene)
    focal, *principal = given["lens"][:3]
    # Blender's camera looks down its −z, with y up.
    x, y, z = ((given["points"] - given["pose"][:, 3]) @ given["pose"][:, :3]).T
    seen = np.column_stack([x, -y]) / -z[:, None] * focal + principal
    np.testing.assert_allclose(seen, scene.camera.project(given["points"]), atol=1e-6)
    assert given["sides"].sum() == len(given["points"]) == len(given["colours"])


def test_render_writes_the_same_readable_folder_with_any_number_of_workers(tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    assert render(one, "--workers", 1).exit_code == render(two, "--workers", 2).exit_code == 0
    assert all(file.read_bytes() == (two / file.name).read_bytes() for file in one.iterdir())
    photos, labels = load_photos([one]), read_labels(one)
    assert [photo.path for photo in photos] == [label.path for label in labels]
    assert len(photos) == 4 and all(photo.rendered and len(photo.tiles) >= 10 for photo in photos)
    ids = [box["id"] for box in json.loads((one / "annotations.json").read_text())["annotations"]]
    assert len(set(ids)) == len(ids)


def test_render_leaves_a_folder_that_is_in_use_alone(tmp_path):
    (tmp_path / "hands.jsonl").write_text("mine")
    result = render(tmp_path)
    assert result.exit_code == 1 and "not an empty folder" in result.output
    assert (tmp_path / "hands.jsonl").read_text() == "mine"


def test_held_aside_sets_reach_neither_training_nor_its_scenes(data_dir):
    aside = ("kim-jp-48", "marco-cn-small")
    training, validation = split(load_photos([data_dir]), aside)
    assert {photo.tile_set for photo in validation} == set(aside)
    assert not any("dev" in photo.path.parts[-2] for photo in training + validation)
    names = {faces.name for faces in face_sets(data_dir, [], None)}
    assert "kim-jp-parlour" in names and not names & {"martinpersson", *aside}
