"""Random hands that can really happen, drawn from one box of tiles."""

import random
from collections import Counter
from dataclasses import replace

from mjscoring.checks import check_flags
from mjscoring.errors import HandError
from mjscoring.hand import SEATS, Hand, Meld
from mjscoring.rules import Rules, rules_of
from mjscoring.tiles import (
    DRAGONS,
    EAST,
    HONOURS,
    KIND_NAMES,
    KINDS,
    ORPHANS,
    REMOVED_WITH_THREE,
    TERMINALS,
    WINDS,
    sort_tiles,
)
from mjscoring.yaku import GREEN, NINE_GATES

TENHOU = rules_of("tenhou")
EVERY_KIND = frozenset(range(34))
# Far above their real rates, so that each meets the others.
FLAG_RATES = {
    "tenhou": 0.06,
    "chiihou": 0.02,
    "renhou": 0.02,
    "double-riichi": 0.06,
    "riichi": 0.4,
    "rinshan": 0.2,
    "ippatsu": 0.25,
    "chankan": 0.15,
    "haitei": 0.08,
    "houtei": 0.08,
}

# A set as the kinds of its tiles, and how it is melded ("" for concealed).
Group = tuple[str, list[int]]


def random_hand(rng: random.Random, rules: Rules = TENHOU, *, rare: float = 0.15) -> Hand:
    """A winning shape under possible conditions; it may lack a yaku.

    `rare` is the share of hands that are steered to flushes, terminals, kans and yakuman.
    """
    box = _box(rules)
    while True:
        groups = _rare_groups(rng, rules) if rng.random() < rare else _common_groups(rng, rules)
        needed = Counter(kind for _, kinds in groups for kind in kinds)
        if groups and all(count <= len(box[kind]) for kind, count in needed.items()):
            break

    def draw(kinds: list[int]) -> tuple[str, ...]:
        return sort_tiles(box[kind].pop(rng.randrange(len(box[kind]))) for kind in kinds)

    melds = tuple(Meld(meld, draw(kinds)) for meld, kinds in groups if meld)
    concealed = draw([kind for meld, kinds in groups if not meld for kind in kinds])
    kita = rng.randint(0, len(box[KINDS["4z"]])) // rng.choice((1, 2, 5)) * (rules.players == 3)
    draw([KINDS["4z"]] * kita)
    indicators = min(5, 1 + sum(len(meld.tiles) == 4 for meld in melds) + (rng.random() < 0.1))
    turned = rng.sample([tile for copies in box for tile in copies], 2 * indicators)
    hand = Hand(
        concealed,
        win=rng.choice(concealed),
        melds=melds,
        tsumo=rng.random() < 0.45,
        seat=rng.choice(SEATS[: rules.players]),
        round=rng.choice("EEESSSWN"),
        dora=tuple(turned[:indicators]),
        ura=tuple(turned[indicators:]),
        honba=rng.choice((0, 0, 0, 1, 2, 5)),
        sticks=rng.choice((0, 0, 1, 3)),
        kita=kita,
    )
    hand = _with_flags(rng, hand)
    return hand if hand.riichi or rng.random() < 0.05 else replace(hand, ura=())


def _box(rules: Rules) -> list[list[str]]:
    box = [[name] * 4 for name in KIND_NAMES]
    for suit in "mps":
        reds = rules.red_fives(suit)
        box[KINDS[f"5{suit}"]][:reds] = [f"0{suit}"] * reds
    if rules.players == 3:
        for kind in REMOVED_WITH_THREE:
            box[kind] = []
    return box


def _common_groups(rng: random.Random, rules: Rules) -> list[Group]:
    if rng.random() < 0.03:
        return _pairs(rng, EVERY_KIND)
    return _sets(rng, rules, EVERY_KIND, runs=0.75, kans=0.1)


def _rare_groups(rng: random.Random, rules: Rules) -> list[Group]:
    first, rank = rng.choice((0, 9, 18)), rng.randrange(7)
    suit = frozenset(range(first, first + 9))
    roll = rng.random()
    if roll < 0.02:
        return [("", [*sorted(ORPHANS), rng.choice(sorted(ORPHANS))])]
    if roll < 0.04:
        gates = [first + index for index, count in enumerate(NINE_GATES) for _ in range(count)]
        return [("", [*gates, first + rng.randrange(9)])]
    same_ranks = frozenset(start + rank + step for start in (0, 9, 18) for step in range(3))
    edges = frozenset(kind for kind in range(EAST) if kind % 9 not in (3, 4, 5))
    palette = rng.choice(
        (
            *(EVERY_KIND, EVERY_KIND - ORPHANS, edges, edges | HONOURS),
            *(same_ranks, same_ranks | DRAGONS, same_ranks & suit | HONOURS),
            *(suit, suit, suit | HONOURS, suit | DRAGONS, suit | WINDS),
            *(ORPHANS, rng.choice((TERMINALS, HONOURS, GREEN))),
            rng.choice((DRAGONS, WINDS)) | same_ranks & suit,
            frozenset((rank, rank + 9, rank + 18)) | same_ranks & suit,
        )
    )
    if roll < 0.1:
        return _pairs(rng, palette)
    return _sets(rng, rules, palette, rng.choice((0.1, 0.5, 0.7, 0.95)), rng.choice((0, 0.15, 0.7)))


def _pairs(rng: random.Random, palette: frozenset[int]) -> list[Group]:
    if len(palette) < 7:
        return []
    return [("", [kind, kind]) for kind in rng.sample(sorted(palette), 7)]


def _sets(
    rng: random.Random, rules: Rules, palette: frozenset[int], runs: float, kans: float
) -> list[Group]:
    kinds = sorted(palette)
    starts = [k for k in kinds if k < EAST and k % 9 < 7 and {k + 1, k + 2} <= palette]
    calls = rng.choice((0, 0, 0.3, 0.7))
    groups: list[Group] = [("", [rng.choice(kinds)] * 2)]
    for _ in range(4):
        called = rng.random() < calls
        if starts and rng.random() < runs:
            low = rng.choice(starts)
            groups.append(("chi" if called and rules.players == 4 else "", [low, low + 1, low + 2]))
        elif rng.random() < kans:
            groups.append(("kan" if called else "ankan", [rng.choice(kinds)] * 4))
        else:
            groups.append(("pon" if called else "", [rng.choice(kinds)] * 3))
    return groups


def _with_flags(rng: random.Random, hand: Hand) -> Hand:
    for flag, rate in FLAG_RATES.items():
        if rng.random() < rate:
            flagged = replace(hand, flags=hand.flags | {flag})
            try:
                check_flags(flagged)
            except HandError:
                continue
            hand = flagged
    return hand
