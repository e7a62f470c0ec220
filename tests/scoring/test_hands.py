"""Hands whose answers were worked out from the rules, not by the engine, on both engines."""

import pytest

from mjbuild.files.json_lines import Line, read_lines
from mjbuild.node.twin import verify_hands
from mjscoring.vectors.shorthand import case, deal, draw, win

PLAIN = "234567m345p22678s +8s"
NO_YAKU = "123m456p11789s333z +8s"
THREE = "234567p22345678s +8s tenhou-sanma"
BIG = "44466677788m +7m ankan:2222m riichi dora=11m ura=11m"
WINDS = "11122233344455z +5z"


def worth(han, fu, points, **more):
    return {"han": han, "fu": fu, "yakuman": 0, "points": points, **more}


def yakuman(points, **multiples):
    yaku = {name.replace("_", "-"): multiple for name, multiple in multiples.items()}
    return {"yakuman": sum(yaku.values()), "points": points, "yaku": yaku}


YAKUMAN = [
    (case(f"{PLAIN} tsumo chiihou"), yakuman(32000, chiihou=1)),
    (case("22334466688s666z +8s"), yakuman(32000, ryuuiisou=1)),
    (case("22334466s +6s pon:888s chi:234s"), yakuman(32000, ryuuiisou=1)),
    (case("111999m11199p +9p pon:999s seat=E"), yakuman(48000, chinroutou=1)),
    (case("11112345678999p +9p majsoul"), yakuman(32000, chuuren=1)),
    (case("11112345678999p +1p majsoul"), yakuman(64000, junsei_chuuren=2)),
    (case("11112345678999p +1p"), yakuman(32000, junsei_chuuren=1)),
    (case("23455678999m +5m ankan:1111m"), worth(6, 80, 12000, yaku={"chinitsu": 6})),
    (case("119m19p19s1234567z +1m majsoul"), yakuman(64000, kokushi_13=2)),
    (case("119m19p19s1234567z +9m majsoul tsumo chiihou"), yakuman(64000, chiihou=1, kokushi=1)),
    (case("222m444p666888s11z +8s"), worth(4, 50, 8000, yaku={"toitoi": 2, "sanankou": 2})),
    (case("123m44z +4z pon:111z pon:222z pon:333z"), yakuman(32000, shousuushii=1)),
    (case(WINDS), yakuman(96000, suuankou_tanki=1, tsuuiisou=1, daisuushii=1)),
    (case(f"{WINDS} majsoul"), yakuman(160000, suuankou_tanki=2, tsuuiisou=1, daisuushii=2)),
    (case(f"{WINDS} ema"), {"yakuman": 1, "points": 32000}),
    (case("55s +5s kan:1111m kan:2222p ankan:3333s kan:7777z"), yakuman(32000, suukantsu=1)),
    (
        case("222m444p666888s11z +8s tsumo tenhou seat=E majsoul"),
        yakuman(144000, tenhou=1, suuankou_tanki=2),
    ),
    (case("222m444p666888s11z +8s tsumo tenhou seat=E"), yakuman(96000, tenhou=1, suuankou=1)),
    (case("111999m111999p11s +9p tsumo tenhou-sanma"), yakuman(48000, suuankou=1, chinroutou=1)),
]

