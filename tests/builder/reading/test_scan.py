import json
import shutil

import pillow_heif
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjmodels import manifest

pillow_heif.register_heif_opener()
READING = {
    "hand": "234m406p23488s",
    "melds": [{"kind": "pon", "tiles": "777z"}],
    "win": "4s",
    "dora": "3p",
    "sure": True,
}


def scan(*arguments):
    result = CliRunner().invoke(main, ["scan", "--json", *map(str, arguments)])
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def saved(picture, path, **options):
    picture.save(path, **options)
    return path


def test_every_format_gives_the_same_reading(scene, tmp_path):
    files = [saved(scene, tmp_path / f"a.{kind}") for kind in ("jpg", "png", "webp", "heic")]
    files.append(saved(scene.convert("CMYK"), tmp_path / "print.jpg"))
    files.append(saved(scene.convert("RGBA"), tmp_path / "手牌 1.png"))
    result, readings = scan(*files)
    assert result.exit_code == 0
    assert [reading["file"] for reading in readings] == list(map(str, files))
    assert [{key: reading[key] for key in READING} for reading in readings] == [READING] * 6


def test_boxes_are_in_the_upright_photo(scene, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = saved(scene.rotate(90, expand=True), tmp_path / "b.png", exif=exif)
    _, (upright, turned) = scan(saved(scene, tmp_path / "a.png"), sideways)
    assert len(upright["tiles"]) == 14 and turned["tiles"] == upright["tiles"]


def test_any_angle_and_scale(scene, tmp_path):
    felt = scene.getpixel((0, 0))
    pictures = [
        scene.rotate(angle, Image.Resampling.BILINEAR, True, fillcolor=felt)
        for angle in (37, 90, 200)
    ]
    small = Image.new("RGB", (4000, 3000), felt)
    small.paste(scene.resize((800, 450)), (2900, 2300))
    pictures += [small, scene.resize((4000, 2250))]
    _, readings = scan(*(saved(p, tmp_path / f"{n}.jpg") for n, p in enumerate(pictures)))
    assert [(r["hand"], r["melds"]) for r in readings] == [(READING["hand"], READING["melds"])] * 5


def test_a_photo_without_tiles(tmp_path):
    sizes = [(640, 480), (1, 1), (5000, 2)]
    files = [saved(Image.new("RGB", size, "white"), tmp_path / f"{size[0]}.png") for size in sizes]
    result, readings = scan(*files)
    assert result.exit_code == 0
    assert [(r["hand"], r["sure"], r["tiles"]) for r in readings] == [("", False, [])] * 3


def test_a_dead_wall_is_read_as_indicators_and_is_no_hand(scene, tmp_path):
    _, [whole] = scan(saved(scene, tmp_path / "hand.png"))
    [(x, y, width, height)] = [t["box"] for t in whole["others"] if t["role"] == "indicator"]
    around = (x - 3 * width, y - height // 2, x + 5 * width, y + 3 * height // 2)
    wall = saved(scene.crop(around), tmp_path / "wall.png")
    _, [indicators] = scan("--indicators", wall)
    assert [indicators[key] for key in ("file", "dora", "sure")] == [str(wall), "3p", True]
    assert CliRunner().invoke(main, ["scan", str(wall)]).stdout == f"{wall}: no hand\n"
    assert 0.9 < whole["probability"] <= 1


def test_bad_files_are_named_and_the_others_still_read(scene, tmp_path):
    good = saved(scene, tmp_path / "good.jpg")
    (tmp_path / "text.jpg").write_text("no picture")
    causes = {"text.jpg": "not a JPEG", "missing.jpg": "No such file", "": "Is a directory"}
    for kind in ("jpg", "png", "heic"):
        whole = saved(scene, tmp_path / f"cut.{kind}").read_bytes()
        (tmp_path / f"cut.{kind}").write_bytes(whole[: len(whole) // 2])
        causes[f"cut.{kind}"] = "truncated"
    saved(Image.new("1", (10_001, 10_000)), tmp_path / "huge.png")
    causes["huge.png"] = "100 megapixels"
    result, lines = scan(*(tmp_path / name for name in causes), good)
    assert result.exit_code == 1 and lines[-1]["hand"] == READING["hand"]
    for line, cause in zip(lines, causes.values(), strict=False):
        assert (
            cause in line["error"] and line["file"] in line["error"] and "\n" not in line["error"]
        )


def test_drawing_never_replaces_a_photo(scene, tmp_path):
    photo = saved(scene, tmp_path / "a.jpg")
    before = photo.read_bytes()
    for _ in range(2):
        assert scan(photo, saved(scene, tmp_path / "a.png"), "--draw", tmp_path)[0].exit_code == 0
    assert photo.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "a-2.jpg",
        "a-3.jpg",
        "a.jpg",
        "a.png",
    ]
    assert Image.open(tmp_path / "a-2.jpg").size == scene.size


def test_a_model_with_the_wrong_hash_is_refused(scene, tmp_path):
    models = shutil.copytree(manifest.RELEASED, tmp_path / "models")
    next(models.glob("tile-*.int8.onnx")).write_bytes(b"changed")
    result, _ = scan(saved(scene, tmp_path / "a.jpg"), "--models", models)
    assert result.exit_code == 1 and "SHA-256" in result.stderr and result.stderr.count("\n") == 1
