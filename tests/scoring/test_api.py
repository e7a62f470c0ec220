"""The calls that people try first either work or say what to write."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from mjbuild import ReadMeld
from mjbuild.cli.main import main
from mjscoring import (
    Hand,
    InputError,
    Meld,
    describe,
    find_waits,
    hand_from_record,
    parse_hand,
    parse_tiles,
    resolve_rules,
    score,
)

TILES = "234567m345p22678s"
RECORD = {"hand": TILES, "win": "8s", "flags": ["riichi"]}
RIICHI = hand_from_record(RECORD)


@pytest.mark.parametrize(
    "hand",
    [
        Hand(TILES, "8s", flags="riichi"),
        Hand(list(parse_tiles(TILES)), win="8S", flags=["riichi"], dora=""),
        RECORD,
        f"{TILES} win 8s riichi",
    ],
)
@pytest.mark.parametrize("rules", ["tenhou", "Tenhou", None, resolve_rules()])
def test_each_form_of_a_hand_and_of_rules(hand, rules):
    assert score(hand, rules).yaku == {"riichi": 1, "pinfu": 1, "tanyao": 1}


def test_a_record_brings_its_own_rules():
    assert score(RECORD | {"dora": "4p", "rules": "wrc"}).points == 8000
    assert score(RECORD | {"dora": "4p"}).points == 7700


def test_house_rules_by_name_path_or_keyword(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('preset = "wrc"\nred_pin = 1')
    expected = resolve_rules("wrc", {"red_pin": 1})
    assert resolve_rules(str(file)) == resolve_rules(file) == resolve_rules("wrc", red_pin=1)
    assert resolve_rules(file) == expected
    assert score("234567m340p22678s win 8s", file).han == 3


def test_melds_from_text_or_from_the_reader():
    expected = Hand("456p11789s", "9s", [Meld("chi", "340m"), Meld("ankan", "7777z")])
    assert parse_hand("456p 11 789s CHI:3m4mr5m ankan 中中中中, ron on 9s") == expected
    assert (
        Hand("456p11789s", "9s", [ReadMeld("chi", "340m"), ReadMeld("ankan", "7777z")]) == expected
    )


def test_conditions_in_text_and_as_keywords():
    text = f"{TILES} tsumo 8s, double riichi, ippatsu, seat east, dora 4p 5s, honba 2"
    expected = Hand(TILES, "8s", (), True, "E", "S", "4p5s", flags="double-riichi,ippatsu", honba=2)
    assert parse_hand(text, round="S") == expected
    assert parse_hand(f"{TILES} chiihou", win="8s").flags == {"chiihou"}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Hand(TILES, riichi=True), 'write flags="riichi"'),
        (lambda: parse_hand(TILES, double_riichi=True), 'write flags="double-riichi"'),
        (lambda: Hand(TILES, flags="tsumo"), "a field of its own"),
        (lambda: Hand(TILES, tsumo="no"), "True or False"),
        (lambda: Hand(TILES, melds=["555z"]), 'Meld("pon", "555z")'),
        (lambda: Hand(TILES, melds="pon 555z"), "parse_hand"),
        (lambda: Hand(["123m", "456p"]), '["1m", "2m"]'),
        (lambda: Hand([0, 4, 8]), "must be tiles"),
        (lambda: Hand(TILES, dora=None), "dora must be tiles"),
        (lambda: Hand(TILES, honba="1"), "honba must be from 0"),
        (lambda: score(parse_tiles(TILES)), "write Hand(tiles"),
        (lambda: score(RIICHI, {"kiriage": True}), 'resolve_rules("tenhou", {'),
        (lambda: score(RIICHI, "absent.toml"), "nor a file of house rules"),
        (lambda: score(RECORD | {"rules": "absent.toml"}), "there are no rules"),
        (lambda: hand_from_record(RECORD | {"riichi": True}), '"flags": ["riichi"]'),
        (lambda: hand_from_record(TILES), "parse_hand"),
        (lambda: describe(RIICHI, RIICHI), "describe(score(hand, rules)"),
        (lambda: parse_hand(f"{TILES} win 8s win 2s"), "win is given twice"),
        (lambda: parse_hand(f"riichi {TILES}"), "concealed tiles first"),
        (lambda: parse_hand(f"{TILES} kita"), "followed by a number"),
    ],
)
def test_what_cannot_work_says_what_to_write(call, words):
    with pytest.raises(InputError) as caught:
        call()
    assert words in str(caught.value)


def test_a_key_of_ones_own_gives_a_warning():
    with pytest.warns(UserWarning, match="'source'"):
        assert hand_from_record(RECORD | {"source": "a book"}) == RIICHI


@pytest.mark.parametrize(
    ("call", "text"), [(score, f"{TILES} win 8s ura 1m"), (find_waits, "23456m345p22678s")]
)
def test_describe_words_a_result_as_the_command_does(call, text):
    printed = CliRunner().invoke(main, ["score", text, "--rules", "wrc"]).stdout
    assert describe(call(text, "wrc"), text, resolve_rules("wrc")) + "\n" == printed


def test_a_typed_hand_loads_nothing_heavy():
    program = (
        "import sys; from mjbuild.cli.main import main;"
        "main(['score', '1122m3344p5566s77z'], standalone_mode=False);"
        "sys.exit(', '.join({'numpy', 'PIL', 'rich'} & set(sys.modules)) or None)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
