import dataclasses

import pytest

from mjmodels.errors import RefusedError
from mjmodels.nets.build import cost
from mjmodels.recipe import load_recipe, recipe_names, rewritten

GOOD = """role = "tile"
[classifier]
size = 16
channels = 1
hidden = 8
stages = [{ fields = 2, pool = 2 }]
[training]
steps = 5
"""


@pytest.mark.parametrize(("name", "parameters"), [("mjtensu-tile", 22455), ("mjtensu-red", 22052)])
def test_adopted_networks_have_the_published_parameters(name, parameters):
    assert cost(load_recipe(name)).parameters == parameters


@pytest.mark.parametrize(
    ("name", "megabytes"),
    [
        ("mjtensu-tile-dense-8", 6.26),
        ("mjtensu-tile-dense-4", 1.59),
        ("mjtensu-tile-c4", 1.61),
        ("mjtensu-tile-x1", 0.34),
        ("mjtensu-tile", 0.52),
    ],
)
def test_tile_networks_weigh_what_was_published(name, megabytes):
    assert 4 * cost(load_recipe(name)).weights / 1e6 == pytest.approx(megabytes, abs=0.01)


@pytest.mark.parametrize("name", recipe_names())
def test_every_recipe_builds_and_runs(name):
    assert cost(load_recipe(name)).multiply_adds > 0


def test_a_rewritten_recipe_reads_back_the_same(tmp_path):
    recipe = load_recipe("mjtensu-red-cr")
    network = dataclasses.replace(recipe.network, size=32)
    training = dataclasses.replace(recipe.training, learning_rate=1e-5, held_aside=('雀"荘\\',))
    (tmp_path / "r.toml").write_text(rewritten(recipe, network, training).text, encoding="utf-8")
    again = load_recipe(tmp_path / "r.toml")
    assert (again.role, again.network, again.training) == ("red", network, training)


def test_a_recipe_saved_on_windows_is_the_same(tmp_path):
    (tmp_path / "clean.toml").write_text(GOOD)
    (tmp_path / "saved.toml").write_bytes(GOOD.replace("\n", "\r\n").encode("utf-8-sig"))
    clean, saved = (load_recipe(tmp_path / f"{name}.toml") for name in ("clean", "saved"))
    assert (saved.network, saved.training) == (clean.network, clean.training)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"tile"', '"tiles"', "role must be one of"),
        ('"tile"', '"detector"', r"needs one network table: \[detector\]"),
        ("hidden", "hiden", "unknown key hiden; did you mean hidden"),
        ("channels = 1", "", "channels is missing"),
        ("hidden = 8", 'backbone = "resnet"', "either a backbone or stages"),
        ("size = 16", 'size = "16"', "size must be of type int"),
        ("size = 16", "size = 100000", "size must be from 16 to 256"),
        ("size = 16", "size = 16\nturns = 6", "turns must be"),
        ("size = 16", "size = 16\ncr = true", "cr needs 3"),
        ("size = 16", "size =", "line 3"),
        ("channels = 1", "channels = 2", "channels must be"),
        ("{ fields = 2, pool = 2 }", "", "stages must list"),
        ("{ fields = 2, pool = 2 }", "2", "expected a table"),
        ("{ fields = 2, pool = 2 }", "{ fields = 2, pool = 2 }," * 5, "stage 5 has no map left"),
        ("pool = 2", "stride = 0", "stride must be from 1"),
        ("pool = 2", "kernel = 4", "kernel must be odd"),
        ("steps = 5", "steps = 0", "steps must be from 1"),
        ("steps = 5", "steps = -1", "steps must not be negative"),
        ("steps = 5", "learning_rate = nan", "learning_rate must be from"),
        ("steps = 5", "photo_share = 35", "photo_share must be from 0 to 1"),
        ("steps = 5", 'held_aside = "leo"', "held_aside must be of type list"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_file_and_fault(tmp_path, old, new, message):
    (tmp_path / "bad.toml").write_text(GOOD.replace(old, new))
    with pytest.raises(RefusedError, match=f"bad.toml: .*{message}"):
        load_recipe(tmp_path / "bad.toml")


def test_an_unknown_name_is_refused():
    with pytest.raises(RefusedError, match="no recipe tyle"):
        load_recipe("tyle")
