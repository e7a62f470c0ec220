import dataclasses
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from mjbuild import Reader, ReadMeld, RefusedError
from mjbuild.node.process import ROOT
from mjscoring import hand_from_record, resolve_rules, score

RECORD = {"hand": "234m406p23488s", "melds": [{"kind": "pon", "tiles": "777z"}], "win": "4s"}
BLANK = Image.new("RGB", (64, 48))


@pytest.fixture(scope="module")
def reader():
    with Reader() as reader:
        yield reader


def test_every_kind_of_source_gives_the_same_reading(reader, scene, tmp_path):
    path = tmp_path / "手牌.png"
    scene.save(path, compress_level=1)
    with Image.open(path) as opened:
        sources = (path, str(path), path.read_bytes(), opened, np.asarray(scene))
        [reading] = {reader.read(source) for source in sources}
    assert reading.to_record() == RECORD
    assert reading.melds == (ReadMeld("pon", "777z"),)
    assert [tile.tile for tile in reading.tiles if tile.winning] == ["4s"]
    assert str(reading) == "234m406p23488s, pon 777z, win 4s, dora 3p (sure)"
    with pytest.raises(dataclasses.FrozenInstanceError):
        reading.tiles[0].tile = "1m"
    assert score(hand_from_record(reading.to_record()), resolve_rules("tenhou")).han == 2


def test_a_huge_photo_is_answered_in_its_own_pixels(reader, scene):
    small, huge = reader.read(scene), reader.read(scene.resize([7 * side for side in scene.size]))
    assert huge.to_record() == RECORD
    for one, other in zip(small.tiles, huge.tiles, strict=True):
        assert np.divide(other.box, 7) == pytest.approx(one.box, abs=5)
        assert np.mean(other.corners, 0) / 7 == pytest.approx(np.mean(one.corners, 0), abs=5)


def test_the_manual_s_example_prints_what_it_says(scene, tmp_path, monkeypatch, capsys):
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    monkeypatch.chdir(tmp_path)
    scene.save("hand.jpg")
    exec(example)
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", example)


def test_a_real_photo_is_scored(reader, data_dir):
    reading = reader.read(data_dir / "photos" / "dev" / "hand-26.jpg")
    hand = hand_from_record({**reading.to_record(), "flags": ["riichi"]})
    assert reading.sure and score(hand, resolve_rules("tenhou")).han >= 1


def test_threads_get_their_own_answers(reader, scene):
    with ThreadPoolExecutor(4) as pool:
        hands = [reading.hand for reading in pool.map(reader.read, [scene, BLANK] * 3)]
    assert hands == [RECORD["hand"], ""] * 3


def test_a_bad_photo_leaves_the_reader_usable(reader):
    with pytest.raises(RefusedError, match="the photo is not a JPEG"):
        reader.read(b"<html>")
    assert str(reader.read(BLANK)) == "no hand"


def test_a_closed_reader_and_missing_models_say_so(tmp_path):
    with Reader() as reader:
        pass
    with pytest.raises(RefusedError, match="the reader is closed"):
        reader.read(BLANK)
    with pytest.raises(RefusedError, match=r"cannot read .*manifest\.json"):
        Reader(models=str(tmp_path))


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, mjbuild; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "PIL", "click", "mjmodels"} & set(loaded)
