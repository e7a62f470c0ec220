"""`mjbuild adapt`, mostly around a stand-in for its training."""

import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from mjbuild.adapting import run
from mjbuild.cli.main import main
from mjbuild.node.tile_art import app_tile_art
from mjmodels import manifest
from mjmodels.adapt.comparison import HELD, OTHER, OWN
from mjmodels.evaluation import boxes
from mjmodels.evaluation.results import Result
from mjmodels.scenes.sample import sample_scene
from mjscoring.tiles import parse_tiles
from tests.models.adapt.night_set import night_set, photo_of

LABEL = "123789m456p19s67z"


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "photos").mkdir()
    picture, _ = photo_of(night_set(), [parse_tiles(LABEL)], 1, plain_table=True)
    picture.save(tmp_path / "photos" / f"{LABEL}.jpg")
    return tmp_path / "photos"


def adapt(*arguments):
    return CliRunner().invoke(main, ["adapt", "photos", *arguments])


def test_photos_that_are_left_out_are_named_and_pictured(photos):
    shutil.copy(photos / f"{LABEL}.jpg", photos / f"{LABEL[1:]}.jpg")
    shutil.copy(photos / f"{LABEL}.jpg", photos / "IMG_1.jpg")
    (photos / "1m.jpg").write_text("no picture")
    result = adapt("--check")
    assert (
        result.exit_code == 1
        and "1 of 4" in result.stdout
        and "No photo shows 456m" in result.stdout
    )
    assert f"{LABEL[1:]}.jpg: its label has 12 tiles, but 13" in result.stderr
    assert "IMG_1.jpg: it has no label" in result.stderr
    assert "1m.jpg: it is not a JPEG" in result.stderr
    report = (photos.parent / "runs/adapt/report.html").read_text()
    assert (report.count("<img"), report.count("<b>accepted</b>")) == (4, 1)


def results(held, other=45, wrong=0):
    hands = {"exact": (other, 50), "sure and wrong": (wrong, 50)}
    tiles = {boxes.RIGHT: (held, 26), boxes.FLAWLESS: (0, 2)}
    own = {"exact": (9, 50), "sure and wrong": (0, 50)}
    return {HELD: Result("", tiles), OWN: Result("", own), OTHER: Result("", hands)}


@pytest.fixture
def train_to(monkeypatch):
    """Training that changes a threshold, and measures as it is told."""

    def stand_in(after):
        def trained(learnt, held, roles, setting, out):
            changed = manifest.load(out)
            changed.models["detector"].thresholds["candidate"] = 0.123
            manifest.write(changed, out)
            return results(10), after

        monkeypatch.setattr(run, "adapt_models", trained)

    return stand_in


@pytest.mark.parametrize(
    ("after", "worse"),
    [(results(9), HELD), (results(26, 42), OTHER), (results(26, wrong=1), OTHER)],
)
def test_worse_models_are_not_written(after, worse, photos, train_to):
    train_to(after)
    out = shutil.copytree(manifest.RELEASED, photos.parent / "models")
    result = adapt("--out", "models")
    assert result.exit_code == 1 and f"not written: on {worse}" in result.stderr
    assert manifest.load(out) == manifest.load(manifest.RELEASED)


@pytest.mark.parametrize("gain", [0, 1])
def test_only_models_that_gain_are_kept_and_advised(photos, train_to, monkeypatch, gain):
    train_to(results(10 + gain, 44))
    monkeypatch.setattr(run, "missing_packages", lambda: ["fonts-seto"])
    result = adapt("--out", "models")
    assert result.exit_code == 0 and "the app's own design alone" in result.stdout
    assert ("dist --models" in result.stdout) == gain
    assert ("the released models serve" in result.stdout) != gain
    assert (manifest.load(photos.parent / "models") != manifest.load(manifest.RELEASED)) == gain


def test_nothing_is_trained_for_a_sorted_hand_that_the_models_read(photos, monkeypatch):
    monkeypatch.delattr(run, "adapt_models")
    (photos / f"{LABEL}.jpg").unlink()
    sample_scene(app_tile_art(), "789s123m11z234678p", "2m").save(photos / "123m234678p789s11z.jpg")
    for options in (["--check"], ["--out", "models"]):
        result = adapt(*options)
        assert result.exit_code == 0 and "the released models already read" in result.stdout
    assert "dist --models" not in result.stdout
    assert manifest.load(photos.parent / "models") == manifest.load(manifest.RELEASED)


def test_tuned_models_replace_their_roles_and_are_read_by_the_app(photos, monkeypatch):
    monkeypatch.setattr(run, "roles_to_tune", lambda samples: ["tile"])
    monkeypatch.setattr(run, "gained", lambda comparisons: True)
    result = adapt("--out", "models", "--effort", "0.0005")
    assert result.exit_code == 0, result.output
    assert "generated designs" in result.stdout
    adapted, released = (manifest.load(f) for f in (photos.parent / "models", manifest.RELEASED))
    tile = adapted.models["tile"]
    assert len(tile.members) == len(released.models["tile"].members) + 1
    untuned = replace(tile, members=released.models["tile"].members)
    assert {**adapted.models, "tile": untuned} == released.models
    assert (adapted.reader, adapted.measures) == (released.reader, None)


def test_a_folder_of_other_things_is_never_replaced(photos):
    result = adapt("--out", "photos")
    assert result.exit_code == 1 and "refusing to replace" in result.stderr
    assert (photos / f"{LABEL}.jpg").is_file()
