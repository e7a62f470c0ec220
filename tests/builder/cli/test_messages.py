"""Odd paths and terminals get a line that names the cause, and never a traceback."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjmodels.manifest import RELEASED


def refusal(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code in (1, 2)
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    return result.stderr.splitlines()[-1]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        ["dist", "--out", "loop"],
        ["dist", "--out", "loop/site"],
        ["dist", "--models", "loop"],
        ["dist", "--config", "loop"],
        ["fetch", RELEASED, "--out", "loop"],
        ["fetch", "./loop", "--out", "models"],
        ["serve", "--dir", "loop"],
        ["scan", "loop"],
        ["adapt", "loop", "--check"],
        ["adapt", ".", "--out", "loop", "--report", "loop/report"],
    ],
    ids=lambda arguments: " ".join(arguments[:1] + arguments[-2:]),
)
def test_a_loop_of_links_is_named(arguments, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "loop" in refusal(*arguments)


def test_the_home_of_an_unknown_user_is_named(tmp_path, monkeypatch):
    assert "~no-one/x starts in the home" in refusal("fetch", "~no-one/x", "--out", "models")
    (tmp_path / "mjbuild.toml").write_text('models = "~no-one/y"')
    assert "~no-one/y starts in the home" in refusal("dist")
    monkeypatch.setenv("MJBUILD_CACHE", "~no-one/z")
    assert "~no-one/z starts in the home" in refusal("fetch", RELEASED, "--out", "models")


@pytest.mark.parametrize("cache", ["C# things", "loop"])
def test_a_cache_that_cannot_serve_names_the_way_out(cache, tmp_path, monkeypatch):
    (tmp_path / "loop").symlink_to("loop")
    monkeypatch.setenv("MJBUILD_CACHE", cache)
    line = refusal("dist")
    assert cache in line and "set MJBUILD_CACHE" in line


def test_a_name_that_the_code_page_lacks_is_escaped(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "é手.png")
    command = [sys.executable, "-m", "mjbuild", "scan", "é手.png"]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert output.decode("cp1252").strip() == "é\\u624b.png: no hand"
