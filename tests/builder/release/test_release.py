import json
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from PIL import Image

from mjbuild import Reader
from mjbuild.cli.main import main
from mjmodels import manifest

PLAN = Path(__file__).parent / "tiny" / "plan.toml"


def test_a_release_goes_on_after_a_kill_and_leaves_a_measured_folder(toy_data, tmp_path):
    out = tmp_path / "models"
    out.mkdir()
    (out / "MODEL_CARD.md").write_text("mine")
    arguments = ["release", PLAN, "--data", toy_data, "--out", out, "--work", tmp_path / "work"]
    command = [sys.executable, "-m", "mjbuild", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "scenes-1: done\n" in process.stderr
        process.kill()

    again = subprocess.run(command, capture_output=True, text=True)
    assert again.returncode == 0, again.stderr
    assert "calibrate: done" in again.stderr and "\nscenes-1: done" not in f"\n{again.stderr}"
    models = manifest.load(out)
    assert models.reader and models.models["tile"].classes[-1] == "illegible"
    assert not set(models.files()) & set(manifest.read(manifest.RELEASED).files())
    measures = json.loads((out / models.measures.file).read_text())
    trial = measures["trials"]["tile-trial"]
    assert trial["results"].keys() == {"alone", "distilled-mutual", "teacher"}
    assert measures["suites"]["held-out wins: hands"]["exact"][1] == 2
    assert (out / "MODEL_CARD.md").read_text() == "mine"
    with Reader(out) as reader:
        assert not reader.read(Image.new("RGB", (64, 64))).sure

    finished = CliRunner().invoke(main, list(map(str, arguments)))
    assert finished.exit_code == 0 and ": done" not in finished.stderr
    assert manifest.load(out) == models


def test_a_folder_that_cannot_be_written_is_refused_before_any_work(toy_data, tmp_path):
    (tmp_path / "file").touch()
    arguments = ["--data", toy_data, "--out", tmp_path / "file" / "a", "--work", tmp_path / "work"]
    result = CliRunner().invoke(main, ["release", *map(str, arguments)])
    assert result.exit_code == 1 and "cannot write to" in result.stderr
    assert not (tmp_path / "work").exists()
