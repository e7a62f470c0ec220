import doctest
from dataclasses import fields

import pytest

import mjscoring
from mjbuild.files.rules import load_rules
from mjbuild.node.process import ROOT
from mjmodels.errors import RefusedError
from mjscoring import Rules, resolve_rules
from mjscoring.rules import preset_options
from mjscoring.tables import OPTIONS, PRESETS, REFUSALS, YAKU
from mjscoring.yaku import TESTS

MANUAL = ROOT / "docs" / "rules.md"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_sets_every_option_to_a_valid_value(preset):
    values = preset_options(preset)
    assert values.keys() == OPTIONS.keys()
    assert resolve_rules("tenhou", values) == resolve_rules(preset)


def test_code_and_data_name_the_same_things():
    used = {name for name, spec in OPTIONS.items() if spec["group"] != "game"}
    assert {field.name for field in fields(Rules)} == used
    assert {name for name in YAKU if YAKU[name]["kind"] != "bonus"} == {*TESTS, "renhou"}


def test_the_manual_is_complete_and_its_examples_run():
    text = MANUAL.read_text(encoding="utf-8")
    assert [name for name in (*OPTIONS, *PRESETS, *REFUSALS) if f"`{name}`" not in text] == []
    for results in (
        doctest.testmod(mjscoring),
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
