import json

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjbuild.node.tile_art import app_tile_art
from mjmodels.data.folders import load_photos, load_test_photos
from mjmodels.data.names import our_names
from mjmodels.data.photos import split
from mjmodels.errors import RefusedError
from mjmodels.scenes.faces import art_set
from mjscoring.tiles import parse_tiles
from tests.models.adapt.night_set import photo_of

BOXES = [[20, 10, 40, 60], [100, 20, 40, 60]]
VIEWS = [[40, 40, 20, 0, 0, 30], [120, 50, 20, 0, 0, 30]]


def coco_folder(folder, names, boxes=BOXES, picture=None):
    """As Roboflow writes it: category 0 stands for the whole set."""
    folder.mkdir(parents=True)
    (picture or Image.new("RGB", (200, 100))).save(folder / "a_jpg.rf.1.jpg")
    categories = [{"id": 0, "name": "my-project-x7", "supercategory": "none"}]
    categories += [{"id": n, "name": name} for n, name in enumerate(names, 1)]
    document = {
        "categories": categories,
        "images": [{"id": 0, "file_name": "a_jpg.rf.1.jpg"}],
        "annotations": [
            {"image_id": 0, "category_id": n, "bbox": box} for n, box in enumerate(boxes, 1)
        ],
    }
    (folder / "_annotations.coco.json").write_text(json.dumps(document))


def yolo_folder(folder, names="['Man1', 'haku']", rows="0 .2 .4 .2 .6\n1 .6 .5 .2 .6"):
    for name in ("images", "labels"):
        (folder / name).mkdir(parents=True)
    Image.new("RGB", (200, 100)).save(folder / "images" / "a_jpg.rf.1.jpg")
    (folder / "labels" / "a_jpg.rf.1.txt").write_text(rows)
    (folder.parent / "data.yaml").write_text(f"train: ../train/images\nnc: 2\nnames: {names}\n")


@pytest.mark.parametrize("write", [lambda f: coco_folder(f, ["Man1", "haku"]), yolo_folder])
def test_a_divided_set_stays_divided(write, tmp_path):
    for part in ("train", "valid", "test"):
        write(tmp_path / part)
    (training,), (validation,) = split(load_photos([tmp_path]), ("kim",))
    assert training.path.is_relative_to(tmp_path / "train") and training.path.is_file()
    assert validation.path.is_relative_to(tmp_path / "valid")
    assert training.tiles == ("1m", "5z") and np.allclose(training.views, VIEWS)
    assert load_test_photos(tmp_path)[0] == tmp_path / "test"
    assert [photo.part for photo in load_photos([tmp_path / "valid"])] == [""]


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ("\n  0: 1m\n  1: 5z", "\ufeff0 0.2 0.4 0.2 0.6\r\n\r\n1.0\t0.6 0.5 0.2 0.6\r\n"),
        ("\n- 1m\n- 5z\n- unused", "0 .1 .1 .3 .1 .3 .7 .1 .7 .1 .1\n1 .5 .5 .6 .2 .7 .8"),
        ("[1m, 5z]", "0 .2 .4 .2 .6\n0 .5 .5 0 0\n1 .6 .5 .2 .6"),
    ],
)
def test_yolo_rows_may_be_polygons_and_saved_anyhow(names, rows, tmp_path):
    yolo_folder(tmp_path / "train", names, rows)
    Image.new("RGB", (50, 50)).save(tmp_path / "train" / "images" / "table.jpg")
    photo, background = load_photos([tmp_path])
    assert photo.tiles == ("1m", "5z") and np.allclose(photo.views, VIEWS)
    assert background.tiles == () and background.views.shape == (0, 6)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2 .5 .5 .1 .1", "no class 2"),
        ("0 .5 .5 .1", "a centre and size"),
        ("0 40 40 20 30", "from 0 to 1"),
        ("0 nan .5 .1 .1", "from 0 to 1"),
        ("1m .5 .5 .1 .1", "1m"),
    ],
)
def test_a_bad_yolo_row_is_named(row, cause, tmp_path):
    yolo_folder(tmp_path / "train", rows=f"0 .5 .5 .1 .1\n{row}")
    with pytest.raises(RefusedError, match=f"line 2: .*{cause}"):
        load_photos([tmp_path])


