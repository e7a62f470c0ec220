"""What must hold for every hand and every deal, on seeded random ones."""

import itertools
import math
import random
from dataclasses import replace

import pytest
from mahjong.agari import Agari
from mahjong.shanten import Shanten

from mjbuild.files.json_lines import Line
from mjbuild.node.twin import verify_hands
from mjscoring import (
    HandError,
    Meld,
    Score,
    Value,
    find_waits,
    hand_from_record,
    payment,
    resolve_rules,
)
from mjscoring.definitions import PRESETS, YAKU
from mjscoring.engine import try_score
from mjscoring.generate import random_hand
from mjscoring.records import evaluate
from mjscoring.settlement import FU_VALUES
from mjscoring.shapes import is_winning_shape
from mjscoring.tally import tally
from mjscoring.tiles import KIND_NAMES, KINDS, count_kinds
from mjscoring.vectors.constructed import OPTION_CASES, YAKUMAN, option_values
from mjscoring.vectors.shorthand import case, deal, draw, win
from mjscoring.view import views_of
from mjscoring.waits import shanten
from mjscoring.yaku import (
    FEWEST_RUNS,
    FEWEST_TRIPLETS,
    ONE_SUIT,
    TESTS,
    WITHOUT_RUNS,
    find_yaku,
    find_yakuman,
)

RULES = {name: resolve_rules(name) for name in PRESETS}


def hands(count, presets=tuple(RULES)):
    rng = random.Random(7)
    for _ in range(count):
        rules = RULES[rng.choice(presets)]
        yield rng, random_hand(rng, rules, rare=0.6), rules


def outcome(hand, rules):
    result = try_score(hand, rules)
    if isinstance(result, HandError):
        return result.code
    return result.han, result.fu, result.yakuman, result.yaku, result.shares, result.total


def each_tile(hand, change):
    return replace(
        hand,
        hand=change(hand.hand),
        win=change((hand.win,))[0],
        melds=tuple(Meld(meld.kind, change(meld.tiles)) for meld in hand.melds),
    )


def test_a_possible_hand_is_refused_only_for_lack_of_yaku():
    results = [outcome(hand, rules) for _, hand, rules in hands(3000)]
    assert {result for result in results if isinstance(result, str)} == {"no-yaku"}


def test_tile_order_changes_nothing():
    for rng, hand, rules in hands(1500):
        shuffled = each_tile(hand, lambda tiles, rng=rng: tuple(rng.sample(tiles, len(tiles))))
        shuffled = replace(shuffled, melds=shuffled.melds[::-1])
        assert outcome(shuffled, rules) == outcome(hand, rules), hand


def test_swapping_suits_changes_only_ryuuiisou():
    greens = 0
    for rng, hand, rules in hands(2500, [name for name in RULES if RULES[name].players == 4]):
        table = str.maketrans("mps", "".join(rng.sample("mps", 3)))

        def swap(tiles, table=table):
            return tuple(tile.translate(table) for tile in tiles)

        swapped = replace(each_tile(hand, swap), dora=swap(hand.dora), ura=swap(hand.ura))
        before, after = outcome(hand, rules), outcome(swapped, rules)
        if before != after:
            greens += 1
            assert ("ryuuiisou" in str(before)) != ("ryuuiisou" in str(after)), hand
    assert greens > 0


def test_every_wait_completes_the_hand_and_no_other_tile_does():
    for rng, whole, rules in hands(400, ["wrc"]):
        tiles = rng.sample(whole.hand, len(whole.hand) - 1)
        if rng.random() < 0.3:
            tiles[0] = rng.choice([name for name in KIND_NAMES if name not in whole.held])
        hand = replace(whole, hand=tuple(tiles), win=None, dora=(), ura=(), flags=frozenset())
        found = find_waits(hand, rules)
        completing = [
            tile
            for tile in KIND_NAMES
            if outcome(replace(hand, hand=(*tiles, tile), win=tile), rules)
            not in ("not-winning", "too-many-copies")
        ]
        assert [wait.tile for wait in found.waits] == completing, hand
        assert (found.shanten == 0) == bool(completing)
        for wait in found.waits:
            assert isinstance(wait.tsumo, Score) or not hand.closed


