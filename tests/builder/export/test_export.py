"""`mjbuild export`, on tiny untrained networks and random pictures."""

import json
import re

import numpy as np
import onnx
import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file

from mjbuild.cli.main import main
from mjbuild.compiler.reference import predictor
from mjbuild.export import runs, to_onnx
from mjmodels import manifest as manifests
from mjmodels.nets.build import build_network
from mjmodels.recipe import load_recipe, parse_recipe
from mjmodels.runs import WEIGHTS, load_network, write_tensors

RECIPE = """
role = "{role}"
[classifier]
size = {size}
channels = 3
hidden = 8
stages = [{{ fields = 2, pool = 2 }}]
"""


class Checks:
    """Stands in for the training data. Accuracy falls by `loss` from fp32 to int8."""

    def __init__(self, size, loss):
        self.calibration = [np.random.default_rng(0).random((4, 3, size, size), np.float32)]
        self.scores = iter([0.9, 0.9 - loss])

    def accuracy(self, predict, entry=None):
        return 0.8 if entry else next(self.scores)


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.setattr(manifests, "RELEASED", tmp_path / "released")

    def invoke(*folders, out="models", losses=(0, 0, 0)):
        left = iter(losses)
        monkeypatch.setattr(runs, "check_set", lambda r, _: Checks(r.network.size, next(left)))
        options = ["--data", tmp_path, "--out", tmp_path / out]
        return CliRunner().invoke(main, map(str, ["export", *folders, *options]))

    return invoke


@pytest.fixture
def make_run(tmp_path):
    def make(seed, role="red", size=16):
        (folder := tmp_path / f"run-{seed}").mkdir()
        (folder / "small.toml").write_text(text := RECIPE.format(role=role, size=size))
        torch.manual_seed(seed)
        write_tensors(folder / WEIGHTS, build_network(parse_recipe("small", text)).state_dict())
        return folder

    return make


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_runs_of_one_role_become_an_ensemble_of_matching_files(export, make_run, tmp_path):
    result = export(make_run(1), make_run(2))
    assert result.exit_code == 0, result.output
    out = tmp_path / "models"
    manifest = manifests.read(out)
    manifests.check_files(manifest, out)
    assert len(manifest.models["red"].members) == 2
    batch = Checks(16, 0).calibration[0]
    for member in manifest.models["red"].members:
        recipe = parse_recipe(member.recipe, (out / member.recipe_file.file).read_text())
        expected = load_network(recipe, out / member.weights.file)(torch.tensor(batch)).detach()
        fp32, int8 = (onnx.load(out / graph.file) for graph in (member.fp32, member.int8))
        np.testing.assert_allclose(predictor(fp32)(batch), expected, atol=1e-5)
        np.testing.assert_allclose(predictor(int8)(batch), expected, atol=1e-2)
        assert "QuantizeLinear" in {node.op_type for node in int8.graph.node}
    for content in contents(out).values():
        assert tmp_path.name.encode() not in content and b'.py"' not in content


def test_a_new_run_replaces_its_role_and_nothing_else(export, make_run, tmp_path):
    out = tmp_path / "models"
    export(make_run(1), make_run(2, "tile"))
    (out / "notes.txt").write_text("mine")
    before = manifests.read(out)
    before.models["red"].thresholds["tuned"] = 0.25
    manifests.write(before, out)
    assert export(make_run(3)).exit_code == 0
    after = manifests.read(out)
    assert after.models["tile"] == before.models["tile"]
    assert after.models["red"].members != before.models["red"].members
    assert after.models["red"].thresholds["tuned"] == 0.25
    assert set(contents(out)) == {"manifest.json", "notes.txt", *(f.file for f in after.files())}


def test_a_new_folder_is_completed_with_the_released_models(export, make_run, tmp_path):
    export(make_run(1), make_run(2, "tile"), out="released")
    released = contents(tmp_path / "released")
    export(make_run(3))
    manifest = manifests.read(tmp_path / "models")
    manifests.check_files(manifest, tmp_path / "models")
    assert set(manifest.models) == {"tile", "red"}
    assert contents(tmp_path / "released") == released


def test_one_run_that_loses_accuracy_leaves_the_folder_as_it_was(export, make_run, tmp_path):
    export(make_run(1))
    before = contents(tmp_path / "models")
    result = export(make_run(2), make_run(3, "tile"), losses=(0.004, 0.006))
    assert result.exit_code == 1
    assert "run-3: int8 takes the accuracy from 90.00% to 89.40%" in result.output
    assert contents(tmp_path / "models") == before


def test_a_graph_that_differs_from_pytorch_is_refused(export, make_run, monkeypatch, tmp_path):
    def miscopied(network):
        copy = network.folded()
        copy[-1][-1].bias.data += 0.001
        return copy

    monkeypatch.setattr(to_onnx, "for_export", miscopied)
    result = export(make_run(1))
    assert result.exit_code == 1
    assert "onnxruntime differs from PyTorch" in result.output
    assert not (tmp_path / "models").exists()


def test_runs_with_different_inputs_are_no_ensemble(export, make_run):
    result = export(make_run(1), make_run(2, size=20))
    assert result.exit_code == 1
    assert "cannot be one ensemble" in result.output


@pytest.mark.parametrize("size", [16, 20])
def test_a_run_is_printed_beside_the_model_that_it_replaces(make_run, toy_data, tmp_path, size):
    """Biases outweigh all else, so that the old model always says red and the new one plain."""

    def exported(seed, size, biases):
        run = make_run(seed, size=size)
        weights = load_file(run / WEIGHTS) | {"head.4.bias": torch.tensor(biases)}
        write_tensors(run / WEIGHTS, weights)
        arguments = ["export", run, "--data", toy_data, "--out", tmp_path / "models"]
        result = CliRunner().invoke(main, map(str, arguments))
        assert "the int8 model that it replaces" in result.stdout, result.output
        return [float(share) for share in re.findall(r"([\d.]+)%", result.stdout)]

    _, always_red, released = exported(1, 16, [0.0, 50.0])
    _, always_plain, replaced = exported(2, size, [50.0, 0.0])
    assert released != always_red == replaced
    # Crops of another size are another random sample of the same photos.
    assert always_plain + replaced == pytest.approx(100, abs=0.02 if size == 16 else 10)


def test_a_student_whose_teacher_has_changed_is_refused(export, make_run, tmp_path):
    student, teacher = make_run(1), make_run(2)
    record = {"version": 1, "teachers": [{"run": f"../{teacher.name}", "sha256": "0" * 64}]}
    (student / "teachers.json").write_text(json.dumps(record))
    result = export(student)
    assert (result.exit_code, "has changed since" in result.output) == (1, True)
    assert not (tmp_path / "models").exists()


def test_a_pretrained_teacher_is_not_exported(export, tmp_path):
    recipe = load_recipe("red-teacher")
    (run := tmp_path / "teacher").mkdir()
    (run / "teacher.toml").write_text(recipe.text)
    write_tensors(run / WEIGHTS, build_network(recipe).state_dict())
    assert "use it as a --teacher" in export(run).output
