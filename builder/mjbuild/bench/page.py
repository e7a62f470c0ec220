"""Lays out the folder that the frame benchmark serves to Chromium."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch

from mjbuild.compiler.assets import write_runtime
from mjbuild.compiler.toolchain import compile_c
from mjbuild.export.to_onnx import to_onnx
from mjbuild.node.process import node_command, npm_project
from mjmodels.arrays import Pixels
from mjmodels.inputs import example_shape
from mjmodels.manifest import Manifest
from mjmodels.nets.build import build_network
from mjmodels.recipe import load_recipe

# How often each model runs for one frame, in the yardstick and on the same graphs.
RUNS = {"detector": 1, "tile": 17, "red": 2}

PAGE = """<!doctype html>
<script type="importmap">
  { "imports": { "onnxruntime-web/wasm": "./ort.wasm.bundle.min.mjs" } }
</script>
<script type="module" src="page.mjs"
  onerror="fetch('result', { method: 'POST', body: JSON.stringify({ error: 'it did not load' }) })">
</script>
"""


def batch_shape(manifest: Manifest, role: str) -> tuple[int, int, int, int]:
    """The detector looks at a 16:9 frame of about its live size."""
    given = manifest.models[role].input
    if role != "detector":
        return RUNS[role], given["channels"], given["size"], given["size"]
    unit = given["multiple"]
    cells = given["live_pixels"] // unit**2
    rows = max(1, round((cells * 9 / 16) ** 0.5))
    return 1, given["channels"], rows * unit, max(1, cells // rows) * unit


def write_page(
    folder: Path, models_dir: Path, manifest: Manifest, frame: Pixels, rounds: int
) -> None:
    write_runtime(models_dir, "compiled", folder)
    (folder / "index.html").write_text(PAGE, encoding="utf-8")
    shutil.copyfile(node_command("bench-page")[-1], folder / "page.mjs")
    for name in ("ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"):
        shutil.copy(npm_project() / "node_modules/onnxruntime-web/dist" / name, folder)
    peak = Path(__file__).with_name("peak.c").read_text(encoding="utf-8")
    (folder / "peak.wasm").write_bytes(compile_c(peak))
    rgba = np.pad(frame, ((0, 0), (0, 0), (0, 1)), constant_values=255)
    (folder / "frame.rgba").write_bytes(rgba.tobytes())

    graphs, networks = {}, {}
    for role in RUNS:
        entry, shape = manifest.models[role], batch_shape(manifest, role)
        graphs[f"{role} yardstick"] = _write_yardstick(folder, role)
        networks[f"{role} compiled"] = {"network": role, "shape": shape}
        for precision in ("fp32", "int8"):
            files = [getattr(member, precision).file for member in entry.members]
            graphs[f"{role} {precision}"] = {"files": files, "shape": shape}
            for name in files:
                shutil.copyfile(models_dir / name, folder / name)
    size = {"height": frame.shape[0], "width": frame.shape[1]}
    plan = {"rounds": rounds, "frame": size, "graphs": graphs, "networks": networks}
    (folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")


def _write_yardstick(folder: Path, role: str) -> dict[str, Any]:
    """mjtensu's network for a role. Timing needs no trained weights."""
    recipe = load_recipe(f"mjtensu-{role}")
    torch.manual_seed(0)
    network, shape = build_network(recipe), example_shape(recipe)
    with torch.no_grad():
        # Batch norm learns the scale of its inputs. Without that, values fade layer by layer,
        # and could reach the subnormal floats that CPUs are slow on.
        for _ in range(20):
            network(torch.rand(shape))
    name = f"yardstick.{role}.onnx"
    (folder / name).write_bytes(to_onnx(recipe, network, []).SerializeToString())
    return {"files": [name], "shape": (RUNS[role], *shape[1:])}
