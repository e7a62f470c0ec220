"""The app's table logic against the Python reference: games, seasons and the last deal."""

import json
from dataclasses import replace
from typing import get_args

import pytest

from mjbuild.files.json_lines import read_lines
from mjbuild.node.process import run_node
from mjscoring import Outcome, Value, Win, payment
from mjscoring.games import game_from_record, play
from mjscoring.games.flow import Ending
from tests.scoring.random_games import comparable, in_python, random_games

RECORDS = random_games(500)


def in_twin(games):
    return json.loads(run_node("games", json.dumps(games)))


def test_random_games_and_their_seasons_are_the_same_in_both_engines():
    expected = in_python(RECORDS)
    found = comparable(in_twin([{"record": record} for record in RECORDS]))
    for record, here, there in zip([*RECORDS, "seasons"], expected, found, strict=True):
        assert here == there, record
    states = expected[:-1]
    assert {state["ending"] for state in states} == {None, *get_args(Ending)}
    for extra in ("chombo", "yakitori", "bust", "adjustment"):
        assert any(each[extra] for state in states for each in state["extras"])


def test_results_add_up_to_the_penalties_that_nobody_receives():
    for game in map(game_from_record, RECORDS):
        state, rules = play(game), game.rules
        if not rules.rounded and rules.leftover_sticks != "lost":
            adjusted = sum(sum(getattr(event, "points", ())) for event in game.events) / 1000
            unpaid = sum(each.chombo + each.adjustment for each in state.extras)
            assert sum(each.result for each in state.standings) == pytest.approx(adjusted + unpaid)


def hand_values(tsumo, least_han):
    """Written from the score table, and not from the twin's list."""
    small = [(han, fu) for han in range(1, 5) for fu in range(30, 111, 10)]
    small += [(2, 20), (3, 20), (4, 20), (3, 25), (4, 25)] if tsumo else [(2, 25), (3, 25), (4, 25)]
    values = [
        Value(*each) for each in small if each[0] >= least_han and (each, tsumo) != ((1, 110), True)
    ]
    return [
        *values,
        *(Value(han) for han in (5, 6, 8, 11)),
        *(Value(yakuman=n) for n in range(1, 7)),
    ]


def check_needs(games):
    """Plays each need out, and the dearest hand below it. Returns how many were checked."""
    checked = 0
    for given, state in zip(games, in_twin(games)["states"], strict=True):
        game = game_from_record(given["record"])
        for player, needs in enumerate(state["needs"]):
            for discarder, need in [(None, needs["tsumo"]), *enumerate(needs["ron"])]:
                if needs["place"] == 1 or discarder == player:
                    assert need is None
                else:
                    check_need(game, state, given["riichi"], player, discarder, need)
                    checked += 1
    return checked


def check_need(game, state, riichi, player, discarder, need):
    rules, tsumo = game.rules, discarder is None
    now = [score - 1000 * (each in riichi) for each, score in enumerate(state["scores"])]
    ahead = sum(
        score > now[player] or (score == now[player] and each < player and rules.ties == "seat")
        for each, score in enumerate(now)
    )

    def place_after(value):
        outcome = Outcome(tuple(riichi), (Win(player, discarder, value),))
        return play(replace(game, events=(*game.events, outcome))).standings[player].place

    def price(value):
        dealer = player == state["position"]["dealer"]
        return payment(value, rules, dealer=dealer, tsumo=tsumo).points

    values = hand_values(tsumo, rules.han_needed(state["position"]["honba"]))
    values = [value for value in values if rules.stack_yakuman or value.yakuman < 2]
    if need:
        value = Value(**need["value"])
        assert value in values
        assert price(value) == need["payment"]["points"]
        assert place_after(value) == need["place"] <= ahead
        values = [each for each in values if price(each) < price(value)]
    if values:
        assert place_after(max(values, key=price)) > ahead


def test_what_is_needed_in_random_games():
    games = []
    for number, record in enumerate(RECORDS):
        if not play(game_from_record(record)).ending:
            least_han = ("one", "two")[number % 2]
            record = record | {"options": record["options"] | {"least_han": least_han}}
            games.append({"record": record, "riichi": [0, 2][: number % 3]})
    assert check_needs(games[:80]) > 500


def test_what_is_needed_in_the_last_deals_of_real_games(data_dir):
    files = sorted((data_dir / "games").glob("*.jsonl"))
    records = [line.record for file in files for line in read_lines(file)]
    games = [
        {"record": each | {"deals": each["deals"][:-1]}, "riichi": each["deals"][-1]["riichi"]}
        for each in records
    ]
    assert check_needs(games) >= 6 * len(games) > 0
    last = [state["lastDeal"] for state in in_twin(games)["states"]]
    for record, is_last in zip(records, last, strict=True):
        assert is_last or min(record["final"]["scores"]) < 0