@pytest.mark.parametrize(
    ("tile", "names"),
    [
        ("1m", "1m 1M m1 Man1 1-man manzu_1 character_1 １ｍ 一萬 🀇"),
        ("9p", "9p Pin9 circle_9 dots-9 9tong"),
        ("3s", "3s Sou3 bamboo_3 3sou"),
        ("0m", "0m 5mr r5m Man5-Dora 5m_red aka5m 5rm"),
        ("1z", "1z z1 E Ton east east_wind EW 東"),
        ("5z", "5z haku P White white-dragon WD 白"),
        ("7z", "7z Chun C red RD"),
        ("other", "flower_2 Season1 3F joker"),
        ("tile", "tile Mahjong-Tiles"),
    ],
)
def test_usual_spellings(tile, names, tmp_path):
    assert set(our_names([], names.split(), {}, tmp_path).values()) == {tile}


def test_beside_initials_s_means_a_season(tmp_path):
    names = ["1B", "1C", "1D", "1S", "SW"]
    assert list(our_names(names, names, {}, tmp_path).values()) == ["1s", "1m", "1p", "other", "2z"]
    with pytest.raises(RefusedError, match="1C"):
        our_names(["1C", "1s"], ["1C"], {}, tmp_path)


def test_unknown_classes_are_listed_and_can_be_mapped(tmp_path):
    coco_folder(tmp_path / "set" / "train", ["bird", "12"])
    with pytest.raises(RefusedError, match=r"unknown classes: 12, bird\. "):
        load_photos([tmp_path / "set"])
    (tmp_path / "set" / "classes.toml").write_text('bird = "Sou1"\n12 = "3p"')
    assert load_photos([tmp_path / "set"])[0].tiles == ("1s", "3p")
    given = tmp_path / "given.toml"
    given.write_text('12 = "Ignore"')
    assert load_photos([tmp_path / "set"], given)[0].tiles == ("1s",)
    given.write_text('12 = "8z"')
    with pytest.raises(RefusedError, match="'8z' is no class"):
        load_photos([tmp_path / "set"], given)


def test_a_set_without_kinds_trains_the_detector_alone(tmp_path):
    for part in ("train", "valid"):
        yolo_folder(tmp_path / part, "[tile, tile]")
    options = ["--data", tmp_path, "--out", tmp_path / "run", "--steps", 1, "--batch", 2]
    refused = CliRunner().invoke(main, ["train", "tile", *map(str, options)])
    assert refused.exit_code == 1 and "only the detector" in refused.stderr
    assert CliRunner().invoke(main, ["train", "detector", *map(str, options)]).exit_code == 0
    assert (tmp_path / "run" / "weights.safetensors").is_file()


def test_eval_counts_what_boxes_allow(tmp_path):
    tiles = list(parse_tiles("123m456p23789s11z"))
    picture, centres = photo_of(art_set(app_tile_art()), [tiles], 3, plain_table=True)
    boxes = [[x - 35, y - 45, 70, 90] for x, y in centres]
    # One tile is mislabelled, one has no box, and one box has no tile.
    names, boxes = ["7z", *tiles[1:]], [*boxes[:-1], [0, 0, 20, 20]]
    coco_folder(tmp_path / "test", names, boxes, picture)
    arguments = ["eval", str(tmp_path), "--json", "--out", str(tmp_path / "report")]
    counts = json.loads(CliRunner().invoke(main, arguments).stdout)["counts"]
    assert counts["tiles found"] == [12, 13]
    assert counts["kinds right, of those found"] == [11, 12]
    assert counts["false tiles, of those read"] == [1, 13]
    report = (tmp_path / "report" / "report.html").read_text()
    assert "read 7z as 1m" in report and "<img" in report
