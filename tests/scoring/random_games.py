"""Seeded games under random house rules, and what each engine makes of them."""

import json
import random
from dataclasses import asdict

from mjscoring.definitions import OPTIONS, PRESETS
from mjscoring.games import game_from_record, play, season_standings
from mjscoring.rules import preset_options
from mjscoring.vectors.shorthand import draw, win
from tests.scoring.test_games import GAMES

NAMES = ["Aki", "Ben", "Cho", "Dee", "Eve", "__proto__", ""]
VARIED = [
    name
    for name, spec in OPTIONS.items()
    if spec["group"] != "hand" and spec["type"] in ("boolean", "choice")
]


def random_games(count, seed=1):
    rng = random.Random(seed)
    # Some ids come twice, as a corrected game's does.
    return [random_game(rng) | {"id": f"g{rng.randrange(3 * count)}"} for _ in range(count)]


def random_game(rng):
    preset = rng.choice(list(PRESETS))
    options = {
        name: rng.choice(OPTIONS[name].get("choices", (False, True)))
        for name in VARIED
        if rng.random() < 0.4
    }
    options |= {"yakitori": rng.choice((0, 10)), "bust_penalty": rng.choice((0, 5, 10))}
    options["start_points"] = rng.choice((10000, 25000, 30000, 45000))
    values = preset_options(preset) | options
    players = values["players"]
    if not values["rounded"] and rng.random() < 0.3:
        options["uma"] = [7.5, 0.1, -7.6, 0][:players]
    record = {"rules": preset, "options": options, "players": rng.sample(NAMES, players)}
    # Quiet games end in ties, and with sticks on the table.
    wins = rng.choice((0.05, 0.7, 0.7))
    entries = [_entry(rng, values, wins) for _ in range(rng.choice((3, 8, 14, 25)))]
    if rng.random() < 0.05:
        changes = [100 * rng.randint(-90, 90) for _ in range(players - 1)]
        scores = [values["start_points"] + each for each in (*changes, -sum(changes) - 1000)]
        entries = [
            _adjustment(rng, players),
            {"type": "final-scores", "scores": scores, "sticks": 1},
        ]
    return record | {"deals": entries}


def _entry(rng, rules, wins):
    players = rules["players"]
    order = rng.sample(range(players), players)
    riichi = [player for player in order if rng.random() < wins / 4 + 0.03]
    roll = rng.random()
    if roll < 0.03:
        return _adjustment(rng, players)
    if roll < 0.05:
        return {"type": "time", "more": rng.randint(0, 1)}
    if roll < 0.07:
        return {"type": "end"}
    if roll < 0.11:
        return {"chombo": order[:1], "riichi": riichi}
    if roll < 0.14 and rules["abortive_draws"]:
        return {"draw": draw("abortive"), "riichi": riichi}
    if roll < 0.16 and rules["nagashi_mangan"]:
        return {"draw": draw("nagashi", order[1], nagashi=order[:1]), "riichi": riichi}
    if rng.random() > wins:
        tenpai = order[: rng.choice((0, 0, 1, 2, 3))]
        return {"draw": draw("exhaustive", *tenpai), "riichi": riichi}
    discarder = order[-1] if rng.random() < 0.6 else None
    winners = order[: 1 if discarder is None else rng.choice((1, 1, 1, 2, players - 1))]
    if rng.random() < 0.04:
        return {"wins": [win(order[0], discarder, yakuman=1, liable=order[1])]}
    paid = [win(each, discarder, rng.randint(1, 6), rng.choice((30, 40))) for each in winners]
    return {"wins": paid, "riichi": riichi}


def _adjustment(rng, players):
    key, unit = rng.choice((("points", -4000), ("points", 100), ("results", -0.5)))
    amounts = [unit * (player or 3) * (player % 2 == 0) for player in range(players)]
    return {"type": "adjustment", "reason": "late", key: rng.sample(amounts, players)}


def in_python(records):
    """The reference's states and seasons, under the names that `pwa/src/node/games.ts` gives."""
    games = [(record["id"], game_from_record(record)) for record in records]
    seasons = {
        str(size): [_camel(asdict(row)) for row in rows]
        for size, rows in season_standings(games).items()
    }
    return json.loads(json.dumps([*(_state(play(game)) for _, game in games), seasons]))


def comparable(twin):
    """The twin's output, less what the reference does not compute."""
    states = [
        {key: state[key] for key in ("scores", "ending", "dealerMayStop", "dealsLeft", "surplus")}
        | {key: state[key] for key in ("position", "extras", "standings")}
        | {"deals": [[deal["before"], deal["scores"], deal["winners"]] for deal in state["deals"]]}
        for state in twin["states"]
    ]
    return [*states, {size: season["players"] for size, season in twin["seasons"].items()}]


def _state(state):
    def position(at):
        return at._asdict() | {"round": at.dealer + 1}

    return _camel(state._asdict()) | {
        "deals": [[position(deal.before), deal.scores, deal.winners] for deal in state.deals],
        "position": position(state.position),
        "extras": [each._asdict() for each in state.extras],
        "standings": [each._asdict() for each in state.standings],
        "surplus": len(state.surplus),
    }


def _camel(fields):
    return {key[0] + key.title().replace("_", "")[1:]: value for key, value in fields.items()}


# The constructed games reach what random ones seldom do, such as three players tied for first.
RECORDS = [*random_games(500), *(record | {"id": name} for name, record in GAMES.items())]
