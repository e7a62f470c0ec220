"""Checks what the twin says that a player needs, by playing it out in the reference."""

from dataclasses import replace

from mjscoring import Outcome, Value, Win, payment
from mjscoring.games import game_from_record, play


def unfinished(records):
    """Some games that are still being played, with riichi declared and some with two han needed."""
    games = []
    for number, record in enumerate(records):
        if len(games) < 80 and not play(game_from_record(record)).ending:
            options = record["options"] | {"least_han": ("one", "two")[number % 2]}
            games.append({"record": record | {"options": options}, "riichi": [0, 2][: number % 3]})
    return games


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


def check_needs(games, states):
    """Plays each need out, and the dearest hand below it. Returns how many were checked."""
    checked = 0
    for given, state in zip(games, states, strict=True):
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
