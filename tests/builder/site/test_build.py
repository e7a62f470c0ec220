import json
import os
import re
import shutil
import signal
import subprocess
import sys
import uuid

import pytest
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjbuild.files.cache import cache_dir
from mjmodels import manifest

DIST = [sys.executable, "-m", "mjbuild", "dist"]


@pytest.fixture
def out(default_site, tmp_path):
    """An earlier build, in a folder with an awkward name."""
    return shutil.copytree(default_site, tmp_path / "東風 club" / "dist")


def dist(out, *options):
    return CliRunner().invoke(main, ["dist", f"--out={out}", *options])


def unseen_settings(tmp_path):
    """Options for a site that no cache holds."""
    name = uuid.uuid4().hex
    (tmp_path / f"{name}.toml").write_text(f'name = "{name}"')
    return name, f"--config={tmp_path / name}.toml"


def test_every_file_is_precached(default_site, read_folder):
    files = read_folder(default_site)
    precached = set(re.findall(r'"url":"([^"]+)"', files["sw.js"].decode()))
    assert {"licences.txt", "vectors.json", "runtime/manifest.json"} <= precached
    assert files.keys() - precached == {"sw.js", ".mjbuild.json"}


def test_a_rebuild_does_no_work_again_and_mends_the_site(default_site, out, read_folder):
    (out / "index.html").write_text("damaged")
    output = dist(out, f"--config={os.devnull}").stdout
    steps = re.findall(r"^(.*) \.\.\. [\d.]+ s$", output, re.M)
    assert steps == ["Check the settings and the models", f"Write {out}"]
    assert read_folder(out) == read_folder(default_site)
    total = sum(map(len, read_folder(out).values()))
    assert re.search(rf"total +{total / 1000:,.1f} ", output)


def test_a_file_that_left_the_cache_still_reaches_the_site(default_site, out, read_folder):
    page = (default_site / "index.html").read_bytes()
    sites = [p.parent for p in cache_dir().glob("sites/*/index.html") if p.read_bytes() == page]
    assert sites
    for site in sites:
        (site / "runtime" / "weights.bin").unlink(missing_ok=True)
    assert dist(out, f"--config={os.devnull}").exit_code == 0
    assert read_folder(out) == read_folder(default_site)


def test_a_club_s_settings_reach_the_site(out, read_folder):
    name = '東風 <b>&"$& {{policy}}'
    Image.new("RGB", (600, 600), (250, 10, 200)).save(out.parent / "our logo.png")
    (out.parent / "house.toml").write_text('preset = "wrc"')
    (out.parent / "club.toml").write_text(
        f"name = '{name}'\ntheme_colour = '#7a1f2b'\nicon = 'our logo.png'\nlanguage = 'ja'\n"
        "rules = 'house.toml'",
        encoding="utf-8",
    )
    result = dist(out, f"--config={out.parent / 'club.toml'}", "--runtime=onnxruntime")
    assert result.exit_code == 0, result.output
    files = read_folder(out)
    app = json.loads(files["manifest.webmanifest"])
    assert (app["name"], app["short_name"]) == (name, name)
    assert (app["theme_color"], app["lang"]) == ("#7a1f2b", "ja")
    assert "東風".encode() in files["index.html"]
    assert b"<b>" not in files["index.html"]
    with Image.open(out / "icon-192.png") as icon:
        assert icon.convert("RGB").getpixel((96, 96)) == pytest.approx((250, 10, 200), abs=8)
    assert any(re.search(rb"preset:.wrc.", content) for content in files.values())
    assert any(name.endswith(".onnx") for name in files)
    assert not any(b"our logo" in content for content in files.values())


def test_a_folder_that_is_no_site_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = dist(tmp_path)
    assert result.exit_code == 1
    assert "it holds index.html, which mjbuild did not put there" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("cause", ["SHA-256", "Node is not on the PATH", "neither a preset"])
def test_bad_input_is_one_line_and_leaves_the_site(cause, out, read_folder, tmp_path, monkeypatch):
    before = read_folder(out)
    models = shutil.copytree(manifest.RELEASED, tmp_path / "models")
    if cause == "SHA-256":
        (models / next(manifest.read(models).files()).file).write_bytes(b"changed")
    elif cause.startswith("Node"):
        monkeypatch.setenv("PATH", str(tmp_path))
    result = dist(out, f"--models={models}", f"--rules={'wcr' if 'preset' in cause else 'wrc'}")
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert cause in line
    assert read_folder(out) == before
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.skipif(sys.platform == "win32", reason="kills a process group")
def test_a_build_that_is_killed_at_any_step_leaves_a_whole_site(out, read_folder, tmp_path):
    old, (name, settings) = read_folder(out), unseen_settings(tmp_path)
    command, left = [*DIST, f"--out={out}", settings], []
    for step in (
        "Check the settings",
        "Get the npm",
        "Check the app",
        "Prepare",
        "Bundle",
        "Write",
    ):
        with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as build:
            printed = b""
            while step.encode() not in printed:
                printed += (more := build.stdout.read1())
                assert more, printed
            os.killpg(build.pid, signal.SIGKILL)
        left.append(read_folder(out))
    subprocess.run(command, check=True)
    new = read_folder(out)
    assert name.encode() in new["index.html"]
    assert all(site in (old, new) for site in left)
    assert list(out.parent.iterdir()) == [out]


def test_two_builds_at_once_leave_the_site_of_one(out, read_folder, tmp_path):
    commands = [[*DIST, f"--out={out}", unseen_settings(tmp_path)[1]] for _ in range(2)]
    builds = [subprocess.Popen(command) for command in commands]
    assert [build.wait() for build in builds] == [0, 0]
    together, alone = read_folder(out), []
    for command in commands:
        subprocess.run(command, check=True)
        alone.append(read_folder(out))
    assert alone[0] != alone[1]
    assert together in alone
