"""Standings over many games."""

from collections.abc import Iterable
from dataclasses import dataclass

from mjscoring.games.events import Game
from mjscoring.games.results import in_points
from mjscoring.games.state import GameState, play


@dataclass(frozen=True, slots=True)
class PlayerTotals:
    name: str
    rank: int
    """From 1, by `total`; equal totals share a rank."""
    games: int
    total: float
    mean: float
    places: tuple[int, ...]
    """How often first, second and so on."""
    mean_place: float
    deals: int
    win_rate: float | None
    """A share of `deals`, as are the next two; None where only final scores are known."""
    deal_in_rate: float | None
    riichi_rate: float | None
    running: tuple[tuple[int, float], ...]
    """For each game played: its number among the games that count, from 0, and the total so far."""


# A player's seat in one game: the game's number, its state, and the seat.
_Seat = tuple[int, GameState, int]


def season_standings(games: Iterable[tuple[str, Game]]) -> dict[int, list[PlayerTotals]]:
    """The standings of the four-player and of the three-player games, best first.

    `games` are ids and games, oldest first. Of those with one id the last counts, in the place of
    the first. Unfinished games and seats without a name are left out.
    """
    finished = [(game, state) for game in dict(games).values() if (state := play(game)).ending]
    return {
        size: _table([each for each in finished if each[0].rules.players == size], size)
        for size in (4, 3)
    }


def _table(games: list[tuple[Game, GameState]], size: int) -> list[PlayerTotals]:
    seats: dict[str, list[_Seat]] = {}
    for number, (game, state) in enumerate(games):
        for seat, name in enumerate(game.players):
            if name:
                seats.setdefault(name, []).append((number, state, seat))
    totals = {
        name: sum(in_points(state.standings[seat].result) for _, state, seat in played)
        for name, played in seats.items()
    }
    ranks: dict[int, int] = {}
    return [
        _totals(name, ranks.setdefault(totals[name], rank), seats[name], size)
        for rank, name in enumerate(sorted(seats, key=lambda name: -totals[name]), 1)
    ]


def _totals(name: str, rank: int, seats: list[_Seat], size: int) -> PlayerTotals:
    total, running = 0, []
    for number, state, seat in seats:
        total += in_points(state.standings[seat].result)
        running.append((number, total / 1000))
    places = [state.standings[seat].place for _, state, seat in seats]
    # A deal that a chombo voids is not counted.
    deals = [
        (deal, seat) for _, state, seat in seats for deal in state.deals if not deal.outcome.chombo
    ]

    def rate(hits: Iterable[bool]) -> float | None:
        return sum(hits) / len(deals) if deals else None

    return PlayerTotals(
        name,
        rank,
        games=len(seats),
        total=total / 1000,
        mean=total / 1000 / len(seats),
        places=tuple(places.count(place) for place in range(1, size + 1)),
        mean_place=sum(places) / len(seats),
        deals=len(deals),
        win_rate=rate(seat in deal.winners for deal, seat in deals),
        deal_in_rate=rate(
            bool(deal.winners) and deal.outcome.wins[0].discarder == seat for deal, seat in deals
        ),
        riichi_rate=rate(seat in deal.outcome.riichi for deal, seat in deals),
        running=tuple(running),
    )
