import json
import shlex
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import mjbuild
from mjbuild import Reading, ReadMeld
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


@pytest.mark.parametrize(
    "line",
    [
        f"{PLAIN} --riichi --dora 4p 5s --ura 1m 1z",
        "234567m345p22678s --dora=4p, 5s --ura 1m 1z --win 8s --riichi",
        "--riichi --ura 1m1z --dora 4p5s 234567m 345p 22678s --win 8s",
    ],
)
def test_several_indicators_after_one_option(line):
    assert "dora indicators 4p5s, ura indicators 1m1z" in run(line).stdout


def test_an_indicator_never_completes_a_hand():
    assert as_json("23456m345p22678s --dora 4p 7m")["waits"] == "147m"
    assert "an indicator or part of the hand?" in run("--dora 4p 7m 23456m345p22678s").stderr


READING = Reading(
    "456p11789s",
    (ReadMeld("chi", "340m"), ReadMeld("pon", "777z")),
    "9s",
    "3p",
    0,
    0.99,
    True,
    (),
    (0,),
    (),
)
UNSURE = replace(READING, sure=False, hints=("cut-off", "count"))


@pytest.mark.parametrize("name", ["", "hand.jpg: ", r"C:\my photos\pon 1m (2).HEIC: ", "./a: "])
@pytest.mark.parametrize("reading", [READING, UNSURE, str(READING).removesuffix(" (sure)")])
@pytest.mark.parametrize("quoted", [True, False])
def test_a_line_of_scan_can_be_pasted(name, reading, quoted):
    line = f"{name}{reading}"
    words = shlex.join([line] if quoted else line.split())
    assert as_json(words)["yaku"] == {"chun": 1, "dora": 1, "aka-dora": 1}
    assert as_json(f"{words} --dora 1z")["yaku"] == {"chun": 1, "aka-dora": 1}


@pytest.fixture
def reader_gives(monkeypatch):
    def patch(reading):
        reader = SimpleNamespace(read=lambda _: reading)
        monkeypatch.setattr(mjbuild, "Reader", lambda _: nullcontext(reader), raising=False)

    return patch


def test_a_photo_whose_reading_is_not_sure_is_printed_and_refused(reader_gives):
    reader_gives(UNSURE)
    result = run("hand.jpg")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"hand.jpg: {UNSURE}" in result.stderr
    assert as_json("hand.jpg")["error"] == "not-sure"


def test_indicators_in_a_photo_are_offered_and_not_counted(reader_gives):
    reader_gives(READING)
    assert "dora" not in as_json("hand.jpg")["yaku"]
    assert "add --dora 3p" in run("hand.jpg").stdout
    assert "add --dora" not in run("hand.jpg --dora 3p").stdout
    assert "either tiles or one photo" in run("a.jpg b.jpg").stderr


def test_a_real_photo(data_dir):
    photo = shlex.quote(str(data_dir / "photos" / "dev" / "hand-26.jpg"))
    assert as_json(f"{photo} --win 5p --riichi --dora 9p --ura 1m")["points"] == 8000


def test_house_rules(tmp_path):
    file = tmp_path / "club.toml"
    file.write_text('preset = "tenhou"\nkiriage = true\n')
    assert as_json(f"{PLAIN} --dora 1s --rules {shlex.quote(str(file))}")["points"] == 8000