def random_counts(rng, size):
    kinds = rng.choice((range(34), range(9), range(18), range(18, 34)))
    return count_kinds(rng.sample([KIND_NAMES[kind] for kind in kinds] * 4, size))


def test_shapes_and_shanten_agree_with_the_mahjong_library():
    rng = random.Random(3)
    shapes = [random_counts(rng, 14) for _ in range(5000)]
    assert [is_winning_shape(counts) for counts in shapes] == list(map(Agari.is_agari, shapes))
    assert any(map(is_winning_shape, shapes))
    for counts in (random_counts(rng, 13) for _ in range(300)):
        # The library's answer is not exact where a fifth copy would help.
        if max(counts) < 4:
            assert shanten(counts, [4] * 34) == Shanten.calculate_shanten(counts), counts


def random_deal(rng):
    preset = rng.choice(list(PRESETS))
    names = rng.sample(sorted(set(OPTION_CASES) - {"honba_value"}), 5)
    options = {name: rng.choice(option_values(name)) for name in names}
    players = RULES[preset].players
    first, *others = rng.sample(range(players), players)

    def some(least=0):
        return rng.sample(range(players), rng.randint(least, players))

    def hand(winner, discarder):
        if rng.random() < 0.7:
            return win(winner, discarder, rng.randint(1, 30), rng.choice(FU_VALUES))
        yakuman = rng.randint(1, 4)
        liable = rng.choice([player for player in range(players) if player != winner])
        covered = rng.randint(1, yakuman)
        return win(winner, discarder, yakuman=yakuman, liable=liable, liable_yakuman=covered)

    ending = rng.choice(
        (
            {"wins": [hand(first, None)]},
            {"wins": [hand(winner, first) for winner in others[: rng.randint(1, 3)]]},
            {"draw": draw("exhaustive", *some())},
            {"draw": draw("nagashi", *some(), nagashi=some(1))},
            {"draw": draw("abortive")},
            {"chombo": some(1)},
        )
    )
    stakes = {"dealer": some(1)[0], "honba": rng.randrange(9), "sticks": rng.randrange(4)}
    options |= {"nagashi_mangan": True, "abortive_draws": True}
    return deal(preset, riichi=some(), **ending, **stakes) | {"options": options}


def test_payments_sum_to_zero_apart_from_sticks_in_both_engines():
    rng = random.Random(5)
    lines = []
    for record in (random_deal(rng) for _ in range(3000)):
        result = evaluate(record)
        taken = record["settle"]["sticks"] - result["sticks_left"]
        assert sum(result["changes"]) == 1000 * taken, record
        assert all(change % 100 == 0 for change in result["changes"]), record
        lines.append(Line("", record | {"expect": result}))
    assert [each for each in verify_hands(lines) if each.error or each.mismatches] == []


@pytest.mark.parametrize("dealer", [False, True])
def test_points_follow_the_formula(dealer):
    mangans = {5: 1, 6: 1.5, 7: 1.5, 8: 2, 9: 2, 10: 2, 11: 3, 12: 3, 13: 4, 14: 4}
    for han, fu in itertools.product(range(1, 15), FU_VALUES):
        ron = 8000 * mangans[han] if han in mangans else min(8000, 16 * fu * 2**han)
        expected = math.ceil(ron * (1.5 if dealer else 1) / 100) * 100
        assert (
            payment(Value(han, fu), RULES["tenhou"], dealer=dealer, tsumo=False).points == expected
        )


def test_no_yaku_test_that_is_skipped_for_speed_would_have_passed():
    rng = random.Random(7)
    rules = resolve_rules("tenhou-sanma", north_value=True), resolve_rules("tenhou")
    cases = [(random_hand(rng, rules[n % 4 > 0], rare=0.9), rules[n % 4 > 0]) for n in range(2000)]
    cases += ((hand_from_record(case(line)), rules[1]) for line in YAKUMAN)
    seen = set()
    for hand, its_rules in cases:
        for view in views_of(hand, tally(hand), KINDS[hand.win], its_rules):
            worth = "closed" if view.closed else "open"
            passing = {name for name, test in TESTS.items() if YAKU[name][worth] and test(view)}
            assert {*find_yaku(view), *find_yakuman(view)} == passing
            seen |= passing
    assert seen >= {*FEWEST_RUNS, *FEWEST_TRIPLETS, *WITHOUT_RUNS, *ONE_SUIT}