PRESETS = [
    (case(f"{PLAIN} dora=1s"), worth(4, 30, 7700)),
    (case(f"{PLAIN} dora=1s jpml-a"), worth(4, 30, 7700)),
    (case(f"{PLAIN} dora=1s mleague seat=E"), worth(4, 30, 12000)),
    (case("234m678p234s88s +2m ankan:2222p tsumo riichi ema"), worth(3, 40, 5200)),
    (case("234m678p234s88s +2m ankan:1111p tsumo riichi dora=1m ema"), worth(3, 60, 8000)),
    *((case(f"{BIG} {rules}"), worth(28, 60, 32000)) for rules in ("", "majsoul", "wrc")),
    *((case(f"{BIG} {rules}"), worth(28, 60, 24000)) for rules in ("mleague", "ema")),
    (case(f"{BIG} ippatsu jpml-a"), worth(16, 60, 32000)),
    (case(f"{PLAIN} dora=1s", least_han="two"), worth(4, 30, 7700)),
    (case("234567m345p22678s +2s dora=1s", least_han="two"), {"error": "no-yaku"}),
    (case("234567m345p22678s +2s honba=4", least_han="two-from-five-honba"), {"han": 1}),
    (case("234567m345p22678s +2s honba=5", least_han="two-from-five-honba"), {"error": "no-yaku"}),
    (case(f"{PLAIN} riichi open-riichi", open_riichi=True), worth(4, 30, 7700)),
    (case(f"{PLAIN} riichi open-riichi"), worth(3, 30, 3900)),
    (case("234567p22678s444z +8s tenhou-sanma", north_value=True), {"yaku": {"north": 1}}),
    (case("234567p345678s44z +8s riichi tenhou-sanma", north_value=True), worth(1, 40, 1300)),
    (case("234567p345678s44z +8s riichi", north_value=True), worth(2, 30, 2000)),
    (case(BIG, counted_yakuman="multiple"), worth(28, 60, 64000)),
    (case("234067m340p22678s +0m wrc"), worth(2, 30, 2000)),
    (case("234m340067p22678s +8s", red_pin=2), worth(4, 30, 7700)),
    (case("222m456p123789s11z +8s tsumo seat=E"), worth(1, 40, 2100)),
    (case("222m456p123789s11z +8s tsumo seat=E mleague"), worth(1, 30, 1500)),
    (case(f"{NO_YAKU} renhou wrc dora=2z"), worth(5, 40, 8000, yaku={"renhou": 5})),
    (case(f"{PLAIN} renhou ema dora=1s"), worth(5, 30, 8000, yaku={"renhou": 5})),
    (case("22334455667788m +8m renhou wrc"), worth(11, 30, 24000)),
    (case(f"{PLAIN} renhou"), worth(2, 30, 2000)),
    (case(f"{PLAIN} renhou", renhou="yakuman"), yakuman(32000, renhou=1)),
    (case(f"{PLAIN} ura=1s"), worth(2, 30, 2000)),
    (case(f"{THREE} tsumo honba=1 sticks=1"), worth(3, 20, 2000, total=3200)),
    (case(f"{THREE} tsumo dora=1s", tsumo_loss=False), {"pays": {"dealer": 5000, "others": 3000}}),
    (case(f"{THREE} kita=2 dora=3z"), worth(6, 30, 12000)),
    (case("999m234567p22345s +3s riichi dora=1m tenhou-sanma"), worth(4, 40, 8000)),
]

FU = [
    (case("234m11777z +7z ankan:1111m ankan:9999p seat=E"), worth(1, 110, 5300)),
    (case("234m55p +4m ankan:1111m ankan:9999p kan:9999s tsumo"), worth(2, 110, 7200)),
    (case("55777z +7z ankan:1111m ankan:9999p ankan:9999s"), {"fu": 140}),
    (case("234m22p345s +3s chi:567m chi:678p"), worth(1, 30, 1000)),
    (
        case("123m456p11789s333z +7s tsumo"),
        {
            "fu_lines": [
                ["base", 20, ""],
                ["tsumo", 2, ""],
                ["closed-triplet", 8, "333z"],
                ["penchan", 2, "7s"],
            ]
        },
    ),
    # The discard can be read into the run, which keeps all three triplets concealed.
    (case("222m444p333345s11z +3s"), worth(2, 50, 3200, yaku={"sanankou": 2})),
]

REFUSED = [
    (case(line), {"error": code})
    for code, lines in {
        "tile-count": ["234567m345p2267s +7s", f"{PLAIN} pon:111z", "234567m345p22678s"],
        "too-many-copies": [
            f"{PLAIN} dora=222s",
            "234567p345678s44z +8s kita=3 tenhou-sanma",
            "234067m345p22678s +8s dora=0m",
            "234m22678s234p +8s ankan:5555m",
        ],
        "bad-meld": [
            "234p22678s555z +8s chi:891m",
            "234p22678s555z +8s chi:123z",
            "234p22678s555z +8s kan:111m",
            "234p22678s555z +8s chi:678p majsoul-sanma",
        ],
        "tile-not-in-rules": [f"{PLAIN} tenhou-sanma", f"{THREE} dora=0m", f"{PLAIN} dora=8z"],
        "not-winning": ["1111m2233p4455s66z +6z", "89m122p456789s111z +1z"],
        "no-yaku": [
            f"{NO_YAKU} dora=2z",
            f"{NO_YAKU} renhou",
            "123456p11789s444z +8s kita=1 tenhou-sanma",
        ],
        "impossible-conditions": [
            *(
                f"{PLAIN} {flags}"
                for flags in ("ippatsu", "haitei", "tsumo houtei", "tsumo tenhou")
            ),
            *(f"{PLAIN} {flags}" for flags in ("tsumo rinshan", "seat=E renhou", "kita=1")),
            "234m345p22678s +8s pon:777m riichi",
            "234m345p22678s +8s ankan:7777m riichi ippatsu rinshan tsumo",
            "234567m345p22678s +2s chankan",
            "234567m345p22678s +0m",
            f"{THREE} seat=N",
        ],
    }.items()
    for line in lines
]

