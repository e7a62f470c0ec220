"""Compares the reference engine with the `mahjong` library on generated winning hands.

python -m tests.scoring.differential --hands 1000000 --seed 1
"""

import argparse
import json
import random
import sys
from collections import Counter

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.yaku_config import YakuConfig

from mjbuild.bench.mahjong_library import library_arguments
from mjscoring import HandError, hand_to_record, resolve_rules
from mjscoring.engine import try_score
from mjscoring.generate import random_hand

RENAMED = {
    "tsumo": "menzen-tsumo",
    "daburu_riichi": "double-riichi",
    "iipeiko": "iipeikou",
    "chantai": "chanta",
    "honroto": "honroutou",
    "sanshoku_douko": "sanshoku-doukou",
    "shosangen": "shousangen",
    "ryanpeiko": "ryanpeikou",
    "chuuren_poutou": "chuuren",
    "shosuushi": "shousuushii",
    "ryuisou": "ryuuiisou",
    "tsuisou": "tsuuiisou",
    "chinroto": "chinroutou",
    "daisuushi": "daisuushii",
    "daburu_kokushi": "kokushi-13",
    "daburu_chuuren_poutou": "junsei-chuuren",
    "renhou_yakuman": "renhou",
    **{
        f"{whose}_wind_{wind}": f"{whose}-wind"
        for whose in ("seat", "round")
        for wind in ("east", "south", "west", "north")
    },
}
OUR_IDS = {
    yaku.name: RENAMED.get(name, name.replace("_", "-"))
    for name, yaku in vars(YakuConfig()).items()
}


def random_choice_of_rules(rng):
    """Varies the options that both have. The library's only other renhou adds to other yaku."""
    reds = rng.choice((0, 1, 1))
    return "tenhou-sanma" if rng.random() < 0.15 else "tenhou", {
        "red_man": reds,
        "red_pin": reds,
        "red_sou": reds,
        "open_tanyao": rng.random() < 0.7,
        "kiriage": rng.random() < 0.5,
        "double_yakuman": rng.random() < 0.5,
        "counted_yakuman": rng.choice(("sanbaiman", "single", "multiple")),
        "renhou": "yakuman",
    }


def ours(hand, rules):
    result = try_score(hand, rules)
    if isinstance(result, HandError):
        return {"error": result.code}
    # The library reports norths as dora.
    yaku = Counter(result.yaku)
    yaku["dora"] += yaku.pop("kita", 0)
    shares = sorted(filter(None, result.shares_with_honba))
    return {"yaku": dict(+yaku), "fu": result.fu, "shares": shares, "total": result.total}


def theirs(hand, rules):
    result = HandCalculator.estimate_hand_value(**library_arguments(hand, rules))
    if result.error:
        return {"error": result.error.replace("_", "-")}
    yakuman = result.yaku[0].is_yakuman
    yaku = {
        OUR_IDS[each.name]: (each.han_closed if hand.closed else each.han_open)
        // (13 if yakuman else 1)
        for each in result.yaku
    }
    cost = result.cost
    shares = {cost["main"] + cost["main_bonus"], cost["additional"] + cost["additional_bonus"]}
    fu = 0 if yakuman else result.fu
    return {"yaku": yaku, "fu": fu, "shares": sorted(shares - {0}), "total": cost["total"]}


def compare(hands, seed):
    """Returns the records that differ, and how often each yaku or refusal came up."""
    rng = random.Random(seed)
    choices = [random_choice_of_rules(rng) for _ in range(1000)]
    rule_sets = [(preset, options, resolve_rules(preset, options)) for preset, options in choices]
    differing, seen = [], Counter()
    for _ in range(hands):
        preset, options, rules = rng.choice(rule_sets)
        hand = random_hand(rng, rules, rare=0.75)
        here, there = ours(hand, rules), theirs(hand, rules)
        seen.update([here["error"]] if "error" in here else list(here["yaku"]))
        if here != there:
            record = {"rules": preset, "options": options, **hand_to_record(hand)}
            differing.append(record | {"ours": here, "theirs": there})
    return differing, seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    differing, seen = compare(arguments.hands, arguments.seed)
    for record in differing:
        print(json.dumps(record))
    print(", ".join(f"{name} {count}" for name, count in seen.most_common()))
    print(f"{arguments.hands} hands, seed {arguments.seed}: {len(differing)} differences")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main())
