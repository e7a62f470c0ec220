"""A game is its rules and a list of events. Lists of numbers are by player."""

from dataclasses import dataclass

from mjscoring.errors import InputError
from mjscoring.fields import is_tenths
from mjscoring.hand import MAX_COUNTERS
from mjscoring.payments import STICK
from mjscoring.rules import MAX_UMA, Rules
from mjscoring.settlement import Outcome, check_outcome

MAX_EVENTS = 500
MAX_POINTS = 2_000_000
MAX_REASON = 200


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A penalty or a correction. It counts even after the end of the game."""

    reason: str
    points: tuple[int, ...] = ()
    """Added to the scores on the table, so they can change the places."""
    results: tuple[float, ...] = ()
    """In thousands, added after uma."""


@dataclass(frozen=True, slots=True)
class TimeCall:
    """Time is up: the deal in progress is finished, and `more` are played after it."""

    more: int = 0


@dataclass(frozen=True, slots=True)
class End:
    """The game is stopped at once, or the leading last dealer chooses to stop it."""


@dataclass(frozen=True, slots=True)
class FinalScores:
    """All that is known of a game that was scored with sticks."""

    scores: tuple[int, ...]
    sticks: int = 0
    """Left on the table."""


Event = Outcome | Adjustment | TimeCall | End | FinalScores


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    events: tuple[Event, ...] = ()
    players: tuple[str, ...] = ()
    """Names, which only a season's standings need."""


def check_event(event: Event, game: Game) -> None:
    """Raises `InputError` for what cannot happen."""
    rules = game.rules
    match event:
        case Outcome():
            check_outcome(event, rules)
        case TimeCall(more) if more not in (0, 1):
            raise InputError("more must be 0 or 1")
        case Adjustment(reason, points, results):
            if not reason.strip() or len(reason) > MAX_REASON:
                raise InputError(f"an adjustment needs a reason of up to {MAX_REASON} characters")
            if points:
                _check_points("points", points, rules)
            if len(results) not in (0, rules.players):
                raise InputError(f"results must have {rules.players} numbers")
            if not all(is_tenths(each, MAX_UMA) for each in results):
                raise InputError(f"results must be thousands, in tenths, up to {MAX_UMA}")
            if not any(points + results):
                raise InputError("an adjustment must change someone's points or result")
        case FinalScores(scores, sticks):
            if sum(isinstance(each, Outcome | FinalScores) for each in game.events) > 1:
                raise InputError("a game has either deals or final scores")
            _check_points("scores", scores, rules)
            if not 0 <= sticks <= MAX_COUNTERS:
                raise InputError(f"sticks must be from 0 to {MAX_COUNTERS}")
            found, total = sum(scores) + sticks * STICK, rules.players * rules.start_points
            if found != total:
                raise InputError(f"the scores and the sticks left add up to {found}, not {total}")


def _check_points(name: str, points: tuple[int, ...], rules: Rules) -> None:
    if len(points) != rules.players or any(each % 100 or abs(each) > MAX_POINTS for each in points):
        raise InputError(f"{name} must be {rules.players} multiples of 100, up to {MAX_POINTS}")
