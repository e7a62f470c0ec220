import json
import shutil
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjbuild.node.tile_art import app_tile_art
from mjmodels import manifest
from mjmodels.errors import RefusedError
from mjmodels.evaluation.conditions import CONDITIONS
from mjmodels.evaluation.labels import failed_stage, read_labels
from mjmodels.evaluation.spoil import SPOILERS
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
    return list(map(json.loads, result.stdout.splitlines()))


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
    sample_scene(app_tile_art(), "123m678p789s11222z", "2z").save(tmp_path / "<b>.jpg")
    labels = [
        {"file": "<b>.jpg", "hand": hand, "win": "2z"}
        for hand in ("123m678p789s11222z", "123m678p789s22233z")
    ]
    (tmp_path / "hands.jsonl").write_text("\n".join(map(json.dumps, labels)))
    [hands] = evaluate(tmp_path, "--out", tmp_path / "out")
    assert hands["counts"]["exact"] == hands["counts"]["sure and wrong"] == [1, 2]
    assert [miss["name"] for miss in hands["misses"]] == ["<b>.jpg"]
    page = (tmp_path / "out" / "report.html").read_text()
    assert page.count("data:image/jpeg") == 1 and "&lt;b&gt;.jpg" in page
    assert "Reliability diagram" in page and ">1/2<" in page


def test_eval_measures_each_models_folder(tmp_path):
    sample_scene(app_tile_art(), "123m456p789s11222z", "2z").save(tmp_path / "a.jpg")
    (tmp_path / "hands.jsonl").write_text('{"file": "a.jpg", "hand": "123m456p789s11222z"}')
    blind = shutil.copytree(manifest.RELEASED, tmp_path / "blind")
    models = manifest.read(blind)
    models.models["detector"].thresholds["candidate"] = 2
    manifest.write(models, blind)
    arguments = [tmp_path, "--models", blind, "--models", manifest.RELEASED, "--out", tmp_path]
    lines = evaluate(*arguments)
    assert [(line["models"], line["counts"]["exact"]) for line in lines] == [
        (str(blind), [0, 1]),
        (str(manifest.RELEASED), [1, 1]),
    ]
    table = CliRunner().invoke(main, ["eval", *map(str, arguments)]).stdout
    assert any("0 of 1" in row and "1 of 1" in row for row in table.splitlines())


@pytest.mark.parametrize("name", SPOILERS)
def test_a_spoiler_changes_the_tile(label, name):
    picture = Image.new("RGB", (300, 100), (20, 60, 40))
    picture.paste((200, 30, 30), (40, 30, 60, 58))

    def ink(shown):
        return (np.asarray(shown.crop((40, 30, 60, 58))) == (200, 30, 30)).all(2).mean()

    assert np.mean([ink(SPOILERS[name][0](picture, label, Random(n))) for n in range(10)]) < 0.7
