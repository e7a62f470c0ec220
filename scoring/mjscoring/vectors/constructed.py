"""Cases that random hands seldom or never reach. The reference engine supplies the answers."""

import itertools
from collections.abc import Iterator
from typing import Any

from mjscoring.definitions import OPTIONS
from mjscoring.vectors.shorthand import case, deal, draw, win

Record = dict[str, Any]

PLAIN = "234567m345p22678s +8s"
NO_YAKU = "123m456p11789s333z +8s"
THREE = "234567p22345678s +8s tenhou-sanma"

YAKUMAN = (
    "123m11p555666777z +1m",
    "123m11p777z +7z pon:555z pon:666z",
    "123m11p +1p pon:555z kan:6666z ankan:7777z",
    "123m11p +1p ankan:5555z ankan:6666z ankan:7777z",
    "222m444p666888s11z +8s tsumo",
    "222m444p666888s11z +8s",
    "222m444p666888s11z +1z majsoul",
    "11122233344455m +5m tsumo riichi dora=3m ura=1m",
    "11223344556677z +7z",
    "11122255566z +6z pon:777z",
    "22334466688s666z +8s",
    "22334466s +6s pon:888s chi:234s",
    "22334466688s555z +8s",
    "111999m111999p11s +9p",
    "111999m11199p +9p pon:999s",
    *(f"11123405678999{suit} +{rank}{suit}" for suit in "mps" for rank in "159"),
    "11112345678999p +1p majsoul",
    "11112345678999p +9p majsoul",
    "23455678999m +5m ankan:1111m",
    "23455678999m +5m pon:111m",
    "119m19p19s1234567z +1m majsoul",
    "119m19p19s1234567z +7z chankan double-riichi ippatsu majsoul",
    "11m111222333444z +4z",
    "11m +1m pon:111z pon:222z kan:3333z pon:444z majsoul",
    "123m11122233344z +1m",
    "123m44z +4z pon:111z pon:222z pon:333z",
    "55s +5s kan:1111m kan:2222p ankan:3333s kan:7777z mleague",
    "55s +5s ankan:1111m ankan:2222p ankan:3333s ankan:7777z mleague",
    "11z +1z pon:555z pon:666z pon:777z pon:222z",
    "11122z +2z ankan:5555z ankan:6666z ankan:7777z",
    "55z +5z kan:1111z kan:2222z kan:3333z kan:4444z majsoul",
    "55z +5z kan:1111z kan:2222z kan:3333z kan:4444z mleague",
    "55z +5z kan:1111z kan:2222z kan:3333z kan:4444z ema",
    "11122233344455z +5z majsoul",
    "55z +5z ankan:1111z ankan:2222z ankan:3333z ankan:4444z majsoul",
    "11122233344455z +1z tsumo tenhou seat=E majsoul",
    f"{PLAIN} tsumo tenhou seat=E",
    f"{PLAIN} tsumo chiihou",
    "119m19p19s1234567z +7z tsumo chiihou majsoul",
)

ORDINARY = (
    # High fu.
    "234m11z +1z ankan:1111m ankan:9999p kan:2222s seat=E",
    "234m11777z +7z ankan:1111m ankan:9999p seat=E",
    "234m55p +4m ankan:1111m ankan:9999p kan:9999s tsumo",
    "234m55p +4m ankan:1111m ankan:9999p ankan:9999s tsumo",
    "234m55p +4m ankan:1111m ankan:9999p ankan:9999s",
    "55777z +7z ankan:1111m ankan:9999p ankan:9999s",
    # One hand, several splits.
    "111222333m789p99s +1m tsumo",
    "111222333m789p99s +1m",
    "112233m445566p77s +7s",
    "11223344556677p +1p",
    "111122223333m99p +9p",
    "123345m456p23499s +3m riichi",
    "123m44p777888999s +9s",
    "44466677788m +7m ankan:2222m riichi dora=11m ura=11m",
    # Each wait, and a pinfu shape that is open.
    "123m456p11789s567p +7s riichi",
    "123m456p11789s567p +3m riichi",
    "234m22p345s +3s chi:567m chi:678p tsumo",
    # Near misses.
    "234567m123789p11z +1z riichi",
    "789m123456p11222s +1p riichi",
    "111m111p222s345s99s +3s riichi",
    "1199m1199p1199s11z +1z",
    "123m789p555z666z77z +1m",
    "123m789p11s +1s pon:111z chi:123s seat=E",
    "123m11p +1m pon:222m pon:222p pon:222s",
    "123m66777z +1m pon:555z pon:111p",
    "234m22p345s +3s chi:567m chi:678p",
    # Indicators wrap around.
    "123m123p11s111555z +1m riichi dora=9m9p9s4z7z",
    "111999m11123p444z +2p riichi dora=1m3z ura=9m3z kita=1 tenhou-sanma",
    "123m456p789s11122z +1m riichi dora=4z",
    "234555m345p22678s +8s dora=5m",
    f"{PLAIN} dora=1m ura=1m",
    f"{PLAIN} renhou wrc dora=1s",
    "22334455667788m +8m renhou ema",
    f"{NO_YAKU} renhou wrc",
    "234067m340p22678s +5m",
    "234r567m345pr22678s +r5m",
    "2345r67m345p22678s +5mr",
    "234067m340p22678s +0m wrc",
    "234567m345p22678s +0m wrc",
    "234m345pr5p67p22678s +8s",
    f"{THREE} tsumo rinshan kita=1",
)

