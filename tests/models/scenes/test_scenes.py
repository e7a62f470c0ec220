import json
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.node.tile_art import app_tile_art
from mjmodels.classes import plain
from mjmodels.data.folders import load_photos
from mjmodels.data.photos import split, views_of_corners
from mjmodels.data.sampling import Pyramid, scaled
from mjmodels.designs import random_design
from mjmodels.evaluation.labels import read_labels
from mjmodels.scenes import sources
from mjmodels.scenes.blender import describe
from mjmodels.scenes.compositor import composite
from mjmodels.scenes.faces import art_set
from mjmodels.scenes.hands import deal_hand, remaining_tiles
from mjmodels.scenes.shots import random_scene
from mjmodels.scenes.sources import Sources, face_sets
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
    # A closed kan shows two backs, or none.
    assert shown["back"] in range(0, 2 * closed + 1, 2)
    assert shown - named == Counter(back=shown["back"])
    assert (named - shown).total() == shown["back"]
    assert label["melds"] and label["winning"] and not label["obscured"]


@pytest.mark.parametrize("seed", range(6))
def test_an_obscured_scene_hides_a_quarter_of_a_face(faces, seed):
    scene = random_scene(Random(seed), faces, "obscured", 640)
    hand = [tile for tile in scene.tiles if tile.role in ("hand", "meld")]
    assert len(hand) < 14 or max(tile.hidden for tile in hand) >= 0.25


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("kind", "count"), [("wins", 14), ("near", 14), ("waiting", 13)])
def test_a_hands_label_has_its_tiles_and_its_indicators(faces, kind, count, seed):
    scene = random_scene(Random(seed), faces, kind, 480)
    label, shown = scene.label, lambda role: [t.tile for t in scene.tiles if t.role == role]
    assert Counter(parse_tiles(label["hand"])) == Counter(shown("hand"))
    assert len(shown("hand")) + 3 * len(label["melds"]) == count
    assert (label["winning"], label["obscured"]) == (kind == "wins", False)
    assert Counter(parse_tiles(label["dora"])) <= Counter(shown("indicator"))
    marked = [tile.tile for tile in scene.tiles if tile.winning]
    assert label["win"] == (marked[0] if marked and kind == "wins" else None)


@pytest.mark.parametrize("seed", range(4))
def test_a_lone_wall_is_labelled_with_all_its_indicators(faces, seed):
    scene = random_scene(Random(seed), faces, "walls", 480)
    laid = [block.face for block in scene.shot.blocks if block.role == "indicator"]
    assert laid and sorted(parse_tiles(scene.label["dora"])) == sorted(laid)
    assert not scene.label["hand"] and not any(tile.role == "hand" for tile in scene.tiles)


@pytest.mark.parametrize("seed", range(3))
def test_an_empty_scene_has_things_but_no_tiles(faces, seed):
    scene = random_scene(Random(seed), faces, "empty", 480)
    assert scene.blocks and not (scene.tiles or scene.label["hand"] or scene.label["dora"])


def test_the_corners_of_a_tile_hold_its_own_face(faces):
    """Each suit gets a flat colour of its own, so that a pixel tells which was drawn there."""
    hues = {"m": (255, 0, 0), "p": (0, 255, 0), "s": (0, 0, 255)}
    scenes = [random_scene(Random(seed), faces, "wins", 640) for seed in range(4)]
    for scene in scenes:
        prints = {
            name: np.full_like(face, hues[name[1]]) if name[1] in hues else face
            for name, face in scene.prints.items()
            if name[0].isdigit()
        }
        picture = composite(Random(0), replace(scene, prints=scene.prints | prints))
        for tile in scene.tiles:
            if tile.role == "hand" and tile.tile[1] in hues:
                x, y = tile.corners.mean(0).astype(int)
                assert picture[y, x].argmax() == "mps".index(tile.tile[1])


@pytest.mark.parametrize("dark", [False, True])
def test_a_generated_design_says_whether_its_ink_is_pale(dark, monkeypatch):
    monkeypatch.setattr(sources, "random_design", partial(random_design, dark=dark))
    rng = Random(2)
    scene = random_scene(rng, Sources(generated=1).pick(rng), "wins", 960)
    views = views_of_corners(np.array([t.corners for t in scene.tiles if t.role == "hand"]))
    pyramid = Pyramid(composite(rng, scene))
    crops = np.array([pyramid.sample(view, 24, 32) for view in scaled(views, 0.8)]).mean(3)
    # Ink covers the lesser part of a face, so it draws the mean away from the median.
    assert (crops.mean() > np.median(crops, (1, 2)).mean()) == scene.pale_ink == dark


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
    for out, workers in ((one, 1), (two, 2)):
        assert render(out, "--kind", "wins", "--workers", workers).exit_code == 0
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


@pytest.mark.parametrize("seed", range(4))
def test_an_obscured_wall_is_labelled_with_its_hidden_indicators_too(faces, seed):
    scene = random_scene(Random(seed), faces, "obscured-walls", 480)
    laid = [block.face for block in scene.shot.blocks if block.role == "indicator"]
    clear = [tile for tile in scene.tiles if tile.role == "indicator" and tile.hidden < 0.25]
    assert sorted(parse_tiles(scene.label["dora"])) == sorted(laid)
    assert len(clear) < len(laid) and scene.label["obscured"]
