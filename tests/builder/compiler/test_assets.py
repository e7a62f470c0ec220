import dataclasses
import json

import numpy as np
import pytest

from mjbuild.compiler import assets, models
from mjbuild.compiler.assets import write_runtime
from mjmodels import manifest as manifests
from mjmodels.errors import RefusedError
from mjmodels.manifest import Entry, Manifest, Member, ModelFile
from tests.builder.compiler.graphs import Graph


def write_models(folder, classes=("a", "b"), operator=None, content=None, channels=3):
    """Each model is one convolution with two outputs."""
    graph = Graph(channels, 2**-8, 0)
    output = graph.conv(graph.input, np.arange(18 * channels).reshape(2, -1, 3, 3) - 27, 2**-4)
    shapes = {
        "detector": {"multiple": 4, "max_pixels": 999, "stride": 1, "live_pixels": 16},
        "tile": {"size": 8, "margin": 1},
        "red": {"size": 4, "margin": 1},
        "turn": {"size": 4, "margin": 1},
    }
    pooled = graph.node("GlobalAveragePool", graph.rounded(output, 2, 2**-2, 128).name)
    vector = graph.node("Flatten", graph.node(operator, pooled) if operator else pooled)
    folder.mkdir()
    entries = {}
    for role, shape in shapes.items():
        model = graph.model(output if role == "detector" else vector)
        model.graph.output[0].type.tensor_type.shape.dim.add()
        (path := folder / f"{role}.onnx").write_bytes(content or model.SerializeToString())
        member = Member(role, *[ModelFile.of(path)] * 3)
        entries[role] = Entry((member,), {"channels": 3, **shape}, {"kind": "unit"}, classes, {})
    manifests.write(Manifest(entries), folder)
    return folder


@pytest.fixture
def uncached(monkeypatch, tmp_path_factory):
    def fresh_folder(kind, key, fill):
        fill(folder := tmp_path_factory.mktemp(kind))
        return folder

    monkeypatch.setattr(assets, "cached_folder", fresh_folder)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_two_cold_builds_are_the_same_bytes(tmp_path, uncached):
    for name in ("one", "another"):
        write_runtime(write_models(tmp_path / f"{name}-models"), "compiled", tmp_path / name)
    assert set(contents(tmp_path / "one")) == {
        "manifest.json",
        "kernels.wasm",
        "reader.json",
        "weights.bin",
    }
    assert contents(tmp_path / "one") == contents(tmp_path / "another")


def test_a_second_build_compiles_nothing_but_still_checks_hashes(tmp_path, monkeypatch):
    folder = write_models(tmp_path / "models")
    write_runtime(folder, "compiled", tmp_path / "first")
    monkeypatch.delattr(models, "compile_models")
    write_runtime(folder, "compiled", tmp_path / "second")
    assert contents(tmp_path / "first") == contents(tmp_path / "second")
    (folder / "red.onnx").write_bytes(b"changed")
    with pytest.raises(RefusedError, match=r"red\.onnx .*SHA-256"):
        write_runtime(folder, "compiled", tmp_path / "third")


def test_a_miscompiled_network_fails_the_build(tmp_path, monkeypatch, uncached):
    lower = models.lower

    def faulty(model):
        step = lower(model)
        if not hasattr(step, "filters"):
            return step
        return dataclasses.replace(step, filters=step.filters.transpose(0, 2, 1, 3))

    monkeypatch.setattr(models, "lower", faulty)
    with pytest.raises(RefusedError, match="compiled detector model differs from onnxruntime"):
        write_runtime(write_models(tmp_path / "models"), "compiled", tmp_path / "out")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"classes": ("a", "b", "c")}, "its manifest entry describes"),
        ({"content": b"not a graph"}, "not a valid ONNX graph"),
        ({"channels": 2}, "detector model cannot run on its input"),
    ],
)
@pytest.mark.parametrize("runtime", assets.RUNTIMES)
def test_models_that_misfit_the_manifest_are_refused(tmp_path, fault, message, runtime):
    with pytest.raises(RefusedError, match=message):
        write_runtime(write_models(tmp_path / "models", **fault), runtime, tmp_path / "out")


def test_onnxruntime_takes_a_graph_that_the_compiler_refuses(tmp_path):
    folder = write_models(tmp_path / "models", operator="Softplus")
    with pytest.raises(RefusedError, match=r"Softplus.*--runtime onnxruntime"):
        write_runtime(folder, "compiled", tmp_path / "out")
    write_runtime(folder, "onnxruntime", tmp_path / "out")
    written = contents(tmp_path / "out")
    assert set(written) == {
        "manifest.json",
        "kernels.wasm",
        "reader.json",
        "detector.onnx",
        "tile.onnx",
        "red.onnx",
        "turn.onnx",
    }
    assert json.loads(written["manifest.json"])["models"]["red"]["classes"] == ["a", "b"]