REFUSALS = (
    "234567m345p2267s +7s",
    "234567m345p226789s +7s",
    "11m +1m pon:222m pon:333m pon:444m pon:666m pon:777m",
    *(
        f"234p22678s555z +8s {meld}"
        for meld in ("chi:124m", "chi:891m", "chi:89m1p", "chi:123z", "chi:23m", "pon:112m")
    ),
    *(f"234p22678s555z +8s {meld}" for meld in ("pon:1111m", "kan:111m", "ankan:1112m")),
    "234p22678s555z +8s chi:678p tenhou-sanma",
    "234567m345p678s88z +8s",
    f"{PLAIN} tenhou-sanma",
    f"{THREE} dora=8m",
    "11111m234p234567s +7s",
    f"{PLAIN} dora=22s ura=2s riichi",
    "234567p345678s44z +8s kita=3 tenhou-sanma",
    "234067m345p22678s +8s dora=0m",
    "234m22678s234p +8s ankan:5555m",
    "234567m345p22679s +9s",
    "1111m2233p4455s66z +6z",
    "11456m22789p33s11z +1z",
    "19m19p159s1234567z +7z",
    "89m122p456789s111z +1z",
    "234m567p22345s123z +2s",
    NO_YAKU,
    f"{NO_YAKU} dora=2z",
    f"{NO_YAKU} renhou",
    "234567m345p22678s +1z",
    "234567m345p22678s +0m",
    f"{PLAIN} ippatsu",
    f"{PLAIN} open-riichi",
    f"{PLAIN} riichi double-riichi",
    "234m345p22678s +8s chi:567m riichi",
    "234m345p22678s +8s chi:567m double-riichi",
    *(f"{PLAIN} {flag}" for flag in ("haitei", "chiihou", "tenhou seat=E")),
    *(f"{PLAIN} tsumo {flag}" for flag in ("houtei", "chankan", "renhou", "rinshan", "tenhou")),
    *(f"{PLAIN} seat=E {flag}" for flag in ("chiihou tsumo", "renhou")),
    *(
        f"234m345p22678s +8s ankan:7777m {flags}"
        for flags in (
            *("rinshan", "rinshan tsumo haitei", "rinshan tsumo riichi ippatsu"),
            *("chiihou tsumo", "renhou", "double-riichi ippatsu"),
        )
    ),
    f"{THREE} tsumo tenhou seat=E kita=1",
    f"{THREE} double-riichi ippatsu kita=1",
    f"{PLAIN} chankan houtei",
    f"{PLAIN} tsumo chiihou riichi",
    f"{PLAIN} renhou dora=11z",
    *(f"{PLAIN} double-riichi ippatsu {last}" for last in ("haitei tsumo", "houtei", "chankan")),
    "234567m345p22678s +2s chankan",
    f"{PLAIN} chankan dora=8s",
    f"{PLAIN} dora=111222z",
    f"{PLAIN} riichi ura=111222z",
    f"{PLAIN} kita=1",
    f"{THREE} seat=N",
)

WAITS = (
    "1112345678999m",
    "19m19p19s1234567z majsoul",
    "19m19p19s1234566z",
    "1122m3344p5566s7z riichi",
    "23456m345p22678s dora=147m haitei houtei",
    "23456m345p22678s dora=777m ura=7m",
    "45556m345p22678s",
    "55567m345p22678s",
    "1111m234p567s789s",
    "1m234p567s789s pon:111m",
    "13m234p567s99s kan:2222m",
    "1111m2233p4455s6z",
    "1111222233334z",
    "123m456p789s1111z",
    "147m258p369s1234z",
    "1147m258p258s123z",
    "1199m19p1s123567z",
    "147m147p1245s123z",
    "149m147p147s1155z",
    "159m159p1259s123z",
    "1479m1479p14789s",
    "19m1479p147s1234z tenhou-sanma",
    "234567p345678s4z kita=2 tenhou-sanma",
    "234567p345678s4z seat=N tenhou-sanma",
    "234567m345p22678s",
    "11111m234p23456s",
)

DOUBLE_RON: Record = {
    "riichi": [0, 1, 3],
    "wins": [win(1, 2, 2, 30), win(3, 2, 5)],
    "honba": 2,
    "sticks": 1,
}
TRIPLE_RON: Record = {
    "riichi": [1],
    "wins": [win(0, 2, 1, 30), win(1, 2, 2, 40), win(3, 2, 6)],
    "honba": 1,
}
LIABLE_RON: Record = {"wins": [win(1, 2, yakuman=2, liable=3)], "honba": 2}

