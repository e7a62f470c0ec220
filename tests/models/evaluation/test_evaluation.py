import json

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjbuild.node.tile_art import app_tile_art
from mjmodels.errors import RefusedError
from mjmodels.evaluation.conditions import CONDITIONS
from mjmodels.evaluation.labels import failed_stage, read_labels
from mjmodels.evaluation.stress import CHANGES
from mjmodels.evaluation.warps import SQUARE, apply, pitch, yaw
from mjmodels.scenes.sample import sample_scene

LABEL = {"file": "a.jpg", "hand": "0m", "boxes": [{"tile": "0m", "box": [40, 30, 20, 28]}]}


@pytest.fixture
def label(tmp_path):
    (tmp_path / "hands.jsonl").write_text(json.dumps(LABEL))
    return read_labels(tmp_path)[0]


def evaluate(*arguments):
    result = CliRunner().invoke(main, ["eval", "--json", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return {line["suite"]: line for line in map(json.loads, result.stdout.splitlines())}


def test_yaw_and_pitch_scale_the_edges_as_defined():
    np.testing.assert_allclose(
        apply(yaw(0.1), SQUARE), [[-1, -1.1], [1, -0.9], [1, 0.9], [-1, 1.1]]
    )
    np.testing.assert_allclose(
        apply(pitch(0.1), SQUARE), [[-0.9, -1], [0.9, -1], [1.1, 1], [-1.1, 1]]
    )
    assert len({matrix.tobytes() for matrix in CONDITIONS.values()}) == 15


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_alters_the_photo_and_keeps_the_box_on_the_tile(label, name):
    picture = Image.new("RGB", (300, 100), (20, 60, 40))
    picture.paste((240, 240, 240), (40, 30, 60, 58))
    changed, moved = CHANGES[name](picture, label)
    assert changed.tobytes() != picture.tobytes()
    grey = np.asarray(changed.convert("L"))
    rows, columns = np.nonzero(grey > 0.85 * np.sort(grey, None)[-20])
    (box,) = moved.boxes
    assert (columns.mean(), rows.mean()) == pytest.approx(box.centre, abs=0.15 * box.width)


@pytest.mark.parametrize(
    ("tiles", "stage"),
    [
        ([], "detector"),
        ([("0m", 40), ("5z", 140)], "detector"),
        ([("6m", 40)], "kind"),
        ([("5m", 40)], "red"),
        ([("0m", 40)], "layout"),
    ],
)
def test_a_miss_is_traced_to_its_stage(label, tiles, stage):
    reading = {"tiles": [{"tile": t, "box": [x, 30, 20, 28]} for t, x in tiles], "others": []}
    assert failed_stage(label, reading) == stage


def test_a_bad_label_names_its_line(tmp_path):
    (tmp_path / "hands.jsonl").write_text(
        f'{json.dumps(LABEL)}\r\n\r\n{{"file": "b.jpg"}}', "utf-8-sig"
    )
    with pytest.raises(RefusedError, match=r"line 3 .* lacks 'hand'"):
        read_labels(tmp_path)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"melds": [{"kind": "pung", "tiles": "111m"}]}, "not 'pung'"),
        ({"boxes": [{"tile": "1m", "box": [float("nan"), 0, 5, 5]}]}, "is no box"),
        ({"boxes": [{"tile": "1m", "box": [0, 0, 0, 5]}]}, "is no box"),
    ],
)
def test_a_label_that_no_reading_could_match_is_refused(tmp_path, fault, cause):
    (tmp_path / "hands.jsonl").write_text(json.dumps(LABEL | fault))
    with pytest.raises(RefusedError, match=cause):
        read_labels(tmp_path)


def test_eval_lists_and_pictures_a_miss(tmp_path):
    sample_scene(app_tile_art(), "123m456p789s11222z", "2z").save(tmp_path / "<b>.jpg")
    labels = [
        {"file": "<b>.jpg", "hand": hand, "win": "2z"}
        for hand in ("123m456p789s11222z", "123m456p789s22233z")
    ]
    (tmp_path / "hands.jsonl").write_text("\n".join(map(json.dumps, labels)))
    hands = evaluate(tmp_path, "--out", tmp_path / "out")["hands"]
    assert hands["counts"]["exact"] == hands["counts"]["sure and wrong"] == [1, 2]
    assert [miss["name"] for miss in hands["misses"]] == ["<b>.jpg"]
    page = (tmp_path / "out" / "report.html").read_text()
    assert page.count("data:image/jpeg") == 1 and "&lt;b&gt;.jpg" in page


def test_the_released_models_on_real_photos(data_dir, tmp_path):
    suites = evaluate("--data", data_dir, "--out", tmp_path)
    hands, crops, stress, clips = (
        {what: times for what, (times, _) in suites[name]["counts"].items()}
        for name in ("hands", "crops", "stress", "clips")
    )
    assert hands["exact with melds right"] >= 27 and hands["winning tile right"] >= 15
    assert hands["sure"] >= 22 and hands["sure and wrong"] == 0
    assert stress["exact"] >= 0.9 * 336 and stress["sure and wrong"] <= 0.01 * 336
    assert (
        min(crops[name] for name in CONDITIONS) >= 0.99 * suites["crops"]["counts"]["unchanged"][1]
    )
    assert [times for what, times in crops.items() if "red-five errors" in what] == [0, 0, 0]
    assert clips["settled within 10 frames"] >= 45 and clips["settled on a wrong hand"] == 0
