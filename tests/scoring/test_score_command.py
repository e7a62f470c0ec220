import json
import shlex

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main

PLAIN = "234567m345p22678s --win 8s"


def run(line):
    return CliRunner().invoke(main, ["score", *shlex.split(line)], catch_exceptions=False)


def as_json(line):
    return json.loads(run(f"{line} --json").stdout)


def test_breakdown():
    result = run("123m 456p 789s 東東 --pon 中中中 --win 東 --tsumo --dora 6z --honba 1 --sticks 1")
    assert result.exit_code == 0
    assert [" ".join(line.split()) for line in result.stdout.splitlines() if line] == [
        "123m456p789s11z pon 777z",
        "tsumo on 1z, South seat (non-dealer), East round, dora indicators 6z; rules tenhou",
        "Chun 1 han",
        "Dora 3 han",
        "Base 20 fu",
        "Tsumo 2 fu",
        "Open triplet 777z 4 fu",
        "Value pair 11z 2 fu",
        "Pair wait 1z 2 fu",
        "4 han 30 fu: 7900 points",
        "The dealer pays 3900 and each other player 2000",
        "With 1 honba, the dealer pays 4000 and each other player 2100",
        "Riichi sticks add 1000",
        "The winner receives 9200 in all",
    ]


@pytest.mark.parametrize(
    "melds",
    [
        "--chi 340m --ankan 7777z",
        "--melds chi:340m,ankan:7777z",
        "--meld '3m4m5mr' --meld 'ANKAN 中中中中'",
    ],
)
def test_ways_to_give_melds(melds):
    result = as_json(f"456p11789s --win 9s --seat east {melds}")
    assert (result["yaku"], result["fu"], result["points"]) == (
        {"chun": 1, "aka-dora": 1},
        60,
        5800,
    )


def test_ways_to_give_flags():
    assert as_json(f"{PLAIN} --double-riichi --ippatsu")["han"] == 5
    assert as_json(f"{PLAIN} --flags double-riichi,ippatsu")["han"] == 5


def test_what_does_not_count_is_said():
    assert "Not counted: ura dora need riichi" in run(f"{PLAIN} --ura 1s").stdout
    assert "no ippatsu" in run(f"{PLAIN} --riichi --ippatsu --rules jpml-a").stdout


def test_waits():
    assert as_json("23456m345p22678s")["waits"] == "147m"
    assert "ron    2 han 30 fu: the discarder pays 2000" in run("23456m345p22678s").stdout
    assert "Not ready: 6 shanten" in run("147m258p369s1234z").stdout


def test_the_winning_tile_is_asked_for_only_where_it_matters():
    assert as_json("1122m3344p5566s77z")["points"] == 1600
    assert "--win" in run("234567m345p22678s").stderr


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("11111m234p234567s --win 7s", "too-many-copies", "5 of 1m"),
        ("11111m234p234567s", "too-many-copies", "5 of 1m"),
        ("234567m345p2267s --win 8s", "tile-count", "includes the winning tile"),
        ("''", "tile-count", "0 concealed"),
        (f"{PLAIN} --ippatsu", "impossible-conditions", "Ippatsu needs riichi"),
        (f"{PLAIN} --dora 8z", "tile-not-in-rules", "[8]z"),
        (f"{PLAIN} --honba -1", "bad-input", "honba must be from 0"),
        (f"{PLAIN} --seat X", "bad-input", "not a wind"),
        (f"{PLAIN} --flags richi", "bad-input", "not a flag"),
        (f"{PLAIN} --rules tenho", "bad-input", "neither a preset"),
        ("234567m345p22678s --win 78s", "bad-input", "one tile"),
        ("234m345p22678s --win 8s --melds 7777m", "bad-input", "open or closed"),
    ],
)
def test_refusal_is_one_line_and_status_1(line, code, words):
    result = run(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr
    assert as_json(line)["error"] == code


def test_house_rules(tmp_path):
    file = tmp_path / "club.toml"
    file.write_text('preset = "tenhou"\nkiriage = true\n')
    assert as_json(f"{PLAIN} --dora 1s --rules {shlex.quote(str(file))}")["points"] == 8000