# For each option, a record on which it makes a difference.
OPTION_CASES: dict[str, Record] = {
    "red_man": case("234067m345p22678s +8s"),
    "red_pin": case("234m340067p22678s +8s"),
    "red_sou": case("234567m345p22067s +7s"),
    "open_tanyao": case("234m345p22678s +8s chi:567m"),
    "ippatsu": case(f"{PLAIN} riichi ippatsu"),
    "ura_dora": case(f"{PLAIN} riichi ura=1s"),
    "kan_dora": case(f"{PLAIN} riichi dora=1z1s ura=1z1m"),
    "kiriage": case(f"{PLAIN} dora=1s"),
    "counted_yakuman": case("44466677788m +7m ankan:2222m riichi dora=11m ura=11m"),
    "double_yakuman": case("222m444p666888s11z +1z"),
    "stack_yakuman": case("11122233344455z +5z majsoul"),
    "dealt_best_wait": case("11123456788999s +2s tsumo tenhou seat=E majsoul"),
    "double_wind_fu": case("222m456p123789s11z +8s tsumo seat=E"),
    "rinshan_fu": case("234m345p22678s +8s kan:7777m tsumo rinshan"),
    "renhou": case(f"{PLAIN} renhou"),
    "least_han": case("234567m345p22678s +7s"),
    "open_riichi": case(f"{PLAIN} riichi open-riichi"),
    "north_value": case("234567p22s +2p pon:444z pon:888s tenhou-sanma"),
    "honba_value": case(f"{PLAIN} tsumo honba=2"),
    "tsumo_loss": case(f"{THREE} tsumo"),
    "liability": deal(**LIABLE_RON),
    "liability_suukantsu": case("55s +5s kan:1111m kan:2222p ankan:3333s kan:7777z"),
    "liability_honba": deal(**LIABLE_RON),
    "multiple_ron": deal(**TRIPLE_RON),
    "multiple_ron_honba": deal(**DOUBLE_RON),
    "multiple_ron_sticks": deal(**DOUBLE_RON),
    "noten_payment": deal(draw=draw("exhaustive", 1)),
    "chombo": deal(chombo=[2], riichi=[1], sticks=1),
}
NUMBERS = {"honba_value": (0, 300, 1500), "noten_payment": (0, 3000, 6000)}


def option_values(name: str) -> tuple[object, ...]:
    spec = OPTIONS[name]
    if spec["type"] == "integer":
        return NUMBERS.get(name, (0, 1, 2))
    return tuple(spec.get("choices", (False, True)))


def option_records() -> Iterator[Record]:
    # Where one option meets another, or differs between suits.
    for indicators in ("1113m", "11137m"):
        counted = f"44466677788m +7m ankan:2222m dora={indicators}"
        yield case(counted, counted_yakuman="multiple")
    yield case("234567m345p22678s +0m", red_man=0)
    yield case("55567m345p22678s", red_man=0)
    yield case("123m11p +1p pon:555z pon:666z pon:777z", liability="none")
    for honba in (4, 5):
        yield case(f"234567m345p22678s +7s dora=1s honba={honba}", least_han="two-from-five-honba")
    # The split with more fu has too few han.
    yield case("123345m456p23499s +3m riichi dora=8s", least_han="two")
    yield case(f"{NO_YAKU} renhou wrc", least_han="two")
    for rules in ("majsoul", "tenhou-sanma"):
        yield case(f"234567p345678s44z +8s riichi {rules}", north_value=True)
        yield case(f"234567p22678s444z +8s riichi {rules}", north_value=True)
    for name, record in OPTION_CASES.items():
        for value in option_values(name):
            yield record | {"options": {name: value}}


def settlement_records() -> Iterator[Record]:
    for rules, players in (("tenhou", 4), ("majsoul-sanma", 3)):
        for winner, discarder in itertools.product((0, 1), (None, 2)):
            stakes = {"dealer": 1, "honba": 2, "sticks": 1, "riichi": [winner]}
            yield deal(rules, wins=[win(winner, discarder, 2, 40)], **stakes)
            for yakuman, covered in ((1, 1), (3, 2)):
                liable = 1 - winner
                hand = win(
                    winner, discarder, yakuman=yakuman, liable=liable, liable_yakuman=covered
                )
                yield deal(rules, wins=[hand], **stakes)
        for ready in range(players + 1):
            yield deal(rules, draw=draw("exhaustive", *range(ready)), sticks=1, riichi=[0][:ready])
        yield deal(rules, draw=draw("abortive"), riichi=[0, 1], honba=1)
        for nagashi in ((0,), (1,), (0, 2)):
            yield deal(rules, draw=draw("nagashi", 1, nagashi=nagashi), riichi=[1], honba=3)
        for offenders in ([0], [1], [1, 2]):
            yield deal(rules, chombo=offenders, riichi=[2], honba=1, sticks=2)
        yield deal(rules, wins=[win(0, 1, 1, 30), win(2, 1, 4, 30)], honba=1, riichi=[0])
    yield deal("mleague", wins=[win(1, None, yakuman=2, liable=3)], honba=1)
    yield deal("ema", wins=[win(1, 2, yakuman=1, liable=2)], honba=1)
    for rules in ("majsoul", "mleague", "ema"):
        yield deal(rules, **DOUBLE_RON)
        yield deal(rules, **TRIPLE_RON)
