import doctest
from dataclasses import fields

import pytest
from click.testing import CliRunner

import mjscoring.games
from mjbuild.cli.main import main
from mjbuild.files.rules import load_rules
from mjbuild.node.process import ROOT
from mjmodels.errors import RefusedError
from mjscoring import Rules, resolve_rules
from mjscoring.definitions import OPTIONS, PRESETS, REFUSALS, YAKU
from mjscoring.rules import preset_options
from mjscoring.yaku import TESTS

MANUAL = ROOT / "docs" / "rules.md"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_sets_every_option_to_a_valid_value(preset):
    values = preset_options(preset)
    assert values.keys() == OPTIONS.keys()
    assert resolve_rules("tenhou", values) == resolve_rules(preset)


@pytest.mark.parametrize("preset", PRESETS)
def test_options_that_old_stored_games_lack_change_nothing_in_any_preset(preset):
    """A stored game takes what it lacks from its preset, so a new option must be off there."""
    off = {"least_han": "one", "dealer_repeats": "tenpai", "yakitori": 0, "bust_penalty": 0}
    off |= dict.fromkeys(("open_riichi", "north_value", "dealer_stop_choice"), False)
    assert len(OPTIONS) - len(off) == 41, "format 1 was released with 41 options"
    assert preset_options(preset).items() >= off.items()


def test_the_corrections_that_no_record_shows():
    assert not any(resolve_rules(name).rounded for name in PRESETS)
    assert not resolve_rules("jpml-a").abortive_draws


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"uma": [15, 5, -5, 15]}, "uma adds up to 30, not 0"),
        ({"floating_uma": [[3, -1, -1, -1], [1, 1, -1, -1], [1, 1, 1, -3.5]]}, "up to -0.5"),
        ({"start_points": 30000, "return_points": 25000}, "first place pays the oka"),
    ],
)
def test_a_likely_slip_is_remarked_on(tmp_path, options, words):
    with pytest.warns(UserWarning, match=words):
        resolve_rules("majsoul", options)
    file = tmp_path / "club.toml"
    file.write_text("\n".join(['preset = "majsoul"', *(f"{k} = {v}" for k, v in options.items())]))
    result = CliRunner().invoke(main, ["score", "1122m3344p5566s77z", "--rules", str(file)])
    assert (result.exit_code, words in result.stderr) == (0, True)


def test_code_and_data_name_the_same_things():
    assert {field.name for field in fields(Rules)} == OPTIONS.keys()
    assert {name for name in YAKU if YAKU[name]["kind"] != "bonus"} == {*TESTS, "renhou"}


def test_the_manual_is_complete_and_its_examples_run():
    text = MANUAL.read_text(encoding="utf-8")
    assert [name for name in (*OPTIONS, *PRESETS, *REFUSALS) if f"`{name}`" not in text] == []
    for results in (
        doctest.testmod(mjscoring),
        doctest.testmod(mjscoring.games),
        doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8"),
    ):
        assert (results.failed, results.attempted > 0) == (0, True)


def load(tmp_path, content):
    file = tmp_path / "club.toml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_rules(str(file))


@pytest.mark.parametrize(
    "text",
    [
        'preset = "wrc"\nred_pin = 2\numa = [20, 10, -10, -20]',
        '\ufeff# 同好会\r\npreset = "WRC"\r\n[options]\r\n'
        "red_pin = 2\r\numa = [+20, 10, -10, -20]\r\n",
    ],
)
def test_house_rules(tmp_path, text):
    options = {"red_pin": 2, "uma": [20, 10, -10, -20]}
    assert load(tmp_path, text) == {"preset": "wrc", "options": options}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("kiriage = true", "name the rules to start from"),
        ('preset = "club"', "no rules 'club'"),
        ('preset = "wrc"\nopen-tanyao = true', "did you mean open_tanyao"),
        ('preset = "wrc"\nkiriage = "no"', "kiriage must be true or false"),
        ('preset = "wrc"\nred_pin = true', "red_pin must be a whole number from 0 to 4"),
        ('preset = "wrc"\ndouble_wind_fu = 3', "must be 2 or 4"),
        ('preset = "wrc"\nhonba_value = 500', "multiple of 300"),
        ('preset = "wrc"\numa = [15, 5]', "uma must have 4 numbers"),
        ('preset = "wrc"\numa = [15000, 5000, -5000, -15000]', "thousands"),
        ('preset = "wrc"\numa = [7.25, 0, 0, -7.25]', "thousands by place"),
        ('preset = "wrc"\nrounded = true\numa = [7.5, 0, 0, -7.5]', "uma in whole numbers"),
        ('preset = "wrc"\nfloating_uma = [[1, 1, -1, -1]]', "3 umas of 4"),
        ('preset = "wrc"\nippatsu = true\n[options]\nippatsu = false', "ippatsu is set twice"),
        ("preset = wrc", "line 1"),
        ('preset = "wrc"'.encode("utf-16"), "not UTF-8"),
        (b"#" * 200_000, "too large"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_house_rules_name_the_cause(tmp_path, content, words):
    with pytest.raises(RefusedError, match=words):
        load(tmp_path, content)
