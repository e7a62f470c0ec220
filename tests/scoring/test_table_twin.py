"""The app's table logic against the Python reference: games, seasons and the last deal."""

import json
from typing import get_args

import pytest

from mjbuild.files.json_lines import read_lines
from mjbuild.node.process import run_node
from mjscoring.games import game_from_record, play
from mjscoring.games.flow import Ending
from tests.scoring.needs import check_needs, unfinished
from tests.scoring.random_games import RECORDS, comparable, in_python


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


def test_what_is_needed_in_random_games():
    games = unfinished(RECORDS)
    assert check_needs(games, in_twin(games)["states"]) > 500


def test_what_is_needed_in_the_last_deals_of_real_games(data_dir):
    files = sorted((data_dir / "games").glob("*.jsonl"))
    records = [line.record for file in files for line in read_lines(file)]
    games = [
        {"record": each | {"deals": each["deals"][:-1]}, "riichi": each["deals"][-1]["riichi"]}
        for each in records
    ]
    states = in_twin(games)["states"]
    assert check_needs(games, states) >= 6 * len(games) > 0
    last = [state["lastDeal"] for state in states]
    for record, is_last in zip(records, last, strict=True):
        assert is_last or min(record["final"]["scores"]) < 0
