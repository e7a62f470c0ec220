import pytest

from mjscoring import InputError, format_tiles, parse_typed


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("123m 456P\t789S 11Z", "123m456p789s11z"),
        ("1m2m 3m, 4 5 6 p", "123m456p"),
        ("123 456m", "123456m"),
        ("１２３ｍ　４０６Ｐ，５ｓｒ", "123m406p0s"),
        ("4m5mr6m 345pR 55sr", "406m340p50s"),
        ("345mr567p", "340m567p"),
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
        ("r5m", "[r]5m"),
        ("5zr", "5z[r]"),
        ("345m r5p", "345m [r]5p"),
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


def test_refuses_a_flood():
    with pytest.raises(InputError, match="more than any hand"):
        parse_typed("1m" * 10_000)