UNUSUAL_BUT_REAL = [
    (case(f"{PLAIN} riichi ippatsu chankan"), {"han": 5}),
    (case(f"{PLAIN} riichi ippatsu haitei tsumo"), {"han": 6}),
    (case(f"{PLAIN} riichi ippatsu houtei mleague"), {"han": 5}),
    (case(f"{PLAIN} double-riichi houtei"), {"han": 5}),
    (case(f"{PLAIN} dora=11122z"), {"han": 2}),
    (case("234555m345p22678s +8s dora=5m"), {"yaku": {"tanyao": 1, "dora": 0}}),
    (case("234m345p22678s +8s ankan:7777m double-riichi rinshan tsumo"), {"han": 5}),
    (case("234m22678s234p +8s ankan:5555m wrc"), {"han": 1}),
    (case("119m19p19s1234567z +7z double-riichi ippatsu chankan majsoul"), {"yakuman": 1}),
]

WAITS = [
    (case("1112345678999m"), {"waits": "123456789m", "shanten": 0}),
    (case("19m19p19s1234567z"), {"waits": "19m19p19s1234567z"}),
    (case("1111m234p567s789s"), {"waits": "", "shanten": 1}),
    (case("13m234p567s99s kan:2222m"), {"waits": "", "shanten": 1}),
    (case("1111m2233p4455s6z"), {"shanten": 2}),
    (case("1111222233334z"), {"shanten": 3}),
    (case("147m258p369s1234z"), {"shanten": 6}),
    (
        case("23m456p789s11333z sticks=1 dora=4m"),
        {
            "wait_values": {
                "1m": {"left": 4, "ron": "no-yaku", "tsumo": 2500},
                "4m": {"left": 3, "ron": "no-yaku", "tsumo": 2500},
            }
        },
    ),
]

TWO_RONS = {"wins": [win(1, 2, 2, 30), win(3, 2, 5)], "riichi": [0, 1], "honba": 1, "sticks": 1}
THREE_RONS = {"wins": [win(0, 2, 1, 30), win(1, 2, 1, 30), win(3, 2, 1, 30)], "riichi": [1]}
FED_TSUMO = {"wins": [win(1, None, yakuman=2, liable=3)], "honba": 1}
FED_RON = {"wins": [win(1, 2, yakuman=2, liable=3)], "honba": 1}

SETTLEMENTS = [
    (record, {"changes": changes})
    for record, changes in [
        (deal(**TWO_RONS), [-1000, 1000, -10300, 11300]),
        (deal("wrc", **TWO_RONS), [-1000, -1000, -8300, 11300]),
        (deal("ema", **TWO_RONS), [-1000, 2300, -10600, 10300]),
        (deal(**THREE_RONS), [0, -1000, 0, 0]),
        (deal("majsoul", **THREE_RONS), [1500, 0, -3500, 2000]),
        (deal(**FED_TSUMO), [0, 64300, 0, -64300]),
        (deal("majsoul", **FED_TSUMO), [-16000, 64300, -8000, -40300]),
        (deal(**FED_RON), [0, 64300, -32000, -32300]),
        (deal("mleague", **FED_RON), [0, 64300, -48000, -16300]),
        (deal("wrc", **FED_RON), [0, 64300, -48300, -16000]),
        (deal("tenhou-sanma", wins=[win(1, None, yakuman=1, liable=2)]), [0, 24000, -24000]),
        (deal(draw=draw("exhaustive", 0, 1, 2), riichi=[1]), [1000, 0, 1000, -3000]),
        (deal("tenhou-sanma", draw=draw("exhaustive", 2)), [-1000, -1000, 2000]),
        (deal(draw=draw("nagashi", 1, nagashi=(0, 2)), honba=2), [8000, -6000, 4000, -6000]),
        (deal(chombo=[2], riichi=[1], honba=1), [4000, 2000, -8000, 2000]),
        (deal(chombo=[0]), [-12000, 4000, 4000, 4000]),
        (deal("ema", chombo=[2], riichi=[1]), [0, 0, 0, 0]),
    ]
]


def failures(lines):
    return [each for each in verify_hands(lines) if each.error or each.mismatches]


@pytest.mark.parametrize(
    "table", ["YAKUMAN", "PRESETS", "FU", "REFUSED", "UNUSUAL_BUT_REAL", "WAITS", "SETTLEMENTS"]
)
def test_worked_cases(table):
    lines = [Line(table, record | {"expect": expect}) for record, expect in globals()[table]]
    assert failures(lines) == []


def test_real_hands(data_dir):
    lines = [line for file in (data_dir / "hands").glob("*.jsonl") for line in read_lines(file)]
    assert lines
    assert failures(lines) == []
