import copy
import dataclasses
import itertools
import json
import shutil

import pytest
import torch
from safetensors.torch import load_file

from mjbuild.export.folder import NewMember, current_models, install
from mjmodels import manifest
from mjmodels.data.folders import load_photos
from mjmodels.errors import RefusedError
from mjmodels.files import file_hash
from mjmodels.manifest import RELEASED
from mjmodels.recipe import load_recipe, parse_recipe
from mjmodels.runs import WEIGHTS, load_run, write_tensors
from mjmodels.training import checkpoint
from mjmodels.training.averaging import refresh_norms
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.dataset import Dataset
from mjmodels.training.loop import learn, train, train_side_by_side
from mjmodels.training.methods import mutual_loss
from mjmodels.training.precision import fastest_precision


def toy_recipe(name="toy", fields=2, turns=8, size=16):
    return parse_recipe(
        name,
        f"""role = "tile"
        [classifier]
        size = {size}
        channels = 1
        hidden = 16
        turns = {turns}
        stages = [{{ fields = {fields}, pool = 2 }}, {{ fields = 4, multiplier = 1 }}]
        [training]
        steps = 30
        batch = 8
        held_aside = ["validation"]""",
    )


CPU = torch.device("cpu")
TOY, OTHER = toy_recipe(), toy_recipe("other", fields=6, turns=4)


@pytest.fixture(scope="module")
def photos(toy_data):
    return load_photos([toy_data])


@pytest.fixture(scope="module")
def alone(photos, tmp_path_factory):
    out = tmp_path_factory.mktemp("alone")
    train(TOY, photos, out)
    return out


@pytest.fixture(scope="module")
def teacher(photos, tmp_path_factory):
    out = tmp_path_factory.mktemp("teacher")
    train(OTHER, photos, out, seed=5)
    return out


def same(one, other):
    return file_hash(one / WEIGHTS) == file_hash(other / WEIGHTS)


def stop_at(last):
    def report(step, state):
        if step == last:
            raise KeyboardInterrupt

    return report


def test_training_lowers_the_validation_loss_and_keeps_the_best(alone):
    history = checkpoint.read_history(alone)
    assert [entry["step"] for entry in history] == [10, 20, 30]
    assert history[-1]["loss"] < history[0]["loss"]
    best = min(history, key=lambda entry: entry["loss"])
    assert file_hash(alone / WEIGHTS) == file_hash(checkpoint.snapshot(alone, best["step"]))


def test_another_seed_gives_other_weights(photos, alone, tmp_path):
    train(TOY, photos, tmp_path, seed=1)
    assert not same(tmp_path, alone)


def test_alpha_zero_is_plain_training(photos, alone, teacher, tmp_path):
    for alpha in (0, 0.5):
        train(TOY, photos, tmp_path / str(alpha), method=Method(teachers=(teacher,), alpha=alpha))
    assert same(tmp_path / "0", alone)
    assert not same(tmp_path / "0.5", alone)


def test_dml_and_dml_e_train_two_students_alike(photos, alone, tmp_path):
    dml, dml_e = tmp_path / "dml", tmp_path / "dml-e"
    train(TOY, photos, dml, peers=[OTHER])
    train(TOY, photos, dml_e, peers=[OTHER], method=Method(against_mean=True))
    assert same(dml, dml_e)
    assert same(dml / "peer-1", dml_e / "peer-1")
    assert not same(dml, alone)
    assert load_run(dml / "peer-1")[0].network == OTHER.network


def test_peers_of_one_recipe_start_apart(photos, tmp_path):
    train(TOY, photos, tmp_path, peers=[TOY])
    assert not same(tmp_path, tmp_path / "peer-1")


def test_all_are_shown_one_batch_and_no_teacher_moves(photos, teacher, tmp_path):
    short = dataclasses.replace(TOY, training=dataclasses.replace(TOY.training, steps=1))
    students = [Student(short, tmp_path), Student(OTHER, tmp_path / "peer", 1)]
    cohort = Cohort(students, Method(teachers=(teacher,)), 0, Dataset(short, photos, CPU))
    taught_by, seen = cohort.teachers[0].network, {}

    def note_first(network, given):
        seen.setdefault(network, given[0])

    for network in (*cohort.networks, taught_by):
        network.register_forward_pre_hook(note_first)
    before = copy.deepcopy(taught_by.state_dict())
    train_side_by_side([cohort], 0, lambda step, state: None)
    assert [torch.equal(view, seen[taught_by]) for view in seen.values()] == [True] * 3
    torch.testing.assert_close(taught_by.state_dict(), before, rtol=0, atol=0)


