import hashlib
import json

import pytest

from mjmodels import manifest as manifests
from mjmodels.errors import RefusedError


def document():
    model = {"file": "net.onnx", "sha256": hashlib.sha256(b"net").hexdigest()}
    shapes = {
        "detector": {"multiple": 32, "max_pixels": 4096, "stride": 8, "live_pixels": 1024},
        "tile": {"size": 40, "margin": 1.1},
        "red": {"size": 32, "margin": 1.1},
        "turn": {"size": 32, "margin": 1.4},
    }
    models = {
        role: {
            "members": [{"recipe": role, **{k: dict(model) for k in ("weights", "fp32", "int8")}}],
            "input": {"channels": 3, **shape},
            "normalisation": {"kind": "unit"},
            "classes": ["a", "b"],
            "thresholds": {"sure": 0.5},
        }
        for role, shape in shapes.items()
    }
    return {"format": 1, "models": models}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "net.onnx").write_bytes(b"net")
    (tmp_path / "manifest.json").write_text(json.dumps(document()))
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_manifest_survives_an_editor_and_being_written_again(folder, encoding):
    (folder / "manifest.json").write_text(json.dumps(document()), encoding)
    manifest = manifests.load(folder)
    assert manifest.models["tile"].input["size"] == 40
    manifests.write(manifest, folder)
    assert manifests.load(folder) == manifest


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "net.onnx").write_bytes(b"other"), r"net\.onnx .*SHA-256"),
        (lambda f: (f / "net.onnx").unlink(), r"cannot read the model .*net\.onnx"),
        (lambda f: (f / "manifest.json").unlink(), r"cannot read .*manifest\.json"),
        (lambda f: (f / "manifest.json").write_text('{"format'), "is not JSON"),
        (lambda f: (f / "manifest.json").write_text("[]"), "must be an object"),
        (lambda f: (f / "manifest.json").write_text('{"format": 2}'), "needs a newer mjbuild"),
        (lambda f: (f / "manifest.json").write_text('{"format": 1, "models": {}}'), "no detector"),
    ],
)
def test_a_damaged_folder_gets_one_clear_line(folder, damage, message):
    damage(folder)
    with pytest.raises(RefusedError, match=message) as refusal:
        manifests.load(folder)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    ["../x.onnx", "/x.onnx", "a/b", "a\\b", "..", "C:x", "", "x\n", ".hidden", 7, "Manifest.json"],
)
def test_a_file_name_cannot_leave_the_folder(name):
    faulty = document()
    faulty["models"]["red"]["members"][0]["int8"]["file"] = name
    with pytest.raises(RefusedError, match=r"models\.red\.members\[0\]\.int8\.file must be"):
        manifests.parse(json.dumps(faulty).encode(), "manifest")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("members", [], "members must be a list that is not empty"),
        ("input", {"channels": 3, "size": 0.5, "margin": 1}, "input.size must be a whole number"),
        ("input", {"channels": 1, "size": 8, "margin": 1}, "channels must be 3"),
        ("normalisation", {"kind": "gamma"}, "kind must be one of"),
        ("normalisation", {"kind": "standardise", "floor": 0}, "floor must be above 0"),
        ("thresholds", {"sure": float("nan")}, "thresholds.sure must be a number"),
        ("classes", [1], r"classes\[0\] must be text"),
    ],
)
def test_a_wrong_field_is_named(key, value, message):
    faulty = document()
    faulty["models"]["tile"][key] = value
    with pytest.raises(RefusedError, match=message):
        manifests.parse(json.dumps(faulty).encode(), "manifest")
