import pytest

from mjmodels.errors import RefusedError
from mjmodels.recipe import load_recipe
from mjmodels.study import data
from mjmodels.study.design import load_study, study_names
from mjmodels.study.summary import training_multiply_adds

GOOD = """seeds = 2
sizes = { red = 16 }
[data]
scenes = 3
test_scenes = 2
test_sets = ["test"]
test_art = "test-art"
[training]
steps = 10
batch = 8
held_aside = ["validation"]
[[variant]]
name = "a"
recipes = ["red", "red"]
[[variant]]
name = "b"
recipes = ["red"]
teacher = "a"
batch = 16
against = ["a"]
[[claim]]
text = "Teachers help"
variant = "b"
against = "a"
expect = "higher"
"""


@pytest.fixture
def load(tmp_path):
    def loaded(text, **overrides):
        (tmp_path / "study.toml").write_text(text)
        return load_study(str(tmp_path / "study.toml"), **overrides)

    return loaded


@pytest.mark.parametrize("name", study_names())
def test_our_studies_load(name):
    assert load_study(name).seeds >= 3


def test_variants_get_the_studys_size_and_see_as_many_crops(load):
    study = load(GOOD, steps=100)
    plans = [(r[0].network.size, r[0].training.steps) for r in study.recipes.values()]
    assert plans == [(16, 100), (16, 50)]


def test_a_pretrained_network_keeps_its_own_rate(load):
    text = GOOD.replace('["red", "red"]', '["red-teacher"]\nlength = 0.5')
    study = load(text.replace("steps = 10", "steps = 10\nmuon = true"))
    teacher, student = (recipes[0].training for recipes in study.recipes.values())
    assert (teacher.steps, teacher.muon, student.muon) == (5, False, True)
    assert teacher.learning_rate == load_recipe("red-teacher").training.learning_rate


def test_a_students_compute_includes_its_teachers(load):
    study = load(GOOD)
    one_pass = training_multiply_adds(study, "a") / (2 * 3)
    assert training_multiply_adds(study, "b") == one_pass * (2 * 3 + 3 + 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seeds = 2", "seeds = 0", "seeds must be from 1"),
        ("seeds = 2", "seed = 2", "did you mean seeds"),
        ('name = "b"', 'name = "a"', "used twice"),
        ('name = "b"', 'name = "../b"', "becomes a folder"),
        ('["red"]', '["rde"]', "variant b: no recipe"),
        ('["red"]', '["detector"]', "no classifier"),
        ('["red"]', '["tile"]', "same role"),
        ('["red"]', "[]", "give one of"),
        ("batch = 16", "size = 32", "same role, size"),
        ("batch = 16", "alpha = 2", "alpha must be"),
        ("batch = 16", 'mutual = "yes"', "mutual must be"),
        ("batch = 16", 'mutual = "mean"', "two recipes or more"),
        ('teacher = "a"', 'teacher = "b"', "variant above it"),
        ('teacher = "a"', 'teacher = "nowhere"', "or else a models folder"),
        ('teacher = "a"', 'teacher = "released"', "same role, size"),
        ('recipes = ["red", "red"]', 'models = "."', "is not a run"),
        ('recipes = ["red", "red"]', 'models = "released"\nrole = "turn"', "tile or red"),
        ('["red", "red"]', '["red", "red-teacher"]', "a variant of its own"),
        ('["red"]', '["turn"]', "no classifier of tiles"),
        ("batch = 16", "length = 0", "length must be"),
        ('against = ["a"]', 'against = ["c"]', "c is no variant"),
        ('variant = "b"', 'variant = "c"', "a claim names c"),
        ('expect = "higher"', 'expect = "better"', "expect must be"),
        ('expect = "higher"', 'figure = "worst condition, manzu"', "figure must be one of"),
    ],
)
def test_a_bad_study_is_refused(load, old, new, message):
    with pytest.raises(RefusedError, match=f"study.toml: .*{message}"):
        load(GOOD.replace(old, new))


def test_test_sets_give_training_no_photo_and_no_face(load, toy_data, tmp_path, monkeypatch):
    drawn, render = {}, data.render

    def spy(job, count, *rest):
        drawn[count] = {faces.name for faces in job.sources.sets}
        render(job, count, *rest)

    monkeypatch.setattr(data, "render", spy)
    study = load(GOOD)
    seen, test = data.load(study, data.prepare(study, toy_data, tmp_path, 1, print))
    assert drawn == {3: {"seen-art", "training"}, 2: {"test-art"}}
    assert [photo.tile_set for photo in seen if not photo.rendered] == ["training", "validation"]
    assert [photo.tile_set for photo in test] == ["test", "test-art", "test-art"]


def test_a_test_set_that_the_data_lacks_is_refused(load, toy_data, tmp_path):
    with pytest.raises(RefusedError, match="no tile set leo"):
        data.prepare(load(GOOD.replace('["test"]', '["leo"]')), toy_data, tmp_path, 1, print)
