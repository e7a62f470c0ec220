"""Plays a game's events from the start."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mjscoring.errors import InputError
from mjscoring.games.events import (
    MAX_EVENTS,
    Adjustment,
    End,
    FinalScores,
    Game,
    TimeCall,
    check_event,
)
from mjscoring.games.flow import Ending, Position, ending_after, is_bust, next_position
from mjscoring.games.results import Extras, Standing, in_points, result_unit, share, standings
from mjscoring.rules import Rules
from mjscoring.settlement import Outcome, payees, settle


class PlayedDeal(NamedTuple):
    event: int
    """Its index in `Game.events`."""
    outcome: Outcome
    before: Position
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class GameState(NamedTuple):
    deals: tuple[PlayedDeal, ...]
    position: Position
    """The deal to play; the last one played, where a deal ended the game."""
    scores: tuple[int, ...]
    ending: Ending | None
    dealer_may_stop: bool
    deals_left: int | None
    """Once time is called, with the deal in progress."""
    extras: tuple[Extras, ...]
    standings: tuple[Standing, ...]
    """By player, as they would be if the game ended now."""
    surplus: tuple[int, ...]
    """The indexes of the events that lie past the end, and so do not count."""


def play(game: Game) -> GameState:
    """Raises `InputError`, which names the entry at fault."""
    _check(game)
    rules = game.rules
    scores = (rules.start_points,) * rules.players
    position = Position()
    deals: list[PlayedDeal] = []
    surplus: list[int] = []
    ending: Ending | None = None
    may_stop, deals_left = False, None
    for index, event in enumerate(game.events):
        if isinstance(event, Adjustment):
            scores = _plus(scores, event.points) if event.points else scores
            ending = ending or ("bust" if is_bust(scores, rules) else None)
        elif ending:
            surplus.append(index)
        elif isinstance(event, End):
            ending = "dealer-stop" if may_stop else "stopped"
        elif isinstance(event, TimeCall):
            deals_left = event.more + 1
        elif isinstance(event, FinalScores):
            scores = _plus(scores, (score - rules.start_points for score in event.scores))
            position, ending = position._replace(sticks=event.sticks), "final-scores"
        else:
            settled = settle(event, position.stakes, rules)
            scores = _plus(scores, settled.changes)
            deals.append(PlayedDeal(index, event, position, scores, settled.winners))
            after = ending_after(position, event, settled, scores, rules)
            may_stop = after == "dealer-chooses"
            ending = None if after == "dealer-chooses" else after
            # A deal that a chombo voids is not one of those left to play.
            if deals_left and not event.chombo:
                deals_left -= 1
                ending = ending or (None if deals_left else "time")
            if ending:
                position = position._replace(sticks=settled.sticks)
            else:
                position = next_position(position, event, settled, rules)
    extras = _extras(game, deals)
    return GameState(
        tuple(deals),
        position,
        scores,
        ending,
        may_stop and not ending,
        deals_left,
        extras,
        standings(scores, position.sticks, extras, rules),
        tuple(surplus),
    )


def _check(game: Game) -> None:
    if len(game.events) > MAX_EVENTS:
        raise InputError(f"a game has at most {MAX_EVENTS} entries")
    if len(game.players) not in (0, game.rules.players):
        raise InputError(f"these rules are for {game.rules.players} players")
    for number, event in enumerate(game.events, 1):
        try:
            check_event(event, game)
        except InputError as error:
            raise InputError(f"deal {number}: {error}") from error


def _plus(scores: Sequence[int], changes: Iterable[int]) -> tuple[int, ...]:
    return tuple(score + change for score, change in zip(scores, changes, strict=True))


def _extras(game: Game, deals: Sequence[PlayedDeal]) -> tuple[Extras, ...]:
    rules = game.rules
    players = range(rules.players)
    winners = sorted({winner for deal in deals for winner in deal.winners})
    yakitori = {player: winners for player in players if player not in winners}
    busts = {
        player: payees(player, deal.outcome, deal.before.stakes, rules)
        for deal in deals[-1:]
        for player in players
        if rules.busting and deal.scores[player] < 0
    }
    chombo = rules.chombo_penalty if rules.chombo == "penalty" else 0
    adjusted = [each.results for each in game.events if isinstance(each, Adjustment)]
    return tuple(
        Extras(
            -chombo * sum(player in deal.outcome.chombo for deal in deals),
            _balance(player, rules.yakitori, yakitori, rules),
            _balance(player, rules.bust_penalty, busts, rules),
            sum(in_points(results[player]) for results in adjusted if results) / 1000,
        )
        for player in players
    )


def _balance(player: int, fine: int, owed: dict[int, list[int]], rules: Rules) -> float:
    """Each key of `owed` pays the fine, in thousands, and those listed for it share it."""
    points = in_points(fine)
    shares = (share(points, result_unit(rules), to, player) for to in owed.values() if player in to)
    return (sum(shares) - (points if owed.get(player) else 0)) / 1000
