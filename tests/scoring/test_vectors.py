import gzip
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.node import twin
from mjmodels.errors import RefusedError
from mjscoring.vectors import reference_vectors
from mjscoring.vectors.coverage import coverage
from tests.scoring import differential, planted_faults


@pytest.fixture(scope="module")
def vectors():
    return reference_vectors()


@pytest.fixture(scope="module")
def site_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("site") / "vectors.json"
    twin.write_site_vectors(file)
    return file


def test_the_written_vectors_are_deterministic_and_pass(vectors, tmp_path):
    file = tmp_path / "vectors.jsonl"
    command = [sys.executable, "-m", "mjbuild", "vectors", "--out", str(file)]
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "yaku, open" in printed.stdout
    assert [json.loads(line) for line in file.read_text().splitlines()] == vectors
    result = CliRunner().invoke(main, ["verify", str(file)])
    assert (result.exit_code, result.stdout) == (
        0,
        f"{len(vectors)} records checked: no mismatch\n",
    )


def test_coverage_notices_a_gap(vectors):
    kept = [each for each in vectors if "suukantsu" not in each["expect"].get("yaku", ())]
    assert {row.topic: row.missing for row in coverage(kept)}["yaku, open"] == ["suukantsu"]


def test_the_site_set_is_small_and_covers_everything(site_file):
    assert len(gzip.compress(site_file.read_bytes())) <= 25_000
    assert [row for row in coverage(json.loads(site_file.read_text())) if row.missing] == []


def test_one_mismatch_fails_the_twin(vectors, monkeypatch):
    monkeypatch.setattr(twin, "reference_vectors", lambda: vectors[:9])
    assert twin.check_twin() == 9
    altered = vectors[0] | {"expect": vectors[0]["expect"] | {"points": 1}}
    monkeypatch.setattr(twin, "reference_vectors", lambda: [altered, *vectors[1:9]])
    with pytest.raises(RefusedError, match=f"1 of 9 .* {altered['id']}: points"):
        twin.check_twin()


def test_planted_faults_still_fit_the_twin_and_some_are_caught(site_file):
    assert len(set(map(planted_faults.with_fault, planted_faults.FAULTS))) >= 30
    on_site = json.loads(site_file.read_text())
    assert planted_faults.failing_ids(None, on_site) == []
    for fault in planted_faults.FAULTS[::12]:
        assert planted_faults.failing_ids(fault, on_site), fault


def test_planted_faults_still_fit_the_table_and_one_is_caught():
    assert len(set(map(planted_faults.with_fault, planted_faults.TABLE_FAULTS))) >= 20
    assert planted_faults.games_catch(planted_faults.TABLE_FAULTS[0])


def test_a_small_differential_run():
    differing, seen = differential.compare(hands=5000, seed=2)
    assert differing == []
    assert len(seen) > 45


def test_the_benchmark_reports_three_rates(vectors, tmp_path):
    (tmp_path / "hands").mkdir()
    wins = [each for each in vectors if each["rules"] == "tenhou" and "han" in each["expect"]]
    (tmp_path / "hands" / "a.jsonl").write_text("\n".join(map(json.dumps, wins)))
    printed = CliRunner().invoke(main, ["bench", "scoring", "--data", str(tmp_path), "--json"])
    report = json.loads(printed.stdout)
    assert report["hands"] == len(wins)
    assert report["hands_per_second"].keys() == {"python", "mahjong", "typescript"}
