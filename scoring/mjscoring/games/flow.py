"""Who deals next, and when the game ends."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mjscoring.hand import SEATS
from mjscoring.rules import Rules
from mjscoring.settlement import Outcome, Settlement, Stakes

Ending = Literal["last-round", "bust", "dealer-stop", "time", "stopped", "final-scores"]


class Position(NamedTuple):
    """The table before a deal. East 3 is `wind` E and `dealer` 2."""

    wind: str = "E"
    dealer: int = 0
    honba: int = 0
    sticks: int = 0

    @property
    def name(self) -> str:
        return f"{self.wind}{self.dealer + 1}"

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.dealer, self.honba, self.sticks)


def next_position(at: Position, deal: Outcome, settled: Settlement, rules: Rules) -> Position:
    if deal.chombo:
        return at
    if _dealer_fate(at, deal, settled, rules) != "passes":
        return at._replace(honba=at.honba + 1, sticks=settled.sticks)
    dealer = (at.dealer + 1) % rules.players
    wind = at.wind if dealer else SEATS[SEATS.index(at.wind) + 1]
    return Position(wind, dealer, at.honba + 1 if deal.draw else 0, settled.sticks)


def ending_after(
    at: Position, deal: Outcome, settled: Settlement, scores: Sequence[int], rules: Rules
) -> Ending | Literal["dealer-chooses"] | None:
    """Whether the deal played at `at`, which left `scores`, was the last."""
    if is_bust(scores, rules):
        return "bust"
    regular = rules.players * (1 if rules.length == "east" else 2)
    extra = SEATS.index(at.wind) * rules.players + at.dealer + 1 - regular
    if extra < 0:
        return None
    decided = not rules.extension or max(scores) >= rules.goal_points
    fate = _dealer_fate(at, deal, settled, rules)
    if fate == "passes":
        return "last-round" if decided or extra == rules.players else None
    if fate == "redeal" or not decided or scores.index(max(scores)) != at.dealer:
        return None
    # An extension is played only to find a leader, so there a leading dealer always stops.
    if extra or (rules.dealer_stop and not rules.dealer_stop_choice):
        return "dealer-stop"
    return "dealer-chooses" if rules.dealer_stop else None


def is_bust(scores: Sequence[int], rules: Rules) -> bool:
    return rules.busting and min(scores) < 0


def _dealer_fate(
    at: Position, deal: Outcome, settled: Settlement, rules: Rules
) -> Literal["repeats", "redeal", "passes"]:
    if settled.winners:
        repeats = at.dealer in settled.winners and rules.dealer_repeats != "never"
    elif deal.draw and deal.draw.kind != "abortive":
        repeats = at.dealer in deal.draw.tenpai and rules.dealer_repeats == "tenpai"
    else:
        # An abortive draw, three rons that abort the deal, or a chombo.
        return "redeal"
    return "repeats" if repeats else "passes"
