"""The models folder of the first release, taken from the repository's history."""

import dataclasses
import io
import subprocess
import tarfile

import pytest
from click.testing import CliRunner

from mjbuild import Reader
from mjbuild.cli.main import main
from mjbuild.node.process import ROOT
from mjmodels import manifest
from mjmodels.evaluation.labels import Tiles, read_labels


@pytest.fixture(params=["as released", "with companions"])
def older(data_dir, tmp_path, request):
    command = ["git", "archive", "79beda0:models/weights"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path / "older", filter="data")
    if request.param == "with companions":
        # `adapt` gave each classifier a second member.
        models = dict(manifest.read(tmp_path / "older").models)
        for role in ("tile", "red", "turn"):
            models[role] = dataclasses.replace(models[role], members=models[role].members * 2)
        manifest.write(manifest.Manifest(models), tmp_path / "older")
    return tmp_path / "older"


def test_it_builds_a_site_and_reads_the_real_photos(older, data_dir, tmp_path):
    site = tmp_path / "site"
    result = CliRunner().invoke(main, ["dist", "--models", str(older), "--out", str(site)])
    assert result.exit_code == 0, result.output
    released = manifest.reader_file(manifest.RELEASED).read_bytes()
    assert (site / "runtime" / "reader.json").read_bytes() == released
    with Reader(older) as reader:
        labels = read_labels(data_dir / "photos" / "dev")
        right = [Tiles.of(reader.read(label.path).to_record()) == label.tiles for label in labels]
    assert sum(right) >= 27