def test_peers_take_turns(photos, tmp_path, monkeypatch):
    dataset, shown = Dataset(TOY, photos, CPU), []
    students = [Student(TOY, tmp_path), Student(OTHER, tmp_path / "peer", 1)]
    cohort = Cohort(students, Method(), 0, dataset)
    first, second = copy.deepcopy(cohort.networks)

    def spy(own, peers, against_mean):
        shown.append(peers[0].detach())
        return mutual_loss(own, peers, against_mean=against_mean)

    monkeypatch.setattr("mjmodels.training.methods.mutual_loss", spy)
    inputs, targets = dataset.task.batch(8)
    learn(cohort, inputs, targets, [], 0.1)
    with fastest_precision(CPU):
        stale, waiting, updated = (n(inputs).float() for n in (first, second, cohort.networks[0]))
    torch.testing.assert_close(shown, [waiting, updated], rtol=0, atol=0.01)
    assert (updated - stale).abs().max() > 0.1


@pytest.mark.parametrize("members", [1, 2])
def test_a_models_folder_teaches_as_the_runs_of_its_members_do(
    photos, alone, teacher, tmp_path, members
):
    runs, folder = [teacher, alone][:members], tmp_path / "models"
    stored = [
        NewMember("tile", recipe.name, (run / WEIGHTS).read_bytes(), b"", b"", recipe.text.encode())
        for run, recipe in zip(runs, (OTHER, TOY), strict=False)
    ]
    install(
        folder, current_models(folder), {"tile": manifest.load(RELEASED).models["tile"]}, stored
    )
    train(TOY, photos, tmp_path / "a", method=Method(teachers=(folder,)))
    train(TOY, photos, tmp_path / "b", method=Method(teachers=tuple(runs)))
    assert same(tmp_path / "a", tmp_path / "b") and not same(tmp_path / "a", alone)


@pytest.mark.parametrize("muon", [False, True])
def test_a_stopped_cohort_goes_on_to_the_same_weights(photos, teacher, tmp_path, muon):
    toy = dataclasses.replace(TOY, training=dataclasses.replace(TOY.training, muon=muon))
    options = {"peers": [OTHER], "method": Method(teachers=(teacher,)), "average": 1}
    train(toy, photos, tmp_path / "whole", **options)
    for last in (4, 17, 30):
        with pytest.raises(KeyboardInterrupt):
            train(toy, photos, tmp_path / "stopped", report=stop_at(last), **options)
    train(toy, photos, tmp_path / "stopped", report=stop_at(30), **options)
    for run in (".", "peer-1"):
        assert same(tmp_path / "whole" / run, tmp_path / "stopped" / run)


@pytest.mark.parametrize("writes", [0, 1, 4, 5])
def test_a_stop_between_two_files_loses_nothing(photos, alone, tmp_path, monkeypatch, writes):
    countdown = stop_at(writes)
    counter = itertools.count()

    def write(path, tensors):
        countdown(next(counter), "")
        write_tensors(path, tensors)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("mjmodels.training.checkpoint.write_tensors", write)
        train(TOY, photos, tmp_path)
    train(TOY, photos, tmp_path)
    for file in (*alone.glob("checkpoint-*"), alone / WEIGHTS):
        assert file_hash(tmp_path / file.name) == file_hash(file)


def test_cohorts_side_by_side_train_as_they_would_alone(photos, alone, tmp_path):
    dataset = Dataset(TOY, photos, CPU)
    with pytest.raises(KeyboardInterrupt):
        train(TOY, photos, tmp_path / "ahead", report=stop_at(20))
    cohorts = [
        Cohort([Student(recipe, tmp_path / name)], Method(), 0, dataset)
        for name, recipe in (("ahead", TOY), ("other", OTHER), ("fresh", TOY))
    ]
    train_side_by_side(cohorts, 0, lambda step, state: None)
    assert same(tmp_path / "ahead", alone)
    assert same(tmp_path / "fresh", alone)


