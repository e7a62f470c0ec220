"""What each yaku asks for. `data/yaku.json` says what it is worth, closed and open (0: nothing).

To add a yaku, give it a row there and a test here and in `pwa/src/scoring/yaku.ts`.
"""

import functools
from collections.abc import Callable

from mjscoring.definitions import YAKU
from mjscoring.hand import FLAGS, Hand
from mjscoring.rules import Rules
from mjscoring.tally import Tally
from mjscoring.tiles import (
    CHUN,
    DRAGONS,
    HAKU,
    HATSU,
    HONOURS,
    KINDS,
    NORTH,
    ORPHANS,
    RED_FIVES,
    TERMINALS,
    WINDS,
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
    runs = v.runs
    distinct = set(runs)
    return 0 if len(distinct) == len(runs) else sum(runs.count(run) // 2 for run in distinct)


def _outside(v: View) -> bool:
    """Every set has a terminal or an honour. Without a run the hand is honroutou instead."""
    runs = v.runs
    return bool(runs) and ORPHANS.issuperset(v.triplets) and all(run % 9 in (0, 6) for run in runs)


def _ittsu(v: View) -> bool:
    return any(map(set(v.runs).issuperset, STRAIGHTS))


def _in_three_suits(kinds: tuple[int, ...]) -> bool:
    """Of at most four sets, one of the first two is among any three."""
    found = set(kinds)
    return len(found) > 2 and (
        SAME_RANKS[kinds[0] % 9] <= found or SAME_RANKS[kinds[1] % 9] <= found
    )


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
    "chiitoitsu": lambda v: v.form == "pairs",
    "chanta": lambda v: v.pair in ORPHANS and _outside(v) and not v.kinds.isdisjoint(HONOURS),
    "ittsu": _ittsu,
    "sanshoku": lambda v: _in_three_suits(v.runs),
    "sanshoku-doukou": lambda v: _in_three_suits(v.triplets),
    "sankantsu": lambda v: len(v.kans) == 3,
    "toitoi": lambda v: len(v.triplets) == 4,
    "sanankou": lambda v: v.concealed_triplets == 3,
    "shousangen": lambda v: v.pair in DRAGONS and len(DRAGONS.intersection(v.triplets)) == 2,
    "honroutou": lambda v: v.kinds <= ORPHANS,
    "ryanpeikou": lambda v: _twin_runs(v) == 2,
    "junchan": lambda v: v.pair in TERMINALS and _outside(v) and v.kinds.isdisjoint(HONOURS),
    "honitsu": lambda v: v.suits == 1 and not v.kinds.isdisjoint(HONOURS),
    "chinitsu": lambda v: v.suits == 1 and v.kinds.isdisjoint(HONOURS),
    "tenhou": _flag("tenhou"),
    "chiihou": _flag("chiihou"),
    "daisangen": lambda v: DRAGONS.issubset(v.triplets),
    "suuankou": lambda v: v.concealed_triplets == 4 and v.wait != "tanki",
    "suuankou-tanki": lambda v: v.concealed_triplets == 4 and v.wait == "tanki",
    "tsuuiisou": lambda v: v.kinds <= HONOURS,
    "ryuuiisou": lambda v: v.kinds <= GREEN,
    "chinroutou": lambda v: v.kinds <= TERMINALS,
    "chuuren": lambda v: _nine_gates(v) and not _won_on_extra_gate(v),
    "junsei-chuuren": lambda v: _nine_gates(v) and _won_on_extra_gate(v),
    "kokushi": lambda v: v.form == "orphans" and v.counts[v.win] == 1,
    "kokushi-13": lambda v: v.form == "orphans" and v.counts[v.win] == 2,
    "daisuushii": lambda v: WINDS.issubset(v.triplets),
    "shousuushii": lambda v: v.pair in WINDS and len(WINDS.intersection(v.triplets)) == 3,
    "suukantsu": lambda v: len(v.kans) == 4,
}

# These only save time: a test is skipped where the hand's outline already rules it out.
FEWEST_TRIPLETS = {
    **dict.fromkeys(("seat-wind", "round-wind", "north", "haku", "hatsu", "chun"), 1),
    "shousangen": 2,
    **dict.fromkeys(("sanshoku-doukou", "sankantsu", "sanankou", "daisangen", "shousuushii"), 3),
    **dict.fromkeys(("toitoi", "suuankou", "suuankou-tanki", "daisuushii", "suukantsu"), 4),
}
FEWEST_RUNS = {
    "chanta": 1,
    "junchan": 1,
    "iipeikou": 2,
    "ittsu": 3,
    "sanshoku": 3,
    "pinfu": 4,
    "ryanpeikou": 4,
}
WITHOUT_RUNS = ("chiitoitsu", "honroutou", "tsuuiisou", "chinroutou", "kokushi", "kokushi-13")
ONE_SUIT = ("honitsu", "chinitsu", "ryuuiisou", "chuuren", "junsei-chuuren")


@functools.cache
def _worth_testing(
    kind: str, closed: bool, flags: frozenset[str], runs: int, triplets: int, one_suit: bool
) -> tuple[tuple[str, int, Test], ...]:
    """The yaku or yakuman that such a hand may have, each with its worth and its test."""
    return tuple(
        (name, worth, TESTS[name])
        for name, row in YAKU.items()
        if name in TESTS and row["kind"] == kind and (worth := row["closed" if closed else "open"])
        if name in flags or name not in FLAGS
        if runs >= FEWEST_RUNS.get(name, 0) and triplets >= FEWEST_TRIPLETS.get(name, 0)
        if not (runs and name in WITHOUT_RUNS) and (one_suit or name not in ONE_SUIT)
    )


def _find(v: View, kind: str) -> dict[str, int]:
    found = {}
    tests = _worth_testing(kind, v.closed, v.hand.flags, len(v.runs), len(v.triplets), v.suits == 1)
    for name, worth, test in tests:
        if test(v):
            found[name] = worth
    return found


def find_yaku(v: View) -> dict[str, int]:
    """The ordinary yaku with their han. Renhou stands alone, so the engine weighs it."""
    return _find(v, "yaku")


def find_yakuman(v: View) -> dict[str, int]:
    """The yakuman with their multiples."""
    found = _find(v, "yakuman")
    if found and not v.rules.double_yakuman:
        found = dict.fromkeys(found, 1)
    if v.rules.renhou == "yakuman" and "renhou" in v.hand.flags:
        return {"renhou": 1, **found}
    return found


def find_bonuses(hand: Hand, counted: Tally, rules: Rules) -> dict[str, int]:
    """Han that are no yaku. Indicators count only where the rules, and for ura riichi, allow."""
    bonuses: dict[str, int] = {}
    if dora := _pointed_to(hand.dora, counted, rules):
        bonuses["dora"] = dora
    for red in RED_FIVES.intersection(counted.tiles):
        if rules.red_fives(red[1]):
            bonuses["aka-dora"] = bonuses.get("aka-dora", 0) + counted.tiles.count(red)
    ura_counts = hand.ura and hand.riichi and rules.ura_dora
    if ura_counts and (ura := _pointed_to(hand.ura, counted, rules)):
        bonuses["ura-dora"] = ura
    if hand.kita:
        bonuses["kita"] = hand.kita
    return bonuses


def _pointed_to(indicators: tuple[str, ...], counted: Tally, rules: Rules) -> int:
    han = 0
    for indicator in indicators if rules.kan_dora else indicators[:1]:
        han += counted.owned[dora_kind(KINDS[indicator], rules.players)]
    return han
