"""The reference for whole games: the flow of deals, the end, results, and a season's standings.

>>> from mjscoring import Outcome, Value, Win, resolve_rules
>>> mangan = Outcome(wins=(Win(winner=1, discarder=2, value=Value(han=5)),))
>>> state = play(Game(resolve_rules("wrc"), (mangan, End())))
>>> state.ending, [standing.result for standing in state.standings]
('stopped', [0.0, 23.0, -23.0, 0.0])
"""

from mjscoring.games.events import Adjustment, End, Event, FinalScores, Game, TimeCall
from mjscoring.games.flow import Position
from mjscoring.games.records import game_from_record, game_from_stored
from mjscoring.games.results import Extras, Standing
from mjscoring.games.season import PlayerTotals, season_standings
from mjscoring.games.state import GameState, PlayedDeal, play

__all__ = [
    "Adjustment",
    "End",
    "Event",
    "Extras",
    "FinalScores",
    "Game",
    "GameState",
    "PlayedDeal",
    "PlayerTotals",
    "Position",
    "Standing",
    "TimeCall",
    "game_from_record",
    "game_from_stored",
    "play",
    "season_standings",
]