def test_a_changed_teacher_is_refused(photos, alone, teacher, tmp_path):
    own = shutil.copytree(teacher, tmp_path / "teacher")
    method, student = Method(teachers=(own,)), tmp_path / "student"
    with pytest.raises(KeyboardInterrupt):
        train(TOY, photos, student, report=stop_at(10), method=method)
    recorded = json.loads((student / "teachers.json").read_text())["teachers"]
    assert recorded == [
        {"run": "../teacher", "file": WEIGHTS, "sha256": file_hash(teacher / WEIGHTS)}
    ]
    shutil.copy(checkpoint.snapshot(own, 10), own / WEIGHTS)
    with pytest.raises(RefusedError, match=r"the teacher .* has changed"):
        train(TOY, photos, student, method=method)
    with pytest.raises(RefusedError, match="other settings"):
        train(TOY, photos, shutil.copytree(student, tmp_path / "a" / "b"), method=method)


@pytest.mark.parametrize(
    "change",
    [{"seed": 1}, {"recipe": OTHER}, {"peers": [TOY]}, {"recipe": toy_recipe(turns=4)}],
)
def test_a_folder_with_another_run_is_refused_and_kept(photos, alone, change):
    before = file_hash(alone / WEIGHTS)
    with pytest.raises(RefusedError, match="other settings or data"):
        train(**{"recipe": TOY, "photos": photos, "out": alone, **change})
    assert file_hash(alone / WEIGHTS) == before


def test_relabelled_data_is_other_data(photos, alone):
    relabelled = [dataclasses.replace(photo, tiles=photo.tiles[::-1]) for photo in photos]
    with pytest.raises(RefusedError, match="other settings or data"):
        train(TOY, relabelled, alone)


def test_a_finished_run_without_its_checkpoint_is_not_overwritten(photos, alone, tmp_path):
    for name in (WEIGHTS, "toy.toml"):
        shutil.copy(alone / name, tmp_path)
    with pytest.raises(RefusedError, match="no checkpoint"):
        train(TOY, photos, tmp_path, seed=1)
    assert same(tmp_path, alone)


def test_peers_and_teachers_must_take_the_students_crops(photos, alone, tmp_path):
    larger = toy_recipe(size=24)
    with pytest.raises(RefusedError, match="same role, size"):
        train(TOY, photos, tmp_path, peers=[larger])
    with pytest.raises(RefusedError, match="same role, size"):
        train(larger, photos, tmp_path, method=Method(teachers=(alone,)))
    with pytest.raises(RefusedError, match="for classifiers"):
        train(load_recipe("detector"), photos, tmp_path, peers=[load_recipe("detector")])
    assert not list(tmp_path.iterdir())


def test_training_can_start_from_weights(photos, alone, tmp_path):
    (history,) = train(TOY, photos, tmp_path, start_from=alone / WEIGHTS)
    assert history[0]["loss"] < checkpoint.read_history(alone)[0]["loss"]


def test_averaging_takes_the_neighbours_and_refreshes_the_norms(photos, alone, tmp_path):
    run = shutil.copytree(alone, tmp_path / "run")
    assert checkpoint.selected(checkpoint.read_history(run))["step"] == 30
    train(TOY, photos, run, average=1)
    one, two = (load_file(checkpoint.snapshot(run, step)) for step in (20, 30))
    for name, value in load_file(run / WEIGHTS).items():
        assert torch.allclose(value, (one[name] + two[name]) / 2) == ("running" not in name)
    train(TOY, photos, run)
    assert same(run, alone)


def test_refreshed_statistics_are_the_mean_over_the_batches(alone):
    network = load_run(alone)[1]
    batches = [torch.full((2, 1, 16, 16), value) for value in (1.0, 2.0, 6.0)]
    refresh_norms(network, batches)
    first = network.features[0]
    expected = first.conv(torch.cat(batches)).unflatten(1, (2, 8)).mean((0, 2, 3, 4))
    torch.testing.assert_close(first.norm.running_mean, expected)
    assert not network.training
