import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main

RECIPE = """role = "red"
[classifier]
size = 16
channels = 3
hidden = 8
stages = [{ fields = 2, pool = 2 }]
[training]
steps = 200
batch = 4
held_aside = ["validation"]
"""


@pytest.fixture
def arguments(toy_data, tmp_path):
    (tmp_path / "toy.toml").write_text(RECIPE)
    return lambda out, *more: [
        *("train", str(tmp_path / "toy.toml"), "--data", str(toy_data)),
        *("--out", str(tmp_path / out), *map(str, more)),
    ]


def test_a_run_killed_and_resumed_ends_as_one_left_alone(arguments, tmp_path):
    killed = tmp_path / "killed"
    with subprocess.Popen([sys.executable, "-m", "mjbuild", *arguments("killed")]) as process:
        while process.poll() is None and not (killed / "checkpoint-30.safetensors").exists():
            time.sleep(0.005)
        process.kill()
    assert (killed / "checkpoint.safetensors").exists()
    assert not (killed / "checkpoint-200.safetensors").exists()
    for out in ("killed", "whole"):
        subprocess.run([sys.executable, "-m", "mjbuild", *arguments(out)], check=True)
    for name in ("weights.safetensors", "checkpoint-200.safetensors"):
        assert (killed / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


def test_the_options_reach_the_methods(arguments, tmp_path):
    short = ("--steps", 3)
    assert CliRunner().invoke(main, arguments("teacher", *short)).exit_code == 0
    more = ("--teacher", tmp_path / "teacher", "--peer", tmp_path / "toy.toml", "--average", 1)
    result = CliRunner().invoke(main, arguments("student", *short, *more))
    lines = [line.partition(": kept step 3") for line in result.stdout.splitlines()]
    assert [Path(run).name for run, _, _ in lines] == ["student", "peer-1"]
    assert all(rest.endswith("before averaging") for _, _, rest in lines)
    assert (tmp_path / "student" / "peer-1" / "teachers.json").exists()


@pytest.mark.parametrize(
    ("more", "status", "message"),
    [
        (["--alpha", 1], 2, "needs a --teacher"),
        (["--against-mean"], 2, "needs a --peer"),
        (["--teacher", "tests"], 1, "is not a run"),
        (["--peer", "tile"], 1, "same role"),
    ],
)
def test_options_that_cannot_work_are_refused(arguments, tmp_path, more, status, message):
    result = CliRunner().invoke(main, arguments("out", *more))
    assert (result.exit_code, message in result.stderr) == (status, True)
    assert not (tmp_path / "out").exists()


def test_peers_that_differ_in_their_classes_are_refused(arguments, tmp_path):
    (tmp_path / "peer.toml").write_text(RECIPE.replace("hidden = 8", "illegible = true"))
    result = CliRunner().invoke(main, arguments("out", "--peer", tmp_path / "peer.toml"))
    assert (result.exit_code, "set illegible alike" in result.stderr) == (1, True)


def test_recipes_gives_the_cost_of_a_users_file_beside_ours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[b]mine.toml").write_text(RECIPE)
    result = CliRunner().invoke(main, ["recipes", "[b]mine.toml", "red", "--json"])
    mine, ours = map(json.loads, result.stdout.splitlines())
    # The convolution gives 16 channels on 16×16 pixels, and the head is 2 to 8 to 2.
    assert mine["multiply_adds"] == 16 * 16 * 16 * 27 + 2 * 8 + 8 * 2 < ours["multiply_adds"]
    assert "[b]mine.toml" in CliRunner().invoke(main, ["recipes", "[b]mine.toml"]).stdout
    assert "no recipe tyle.toml" in CliRunner().invoke(main, ["recipes", "tyle.toml"]).stderr
