"""Games from JSON, and the check of a game record against the reference."""

import json
import math
import reprlib

from mjscoring.errors import InputError
from mjscoring.fields import Json, listed, optional, required, whole
from mjscoring.games.events import Adjustment, End, Event, FinalScores, Game, TimeCall
from mjscoring.games.state import play
from mjscoring.keys import warn_of_foreign_keys
from mjscoring.records import outcome_from_record
from mjscoring.rules import rules_of

# Results are in thousands, and records write them with few decimals.
TOLERANCE = 1e-6


def game_from_record(record: Json) -> Game:
    """Reads the rules and each entry's outcome, but nothing that the record predicts."""
    warn_of_foreign_keys(record, "game")
    options = {"rounded": optional(record, "rounded", bool) or False}
    options |= optional(record, "options", dict) or {}
    for key, option in (("length", "length"), ("start", "start_points")):
        if record.get(key) is not None:
            options[option] = record[key]
    required(record, "deals", list)
    rules = rules_of(required(record, "rules", str), options)
    return Game(rules, _events(record, "deals"), listed(record, "players", str))


def game_from_stored(stored: Json) -> Game:
    """Reads the app's `Game`: `players`, `rules` with `preset` and `options`, and `events`."""
    choice = required(stored, "rules", dict)
    rules = rules_of(required(choice, "preset", str), optional(choice, "options", dict))
    return Game(rules, _events(stored, "events"), listed(stored, "players", str))


def first_mismatch(record: Json) -> str | None:
    """Where the record first differs from the reference. Raises `InputError` if it is malformed."""
    game = game_from_record(record)
    final = required(record, "final", dict)
    state = play(game)
    for deal in state.deals:
        at = deal.before
        found = {"round": at.name, "honba": at.honba, "sticks": at.sticks, "scores": deal.scores}
        expected = {"honba": 0, "sticks": 0, **record["deals"][deal.event]}
        if mismatch := _compare(f"deal {deal.event + 1}", found, expected):
            return mismatch
    if state.surplus:
        return f"deal {state.surplus[0] + 1}: the game is already over ({state.ending})"
    # A record that ends where the dealer may stop shows that the dealer did.
    if not (state.ending or state.dealer_may_stop):
        return f"the game is not over after deal {len(game.events)}"
    scores = [standing.score for standing in state.standings]
    results = [whole(standing.result) for standing in state.standings]
    return _compare("final", {"scores": scores, "results": results}, final)


def _events(source: Json, key: str) -> tuple[Event, ...]:
    events = []
    for number, entry in enumerate(listed(source, key, dict), 1):
        try:
            events.append(_event(entry))
        except InputError as error:
            raise InputError(f"deal {number}: {error}") from error
    return tuple(events)


def _event(entry: Json) -> Event:
    match optional(entry, "type", str) or "deal":
        case "deal":
            return outcome_from_record(entry)
        case "adjustment":
            results = tuple(optional(entry, "results", list) or ())
            return Adjustment(required(entry, "reason", str), listed(entry, "points", int), results)
        case "time":
            return TimeCall(optional(entry, "more", int) or 0)
        case "end":
            return End()
        case "final-scores":
            return FinalScores(listed(entry, "scores", int), optional(entry, "sticks", int) or 0)
        case other:
            types = "deal, adjustment, time, end or final-scores"
            raise InputError(f"type must be {types}, not {reprlib.repr(other)}")


def _compare(label: str, found: Json, expected: Json) -> str | None:
    for key, value in found.items():
        if key not in expected:
            raise InputError(f"{label}: {key} is missing")
        if not _same(value, expected[key]):
            shown = [json.dumps(each, separators=(",", ":")) for each in (value, expected[key])]
            return f"{label}: {key} is {shown[0]}, expected {shown[1]}"
    return None


def _same(found: object, expected: object) -> bool:
    if isinstance(found, list | tuple) and isinstance(expected, list):
        return len(found) == len(expected) and all(map(_same, found, expected, strict=False))
    if isinstance(found, int | float) and isinstance(expected, float):
        return math.isclose(found, expected, abs_tol=TOLERANCE)
    return found == expected
