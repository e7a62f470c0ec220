"""What each yaku asks for. `data/yaku.json` says what it is worth, closed and open (0: nothing).

To add a yaku, give it a row there and a test here and in `pwa/src/scoring/yaku.ts`.
"""

from collections.abc import Callable, Iterable

from mjscoring.definitions import YAKU
from mjscoring.hand import Hand
from mjscoring.rules import Rules
from mjscoring.tiles import (
    CHUN,
    DRAGONS,
    HAKU,
    HATSU,
    HONOURS,
    KINDS,
    NORTH,
    ORPHANS,
    TERMINALS,
    WINDS,
    count_kinds,
    dora_kind,
)
from mjscoring.view import View

Test = Callable[[View], bool]

GREEN = frozenset(KINDS[tile] for tile in ("2s", "3s", "4s", "6s", "8s", "6z"))
STRAIGHTS = tuple({first, first + 3, first + 6} for first in (0, 9, 18))
SAME_RANKS = tuple({rank, rank + 9, rank + 18} for rank in range(9))
NINE_GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)


def _flag(name: str) -> Test:
    return lambda v: name in v.hand.flags


def _twin_runs(v: View) -> int:
    """Three identical runs are one twin; four are two."""
    runs = v.split.runs
    distinct = set(runs)
    return 0 if len(distinct) == len(runs) else sum(runs.count(run) // 2 for run in distinct)


def _outside(v: View) -> bool:
    """Without a run the hand is honroutou instead."""
    runs = v.split.runs
    return (
        v.split.pair in ORPHANS
        and bool(runs)
        and v.triplets <= ORPHANS
        and all(run % 9 in (0, 6) for run in runs)
    )


def _ittsu(v: View) -> bool:
    return any(map(frozenset(v.split.runs).issuperset, STRAIGHTS))


def _in_three_suits(kinds: Iterable[int]) -> bool:
    return any(map(frozenset(kinds).issuperset, SAME_RANKS))


def _nine_gates(v: View) -> bool:
    """The fourteen concealed tiles hold 1112345678999, so there is no kan."""
    if v.suits != 1 or v.hand.melds or not v.kinds.isdisjoint(HONOURS):
        return False
    first = v.win - v.win % 9
    return all(v.counts[first + rank] >= least for rank, least in enumerate(NINE_GATES))


def _won_on_extra_gate(v: View) -> bool:
    return v.counts[v.win] > NINE_GATES[v.win % 9]


TESTS: dict[str, Test] = {
    "riichi": _flag("riichi"),
    "double-riichi": _flag("double-riichi"),
    "open-riichi": lambda v: v.rules.open_riichi and "open-riichi" in v.hand.flags,
    "ippatsu": lambda v: v.rules.ippatsu and "ippatsu" in v.hand.flags,
    "menzen-tsumo": lambda v: v.hand.tsumo,
    "rinshan": _flag("rinshan"),
    "chankan": _flag("chankan"),
    "haitei": _flag("haitei"),
    "houtei": _flag("houtei"),
    "pinfu": lambda v: v.pinfu_shape,
    "tanyao": lambda v: v.kinds.isdisjoint(ORPHANS) and (v.closed or v.rules.open_tanyao),
    "iipeikou": lambda v: _twin_runs(v) == 1,
    "seat-wind": lambda v: v.seat in v.triplets,
    "round-wind": lambda v: v.round in v.triplets,
    "north": lambda v: NORTH in v.triplets and v.rules.north_is_value,
    "haku": lambda v: HAKU in v.triplets,
    "hatsu": lambda v: HATSU in v.triplets,
    "chun": lambda v: CHUN in v.triplets,
    "chiitoitsu": lambda v: v.split.form == "pairs",
    "chanta": lambda v: _outside(v) and not v.kinds.isdisjoint(HONOURS),
    "ittsu": _ittsu,
    "sanshoku": lambda v: v.suits == 3 and _in_three_suits(v.split.runs),
    "sanshoku-doukou": lambda v: len(v.triplets) >= 3 and _in_three_suits(v.triplets),
    "sankantsu": lambda v: v.kans == 3,
    "toitoi": lambda v: len(v.triplets) == 4,
    "sanankou": lambda v: v.concealed_triplets == 3,
    "shousangen": lambda v: v.split.pair in DRAGONS and len(v.triplets & DRAGONS) == 2,
    "honroutou": lambda v: v.kinds <= ORPHANS,
    "ryanpeikou": lambda v: _twin_runs(v) == 2,
    "junchan": lambda v: _outside(v) and v.kinds.isdisjoint(HONOURS),
    "honitsu": lambda v: v.suits == 1 and not v.kinds.isdisjoint(HONOURS),
    "chinitsu": lambda v: v.suits == 1 and v.kinds.isdisjoint(HONOURS),
    "tenhou": _flag("tenhou"),
    "chiihou": _flag("chiihou"),
    "daisangen": lambda v: v.triplets >= DRAGONS,
    "suuankou": lambda v: v.concealed_triplets == 4 and v.split.wait != "tanki",
    "suuankou-tanki": lambda v: v.concealed_triplets == 4 and v.split.wait == "tanki",
    "tsuuiisou": lambda v: v.kinds <= HONOURS,
    "ryuuiisou": lambda v: v.kinds <= GREEN,
    "chinroutou": lambda v: v.kinds <= TERMINALS,
    "chuuren": lambda v: _nine_gates(v) and not _won_on_extra_gate(v),
    "junsei-chuuren": lambda v: _nine_gates(v) and _won_on_extra_gate(v),
    "kokushi": lambda v: v.split.form == "orphans" and v.counts[v.win] == 1,
    "kokushi-13": lambda v: v.split.form == "orphans" and v.counts[v.win] == 2,
    "daisuushii": lambda v: v.triplets >= WINDS,
    "shousuushii": lambda v: v.split.pair in WINDS and len(v.triplets & WINDS) == 3,
    "suukantsu": lambda v: v.kans == 4,
}

_CANDIDATES = {
    (kind, closed): tuple(
        (name, worth, TESTS[name])
        for name, row in YAKU.items()
        if name in TESTS and row["kind"] == kind and (worth := row["closed" if closed else "open"])
    )
    for kind in ("yaku", "yakuman")
    for closed in (True, False)
}


def find_yaku(v: View) -> dict[str, int]:
    """The ordinary yaku with their han. Renhou stands alone, so the engine weighs it."""
    return {name: han for name, han, test in _CANDIDATES["yaku", v.closed] if test(v)}


def find_yakuman(v: View) -> dict[str, int]:
    """The yakuman with their multiples."""
    found = {"renhou": 1} if v.rules.renhou == "yakuman" and "renhou" in v.hand.flags else {}
    for name, multiple, test in _CANDIDATES["yakuman", v.closed]:
        if test(v):
            found[name] = multiple if v.rules.double_yakuman else 1
    return found


def find_bonuses(hand: Hand, rules: Rules) -> dict[str, int]:
    """Han that are no yaku. Indicators count only where the rules, and for ura riichi, allow."""
    held = hand.held
    counts = count_kinds(held)
    counts[NORTH] += hand.kita

    def pointed_to(indicators: tuple[str, ...]) -> int:
        valid = indicators if rules.kan_dora else indicators[:1]
        return sum([counts[dora_kind(KINDS[tile], rules.players)] for tile in valid])

    bonuses = {
        "dora": pointed_to(hand.dora),
        "aka-dora": sum([held.count(f"0{suit}") for suit in "mps" if rules.red_fives(suit)]),
        "ura-dora": pointed_to(hand.ura) if hand.riichi and rules.ura_dora else 0,
        "kita": hand.kita,
    }
    return {name: han for name, han in bonuses.items() if han}
