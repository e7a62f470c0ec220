"""Lays out the folder that the frame benchmark serves to Chromium."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from PIL import Image

from mjbuild.bench.scene import Still, clip, photo, scene
from mjbuild.compiler.assets import write_runtime
from mjbuild.compiler.toolchain import compile_c
from mjbuild.export.to_onnx import to_onnx
from mjbuild.node.process import node_command, npm_project
from mjmodels.inputs import example_shape
from mjmodels.manifest import Manifest
from mjmodels.nets.build import build_network
from mjmodels.recipe import load_recipe

# How often each model runs for one frame, in the yardstick and on the same graphs.
RUNS = {"detector": 1, "tile": 17, "red": 2}
JPEG_QUALITY = 92

PAGE = """<!doctype html>
<script type="importmap">
  { "imports": { "onnxruntime-web/wasm": "./ort.wasm.bundle.min.mjs" } }
</script>
<body>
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
    folder: Path, models_dir: Path, manifest: Manifest, tables: Sequence[Still], rounds: int
) -> None:
    write_runtime(models_dir, "compiled", folder)
    (folder / "index.html").write_text(PAGE, encoding="utf-8")
    shutil.copyfile(node_command("bench-page")[-1], folder / "page.mjs")
    for name in ("ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"):
        shutil.copy(npm_project() / "node_modules/onnxruntime-web/dist" / name, folder)
    peak = Path(__file__).with_name("peak.c").read_text(encoding="utf-8")
    (folder / "peak.wasm").write_bytes(compile_c(peak))
    clips = _write_pictures(folder, tables)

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
    plan = {"rounds": rounds, "clips": clips, "graphs": graphs, "networks": networks}
    (folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")


def _write_pictures(folder: Path, tables: Sequence[Still]) -> list[list[str]]:
    """Returns the names of each clip's frames."""
    Image.fromarray(scene()).save(folder / "clean.png", compress_level=1)
    photo(tables[0]).save(folder / "photo.jpg", quality=JPEG_QUALITY)
    clips: list[list[str]] = []
    for table in tables:
        clips.append([])
        for index, frame in enumerate(clip(table)):
            name = f"table-{len(clips)}-{index}.jpg"
            frame.save(folder / name, quality=JPEG_QUALITY)
            clips[-1].append(name)
    return clips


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
