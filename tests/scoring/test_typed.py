import itertools
import json

import pytest

from mjbuild.node.process import run_node
from mjscoring import InputError, format_tiles, parse_tiles, parse_typed
from mjscoring.records import evaluate


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("123m 456P\t789S 11Z", "123m456p789s11z"),
        ("1m2m 3m, 4 5 6 p", "123m456p"),
        ("123 456m", "123456m"),
        ("１２３ｍ　４０６Ｐ，５ｓｒ", "123m406p0s"),
        ("4m5mr6m 345pR 55sr", "406m340p50s"),
        ("3m4m5mr 5p6p7p", "340m567p"),
        ("3m4m5m r5p6p7p", "345m067p"),
        ("r5m 4r56p 345rs R567s 五萬r", "0m406p340067s0m"),
        ("4mr5m6m r5mr5p 5sr5s", "4060m0p05s"),
        ("東南西北白發中発", "12345676z"),
        ("一二三萬 456筒 九索 ①⑨", "123m456p9s19p"),
        ("🀇🀏🀙🀡🀐🀘🀀🀁🀂🀃🀆🀅🀄\ufe0f", "19m19p19s1234567z"),
        ("\ufeff123m\u00a0\u200b1z\n", "123m1z"),
        ("", ""),
    ],
)
def test_takes_what_people_type(text, tiles):
    assert format_tiles(parse_typed(text)) == tiles


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("123m456", "character 5 of 123m[4]56"),
        ("123東東", "[1]23"),
        ("123m EEE", "[E]EE"),
        ("123m SS", "[S]S"),
        ("456mr", "456m[r]"),
        ("r345m", "[r]345m"),
        ("5zr", "5z[r]"),
        ("r5z", "[r]5z"),
        ("3m4m5mr5p6p7p", "5m[r]5p"),
        ("345mr567p", "345m[r]567p"),
        ("5mrr", "5mr[r]"),
        ("128z", "12[8]z"),
        ("1-3m", "1[-]3m"),
        ("一二三456s", "[一]二三"),
        ("123①", "[1]23"),
        ("12²m", "[²]"),
        ("🀢", "[🀢]"),
    ],
)
def test_points_at_what_is_unclear(text, place):
    with pytest.raises(InputError) as caught:
        parse_typed(text)
    assert place in str(caught.value)


def test_every_placing_of_r_is_read_alike_when_typed_and_by_both_engines():
    def attempt(read, given):
        try:
            return read(given)
        except InputError:
            return None

    marks = itertools.product(("", "r"), repeat=8)
    texts = ["{}34{}5{}m{}5{}67{}p{}5{}p".format(*each) for each in marks]
    assert [attempt(parse_typed, t) for t in texts] == [attempt(parse_tiles, t) for t in texts]
    base = {"rules": "tenhou", "options": {"red_pin": 2}, "win": "8s", "flags": ["riichi"]}
    records = [base | {"hand": f"{text}34p22678s"} for text in texts]
    twin = json.loads(run_node("verify", json.dumps(records)))
    expected = [attempt(evaluate, record) for record in records]
    assert [None if each.get("error") == "exception" else each for each in twin] == expected
    assert {each["yaku"].get("aka-dora", 0) for each in expected if each} == {0, 1, 2, 3}


def test_refuses_a_flood():
    with pytest.raises(InputError, match="more than any hand"):
        parse_typed("1m" * 10_000)
