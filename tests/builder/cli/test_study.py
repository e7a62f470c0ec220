import json
import shutil

import pytest
from click.testing import CliRunner
from PIL import Image

from mjbuild.cli.main import main
from mjmodels import manifest

RECIPE = """role = "red"
[classifier]
size = 16
channels = 3
hidden = 8
stages = [{ fields = 2, pool = 2 }, { fields = 2 }]
"""
STUDY = """seeds = 2
data = { scenes = 0, test_scenes = 0, test_sets = ["test"] }
training = { steps = 20, batch = 8, held_aside = ["validation"] }
variant = [
    { name = "alone", recipes = ["toy.toml", "toy.toml"] },
    { name = "dml", recipes = ["toy.toml", "toy.toml"], mutual = "pairwise", against = ["alone"] },
    { name = "taught", teacher = "alone", alpha = 0, against = ["alone"], recipes = [
        "toy.toml", "toy.toml"] },
    { name = "averaged", average_of = "alone" },
    { name = "ensemble", ensemble_of = "taught" },
]
claim = [{ text = "A | B", variant = "taught", against = "alone", expect = "alike" }]
"""


def study(folder, *more):
    arguments = ["study", folder / "study.toml", "--out", folder / "out", *more]
    return CliRunner().invoke(main, list(map(str, arguments)), env={"MJBUILD_DATA": None})


@pytest.fixture(scope="module")
def finished(toy_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "toy.toml").write_text(RECIPE)
    (folder / "study.toml").write_text(STUDY)
    result = study(folder, "--data", toy_data, "--workers", 2)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def test_the_results_pair_the_variants_and_give_their_costs(finished):
    results = json.loads((finished / "out" / "results.json").read_text())
    variants = {variant["name"]: variant for variant in results["variants"]}
    assert list(variants) == ["alone", "dml", "taught", "averaged", "ensemble"]
    # At α 0 the pair is the very same training.
    for difference in variants["taught"]["differences"]["alone"].values():
        assert difference == {"seeds": 2, "mean": 0, "margin": 0}
    assert "misses, 0.5% false red" in variants["alone"]["figures"]
    for cost, value in results["footprints"]["alone"].items():
        assert results["footprints"]["ensemble"][cost] == 2 * value > 0
    assert "| taught − alone | 2 | +0.00 ± 0.00 |" in (finished / "out/report.md").read_text(
        "utf-8"
    )
    assert list(variants["alone"]["curve"]) == ["10", "20"] and not variants["ensemble"]["curve"]
    for chart in ("map.png", "curves.png"):
        with Image.open(finished / "out" / chart) as picture:
            assert len(picture.getcolors(2**16)) > 10


def test_a_models_folder_is_measured_and_teaches(toy_data, tmp_path):
    folder = shutil.copytree(manifest.RELEASED, tmp_path / "models")
    (tmp_path / "toy.toml").write_text(RECIPE.replace("size = 16", "size = 32"))
    variants = """variant = [
        { name = "ours", models = "released", role = "red" },
        { name = "student", recipes = ["toy.toml"], teacher = "models", against = ["ours"] },
    ]"""
    (tmp_path / "study.toml").write_text(STUDY.partition("variant")[0] + variants)
    result = study(tmp_path, "--data", toy_data, "--seeds", 1, "--train-only")
    assert result.exit_code == 0, result.output
    seed = tmp_path / "out" / "seed-0"
    ours, copied, student = (
        json.loads((seed / name / "result.json").read_text())["students"]
        for name in ("ours", "student-teacher", "student")
    )
    assert ours == copied != student
    (teacher,) = json.loads((seed / "student/student-0/teachers.json").read_text())["teachers"]
    assert teacher["sha256"] == manifest.load(folder).models["red"].members[0].weights.sha256


def test_an_interrupted_study_does_only_what_is_left(copy, finished, toy_data):
    shutil.rmtree(copy / "out/seed-1/dml")
    (copy / "out/seed-1/taught/result.json").unlink()
    written = {file: file.stat().st_mtime_ns for file in copy.rglob("*.safetensors")}
    assert study(copy, "--data", toy_data, "--train-only").exit_code == 0
    assert written == {file: file.stat().st_mtime_ns for file in written}
    for name in ("dml/student-1/weights.safetensors", "dml/result.json", "taught/result.json"):
        again, first = (folder / "out/seed-1" / name for folder in (copy, finished))
        assert again.read_bytes() == first.read_bytes()


def test_a_report_can_be_made_of_what_has_finished(copy):
    shutil.rmtree(copy / "out/seed-1/dml")
    assert "give --data" in study(copy).stderr
    page = copy / "page.md"
    page.write_text("Before\n<!-- study study -->\nstale\n<!-- end of study study -->\nAfter\n")
    assert study(copy, "--report-only", "--page", page).exit_code == 0
    text = page.read_text("utf-8")
    assert text.startswith("Before\n<!-- study") and text.endswith("-->\nAfter\n")
    assert r"| A \| B | taught − alone: worst condition | +0.00 ± 0.00 | held |" in text
    assert "stale" not in text
    assert (copy / "images/study-study.png").read_bytes() == (copy / "out/map.png").read_bytes()
    assert "| dml − alone | 1 |" in (copy / "out/report.md").read_text("utf-8")


@pytest.mark.parametrize("mode", ["--train-only", "--report-only"])
def test_a_changed_teacher_is_refused(copy, mode):
    teacher = copy / "out/seed-0/alone"
    shutil.copy(teacher / "student-0/weights.safetensors", teacher / "student-1")
    result = study(copy, mode)
    assert (result.exit_code, "has changed" in result.stderr) == (1, True)


def test_a_page_without_the_studys_section_is_refused_and_kept(copy):
    (copy / "page.md").write_text("<!-- study study -->\nMine\n")
    result = study(copy, "--page", copy / "page.md")
    assert (result.exit_code, "needs the lines" in result.stderr) == (1, True)
    assert (copy / "page.md").read_text().endswith("Mine\n")


def test_results_of_other_settings_are_not_mixed_in(copy):
    result = study(copy, "--steps", 30)
    assert (result.exit_code, "other settings" in result.stderr) == (1, True)
