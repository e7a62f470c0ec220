"""Builds the site from the wheel's files alone, as an installation without PyTorch does."""

import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from mjbuild.files.cache import cache_dir
from mjbuild.files.paths import list_files
from mjbuild.node.process import ROOT

# An import of a name that is None in sys.modules fails, as if it were not installed.
WITHOUT_TRAINING = """
import sys
sys.modules.update(dict.fromkeys(["torch", "cv2", "safetensors", "matplotlib"]))
import mjbuild.cli.main
assert "site packages" in mjbuild.cli.main.__file__
mjbuild.Reader
mjbuild.cli.main.main()
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "麻雀 site packages")
    return folder / "麻雀 site packages"


@pytest.fixture(scope="module")
def mjbuild(installed, default_site):
    """Runs the installed command, with a cache that holds the npm packages and nothing else."""
    cache = installed.parent / "cache"
    cache.mkdir()
    # The user's own modules, under the names of the repository's folders.
    for name in ("builder", "models", "scoring"):
        (installed.parent / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    (cache / "npm").symlink_to(cache_dir() / "npm")
    env = {**os.environ, "PYTHONPATH": str(installed), "MJBUILD_CACHE": str(cache)}

    def run(*arguments):
        command = [sys.executable, "-B", "-c", WITHOUT_TRAINING, *arguments]
        return subprocess.run(
            command, cwd=installed.parent, env=env, capture_output=True, encoding="utf-8"
        )

    return run


def test_the_wheel_holds_no_packages_and_no_tests(installed):
    names = list(list_files(installed))
    assert "mjbuild/app/pwa/package-lock.json" in names
    tops = {name.split("/")[0] for name in names if ".dist-info" not in name}
    assert tops == {"mjbuild", "mjmodels", "mjscoring"}
    assert {f"{top}/py.typed" for top in tops} <= set(names)
    assert not [name for name in names if {"node_modules", "tests"} & set(name.split("/"))]


def test_help_needs_no_training_packages(mjbuild):
    result = mjbuild("--help")
    assert result.returncode == 0, result.stderr


def test_an_installation_is_only_read_and_builds_the_same_bytes(
    mjbuild, installed, default_site, read_folder
):
    def changed():
        return {path: path.stat().st_mtime_ns for path in [installed, *installed.rglob("*")]}

    before = changed()
    result = mjbuild("dist")
    assert "Bundle the app" in result.stdout, result.stderr
    assert read_folder(installed.parent / "dist") == read_folder(default_site)
    assert changed() == before


def test_a_twin_that_misses_a_vector_fails_the_build(mjbuild, installed, read_folder):
    assert mjbuild("dist").returncode == 0
    before = read_folder(installed.parent / "dist")
    sources = {
        path: path.read_bytes() for path in installed.glob("mjbuild/app/pwa/src/scoring/*.ts")
    }
    try:
        for path, code in sources.items():
            path.write_bytes(code.replace(b"Math.ceil", b"Math.floor"))
        result = mjbuild("dist")
    finally:
        for path, code in sources.items():
            path.write_bytes(code)
    assert result.returncode == 1
    assert "disagrees with" in result.stderr
    assert read_folder(installed.parent / "dist") == before
