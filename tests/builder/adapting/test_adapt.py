"""The command around training. `tests/browser/test_scanning.py` takes it from end to end."""

import shutil

import pytest
from click.testing import CliRunner

from mjbuild.adapting import run
from mjbuild.cli.main import main
from mjmodels import manifest
from mjmodels.adapt.comparison import HELD, OTHER, OWN
from mjmodels.evaluation import boxes
from mjmodels.evaluation.results import Result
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
    assert (photos.parent / "runs/adapt/report.html").read_text().count("<img") == 3


def results(held, other):
    hands = {"exact": (other, 50), "sure and wrong": (0, 50)}
    tiles = {boxes.RIGHT: (held, 26), boxes.FLAWLESS: (0, 2)}
    return {
        HELD: Result("", tiles),
        OWN: Result("", hands | {"exact": (9, 50)}),
        OTHER: Result("", hands),
    }


@pytest.mark.parametrize(
    ("after", "worse"), [(results(26, 44), None), (results(9, 45), HELD), (results(26, 38), OTHER)]
)
def test_worse_models_are_not_written(after, worse, photos, monkeypatch):
    def trained(learnt, held, setting, out):
        (out / "new").touch()
        return results(10, 45), after

    monkeypatch.setattr(run, "adapt_models", trained)
    out = photos.parent / "models"
    shutil.copytree(manifest.RELEASED, out)
    result = adapt("--out", "models")
    if worse:
        assert result.exit_code == 1 and f"not written: on {worse}" in result.stderr
        assert manifest.load(out) == manifest.load(manifest.RELEASED)
    else:
        assert result.exit_code == 0 and {path.name for path in out.glob("[!.]*")} == {
            "new",
            "MODEL_CARD.md",
        }


def test_a_folder_of_other_things_is_never_replaced(photos):
    result = adapt("--out", "photos")
    assert result.exit_code == 1 and "refusing to replace" in result.stderr
    assert (photos / f"{LABEL}.jpg").is_file()
