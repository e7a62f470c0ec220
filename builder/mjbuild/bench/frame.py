"""The frame benchmark: our whole reading against mjtensu's stack, and our kernels against ORT's."""

import math
import statistics
import tempfile
from pathlib import Path
from typing import Any

import onnx

from mjbuild.bench.chromium import find_chromium, run_page
from mjbuild.bench.page import RUNS, batch_shape, write_page
from mjbuild.bench.scene import Still, cluttered_tables
from mjmodels import manifest as manifests
from mjmodels.errors import RefusedError
from mjmodels.evaluation.labels import Tiles
from mjmodels.manifest import Manifest

SIDES = ("yardstick", "fp32", "int8", "compiled")


def measure_frame(models_dir: Path, rounds: int, chromium: Path | None) -> dict[str, Any]:
    browser, manifest = find_chromium(chromium), manifests.load(models_dir)
    tables = cluttered_tables()
    with tempfile.TemporaryDirectory() as name:
        write_page(Path(name), models_dir, manifest, tables, rounds)
        measured = run_page(browser, Path(name))
    if "error" in measured:
        raise RefusedError(f"the benchmark's page failed: {measured['error']}")
    work = {role: _multiply_adds(manifest, models_dir, role) for role in RUNS}
    outcomes = list(map(_outcome, tables, measured["tracked_readings"], strict=False))
    return {**summarise(measured, work), "tables": outcomes}


def _outcome(table: Still, reading: dict[str, Any]) -> dict[str, Any]:
    """A stream that has not settled takes longer, and one that lost its hand proves nothing."""
    right = Tiles.of(reading) == Tiles.of(table.label)
    return {"faces": table.faces, "right": right, "sure": reading["sure"]}


def summarise(measured: dict[str, Any], multiply_adds: dict[str, int]) -> dict[str, Any]:
    """Medians over the rounds, in milliseconds, and their ratios."""
    rounds = measured["rounds"]
    jobs, stages, cluttered, tracked, photo = (
        {name: statistics.median(one[part][name] for one in rounds) for name in rounds[0][part]}
        for part in ("jobs", "stages", "cluttered", "tracked", "photo")
    )
    times = {role: {side: jobs[f"{role} {side}"] for side in SIDES} for role in RUNS}
    yardstick, compiled = (
        sum(t[side] for t in times.values()) for side in ("yardstick", "compiled")
    )
    on_onnxruntime = {role: min(t["fp32"], t["int8"]) for role, t in times.items()}
    peak = measured["peak_multiply_adds"] / jobs["peak"]
    return {
        "frame_ratio": yardstick / stages["total"],
        "cluttered_ratio": yardstick / cluttered["total"],
        "tracked_ratio": yardstick / tracked["total"],
        **{f"{role}_ratio": on_onnxruntime[role] / t["compiled"] for role, t in times.items()},
        "frame_ratio_factors": {
            "networks": yardstick / sum(on_onnxruntime.values()),
            "runtime": sum(on_onnxruntime.values()) / compiled,
            "rest_of_frame": compiled / stages["total"],
        },
        "yardstick_ms": yardstick,
        "stages_ms": stages,
        "cluttered_ms": cluttered,
        "tracked_ms": tracked,
        "photo_ms": photo,
        "readback_ms": statistics.median(measured["readback"]),
        "cold_start_ms": measured["cold"],
        "inference_ms": times,
        "peak_multiply_adds_per_second": 1000 * peak,
        "share_of_peak": {r: multiply_adds[r] / t["compiled"] / peak for r, t in times.items()},
        **{key: measured[key] for key in ("crops", "reading", "browser")},
    }


def _multiply_adds(manifest: Manifest, folder: Path, role: str) -> int:
    """Of the convolutions as the graph defines them; some kernels need fewer."""
    total = 0
    for member in manifest.models[role].members:
        model = onnx.load_from_string((folder / member.fp32.file).read_bytes())
        axes = model.graph.input[0].type.tensor_type.shape.dim
        for axis, side in zip(axes, batch_shape(manifest, role), strict=True):
            axis.dim_value = side
        model.graph.ClearField("value_info")
        graph = onnx.shape_inference.infer_shapes(model).graph
        filters = {item.name: math.prod(item.dims[1:]) for item in graph.initializer}
        sizes = {
            item.name: math.prod(axis.dim_value for axis in item.type.tensor_type.shape.dim)
            for item in (*graph.value_info, *graph.output)
        }
        convolutions = (node for node in graph.node if node.op_type == "Conv")
        total += sum(sizes[node.output[0]] * filters[node.input[1]] for node in convolutions)
    return total
