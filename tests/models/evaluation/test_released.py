"""Floors for the released models. They sit a little below the figures, so that no photo rules."""

import json

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.reading.reader import open_reader
from mjmodels.evaluation.clips import measure_clips
from mjmodels.evaluation.conditions import CONDITIONS
from mjmodels.evaluation.labels import read_labels

RIGHT, SURE, WRONG = "exact with melds right", "sure", "sure and wrong"


@pytest.fixture
def measure(data_dir, tmp_path):
    def counts(folder, suite):
        arguments = [data_dir / "photos" / folder, "--suite", suite, "--out", tmp_path]
        result = CliRunner().invoke(main, ["eval", "--json", *map(str, arguments)])
        assert result.exit_code == 0, result.output
        return {what: times for what, (times, _) in json.loads(result.stdout)["counts"].items()}

    return counts


def test_close_photos(measure):
    hands = measure("dev", "hands")
    assert hands[RIGHT] >= 27 and hands["winning tile right"] >= 15
    assert hands[SURE] >= 14 and hands[WRONG] == 0


def test_close_photos_under_stress(measure):
    stress = measure("dev", "stress")
    assert stress["exact"] >= 0.97 * 336 and stress[WRONG] <= 1


def test_close_photos_as_other_designs(measure):
    designs = measure("dev", "designs")
    assert designs["right as a negative"] >= 25 and designs["right with indices"] >= 27


def test_crops(measure):
    crops = measure("dev", "crops")
    assert min(crops[name] for name in CONDITIONS) >= 0.98 * 434
    assert sum(times for what, times in crops.items() if "red-five errors" in what) <= 3


def test_clips(measure):
    clips = measure("dev", "clips")
    assert clips["settled within 10 frames"] >= 42 and clips["settled on a wrong hand"] == 0


def test_whole_tables(measure):
    tables = measure("tables", "hands")
    assert tables[RIGHT] >= 6 and tables[WRONG] == 0


def test_dead_walls(measure):
    walls = measure("walls", "walls")
    assert walls["indicators right"] >= 8 and walls[WRONG] == 0


def test_spoiled_photos(measure):
    assert measure("spoiled", "hands")[WRONG] == 0


def test_clips_of_spoiled_photos(data_dir):
    # A clip has room around its photo, so a hand that was cut off would seem to end there.
    labels = read_labels(data_dir / "photos" / "spoiled")
    whole = [label for label in labels if not label.path.name.startswith("cut-off")]
    with open_reader() as reader:
        counts = measure_clips(reader, whole, lambda: None).counts
    assert counts["settled on a wrong hand"] == (0, 50)
