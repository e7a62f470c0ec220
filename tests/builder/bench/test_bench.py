"""What the benchmark reports, but not how fast anything is."""

import json
import shutil

import onnx
import pytest
from click.testing import CliRunner

from mjbuild.bench.chromium import NAMES
from mjbuild.bench.frame import summarise
from mjbuild.bench.scene import HAND
from mjbuild.cli.commands.bench import show
from mjbuild.cli.main import main
from mjbuild.export.to_onnx import to_onnx
from mjmodels.nets.build import build_network, cost
from mjmodels.recipe import load_recipe


@pytest.mark.parametrize(
    ("name", "parameters", "file_bytes"),
    [
        ("mjtensu-detector", 1_170_000, 4_730_000),
        ("mjtensu-tile", 22_455, 522_705),
        ("mjtensu-red", 22_052, 662_382),
    ],
)
def test_the_yardstick_is_within_two_percent_of_the_published_sizes(name, parameters, file_bytes):
    recipe = load_recipe(name)
    network = build_network(recipe)
    for tensor in network.parameters():
        # Untrained biases are all alike, and the simplifier would store them once.
        tensor.data.normal_()
    model = to_onnx(recipe, network, [])
    assert cost(recipe).parameters == pytest.approx(parameters, rel=0.02)
    assert model.ByteSize() == pytest.approx(file_bytes, rel=0.02)
    if recipe.role == "detector":
        assert cost(recipe).multiply_adds == pytest.approx(435e6, rel=0.02)
        shape = onnx.shape_inference.infer_shapes(model).graph.output[0].type.tensor_type.shape
        assert [axis.dim_value for axis in shape.dim[1:]] == [2125, 33]


def test_ratios_are_of_medians_and_against_the_faster_precision():
    times = {"detector": (40, 15, 12, 3), "tile": (35, 20, 24, 4), "red": (5, 1, 1, 0.5)}
    jobs = {
        f"{role} {side}": time
        for role, sides in times.items()
        for side, time in zip(("yardstick", "fp32", "int8", "compiled"), sides, strict=True)
    }
    others = {"cluttered": {"total": 16}, "tracked": {"total": 4}, "photo": {"total": 90}}
    rounds = [
        {"jobs": {**jobs, "peak": 2}, "stages": {"total": total}, **others}
        for total in (9, 10, 500)
    ]
    rest = {"peak_multiply_adds": 80e6, "crops": {}, "reading": {}, "browser": ""}
    rest |= {"readback": [30, 2, 1], "cold": {}}
    result = summarise({"rounds": rounds, **rest}, dict.fromkeys(times, 80e6))
    assert (result["frame_ratio"], result["detector_ratio"], result["tile_ratio"]) == (8, 4, 5)
    assert result["share_of_peak"]["tile"] == 0.5
    assert (result["cluttered_ratio"], result["tracked_ratio"], result["readback_ms"]) == (5, 20, 2)
    factors = {"networks": 80 / 33, "runtime": 33 / 7.5, "rest_of_frame": 0.75}
    assert result["frame_ratio_factors"] == pytest.approx(factors)


@pytest.mark.skipif(not any(map(shutil.which, NAMES)), reason="needs Chromium on the PATH")
def test_the_timed_frames_are_really_read(capsys):
    outcome = CliRunner().invoke(main, ["bench", "--rounds", "1", "--json"])
    assert outcome.exit_code == 0, outcome.output
    result = json.loads(outcome.stdout)
    assert result["reading"] == {"hand": HAND, "melds": []}
    assert result["crops"]["tile"] >= 17 and result["crops"]["red"] >= 2
    assert {"frame_ratio", "tracked_ratio", "detector_ratio", "tile_ratio"} <= set(result)
    assert any(table["right"] for table in result["tables"])
    show(result)
    assert f"{result['tracked_ratio']:.1f}×" in capsys.readouterr().out
