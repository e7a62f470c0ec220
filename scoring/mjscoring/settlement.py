"""Each player's change of points when a deal ends. Players are numbered from 0 in turn order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mjscoring.errors import InputError
from mjscoring.hand import MAX_COUNTERS
from mjscoring.payments import STICK, Value, payment
from mjscoring.rules import Rules

FU_VALUES = (20, 25, *range(30, 171, 10))
MAX_HAN = 200
MAX_YAKUMAN = 10
MANGAN = Value(han=5)


@dataclass(frozen=True, slots=True)
class Win:
    winner: int
    discarder: int | None
    """None for a tsumo."""
    value: Value
    liable: int | None = None
    liable_yakuman: int = 1


@dataclass(frozen=True, slots=True)
class Draw:
    kind: str
    """`exhaustive`, `abortive` or `nagashi`."""
    tenpai: tuple[int, ...] = ()
    nagashi: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """Exactly one of `wins`, `draw` and `chombo`. `riichi` is those whose stick was really paid."""

    riichi: tuple[int, ...] = ()
    wins: tuple[Win, ...] = ()
    draw: Draw | None = None
    chombo: tuple[int, ...] = ()


class Stakes(NamedTuple):
    """The table before the deal."""

    dealer: int = 0
    honba: int = 0
    sticks: int = 0


class Settlement(NamedTuple):
    changes: tuple[int, ...]
    sticks: int
    """Left on the table."""
    winners: tuple[int, ...]
    """Those who are paid, in turn from the discarder."""


class _Transfer(NamedTuple):
    payer: int
    payee: int
    points: int


def settle(outcome: Outcome, stakes: Stakes, rules: Rules) -> Settlement:
    """Raises `InputError` for an outcome that cannot happen under the rules."""
    check_outcome(outcome, rules)
    if not (0 <= stakes.honba <= MAX_COUNTERS and 0 <= stakes.sticks <= MAX_COUNTERS):
        raise InputError(f"honba and sticks must be from 0 to {MAX_COUNTERS}")
    _check_players("dealer", [stakes.dealer], rules)
    changes = [0] * rules.players
    # A chombo voids the deal, and its riichi sticks go back.
    riichi = () if outcome.chombo else outcome.riichi
    for player in riichi:
        changes[player] -= STICK
    sticks = stakes.sticks + len(riichi)
    wins = _paid_wins(outcome.wins, rules)
    for payer, payee, points in _transfers(outcome, wins, stakes, rules):
        changes[payer] -= points
        changes[payee] += points
    if wins:
        for win in wins[1:]:
            if rules.multiple_ron_sticks == "own" and win.winner in riichi:
                changes[win.winner] += STICK
                sticks -= 1
        changes[wins[0].winner] += sticks * STICK
        sticks = 0
    return Settlement(tuple(changes), sticks, tuple(win.winner for win in wins))


def payees(payer: int, outcome: Outcome, stakes: Stakes, rules: Rules) -> list[int]:
    """The players whom `payer` pays for this outcome."""
    transfers = _transfers(outcome, _paid_wins(outcome.wins, rules), stakes, rules)
    return sorted({each.payee for each in transfers if each.payer == payer and each.points})


def _paid_wins(wins: Sequence[Win], rules: Rules) -> list[Win]:
    if len(wins) == 3 and rules.multiple_ron == "double":
        return []
    in_turn = sorted(wins, key=lambda win: (win.winner - (win.discarder or 0)) % rules.players)
    return in_turn[:1] if rules.multiple_ron == "first" else in_turn


def _transfers(
    outcome: Outcome, wins: list[Win], stakes: Stakes, rules: Rules
) -> Iterator[_Transfer]:
    for order, win in enumerate(wins):
        honba = stakes.honba if order == 0 or rules.multiple_ron_honba == "all" else 0
        yield from _win_transfers(win, stakes.dealer, honba, rules)
    if outcome.draw and outcome.draw.kind == "exhaustive":
        yield from _noten_transfers(outcome.draw.tenpai, rules)
    if outcome.draw and outcome.draw.kind == "nagashi":
        for player in outcome.draw.nagashi:
            yield from _plain_transfers(Win(player, None, MANGAN), stakes.dealer, 0, rules)
    if rules.chombo == "mangan":
        for player in outcome.chombo:
            for due in _plain_transfers(Win(player, None, MANGAN), stakes.dealer, 0, rules):
                yield _Transfer(player, due.payer, due.points)


def _win_transfers(win: Win, dealer: int, honba: int, rules: Rules) -> Iterator[_Transfer]:
    if win.liable is None or rules.liability == "none":
        yield from _plain_transfers(win, dealer, honba, rules)
        return
    covered = win.value.yakuman if rules.liability == "whole" else win.liable_yakuman
    points = payment(
        Value(yakuman=covered), rules, dealer=win.winner == dealer, tsumo=win.discarder is None
    ).points
    bonus = honba * rules.honba_value
    if win.discarder is None:
        yield _Transfer(win.liable, win.winner, points + bonus)
    else:
        yield _Transfer(win.liable, win.winner, points // 2)
        yield _Transfer(win.discarder, win.winner, points // 2)
        payer = win.liable if rules.liability_honba == "liable" else win.discarder
        yield _Transfer(payer, win.winner, bonus)
    if rest := win.value.yakuman - covered:
        uncovered = Win(win.winner, win.discarder, Value(yakuman=rest))
        yield from _plain_transfers(uncovered, dealer, 0, rules)


def _plain_transfers(win: Win, dealer: int, honba: int, rules: Rules) -> Iterator[_Transfer]:
    shares = payment(
        win.value, rules, dealer=win.winner == dealer, tsumo=win.discarder is None, honba=honba
    ).shares_with_honba
    if win.discarder is not None:
        yield _Transfer(win.discarder, win.winner, shares.discarder)
        return
    for player in range(rules.players):
        if player != win.winner:
            yield _Transfer(
                player, win.winner, shares.dealer if player == dealer else shares.others
            )


def _noten_transfers(tenpai: tuple[int, ...], rules: Rules) -> Iterator[_Transfer]:
    noten = [player for player in range(rules.players) if player not in tenpai]
    for payer in noten:
        for payee in tenpai:
            yield _Transfer(payer, payee, rules.noten_payment // (len(noten) * len(tenpai)))


def check_outcome(outcome: Outcome, rules: Rules) -> None:
    if bool(outcome.wins) + bool(outcome.draw) + bool(outcome.chombo) != 1:
        raise InputError("a deal ends by exactly one of wins, draw and chombo")
    _check_players("riichi", outcome.riichi, rules)
    _check_players("chombo", outcome.chombo, rules)
    _check_players("wins", [win.winner for win in outcome.wins], rules)
    discarders = {win.discarder for win in outcome.wins}
    if len(outcome.wins) > 1 and (len(discarders) > 1 or None in discarders):
        raise InputError("several wins must be rons on one discard")
    for win in outcome.wins:
        _check_win(win, rules)
    if outcome.draw:
        _check_draw(outcome.draw, rules)


def _check_win(win: Win, rules: Rules) -> None:
    han, fu, yakuman = win.value
    if yakuman:
        sound = 0 < yakuman <= MAX_YAKUMAN
    else:
        sound = 0 < han <= MAX_HAN and (fu in FU_VALUES or (han >= 5 and fu == 0))
    if not sound:
        raise InputError(f"no hand is worth {han} han, {fu} fu and {yakuman} yakuman")
    if win.discarder is not None:
        _check_players("winner and from", [win.winner, win.discarder], rules)
    if win.liable is not None:
        _check_players("winner and liable", [win.winner, win.liable], rules)
        if not 0 < win.liable_yakuman <= yakuman:
            raise InputError("liability needs a yakuman, and covers no more than the hand has")


def _check_draw(draw: Draw, rules: Rules) -> None:
    allowed = {
        "exhaustive": True,
        "abortive": rules.abortive_draws,
        "nagashi": rules.nagashi_mangan,
    }
    if not allowed.get(draw.kind):
        raise InputError(f"these rules have no {draw.kind} draw")
    _check_players("tenpai", draw.tenpai, rules)
    _check_players("nagashi", draw.nagashi, rules)
    if bool(draw.nagashi) != (draw.kind == "nagashi"):
        raise InputError("a nagashi draw, and no other, names who made nagashi")


def _check_players(field: str, players: Sequence[int], rules: Rules) -> None:
    if len(set(players)) != len(players) or not set(players) <= set(range(rules.players)):
        raise InputError(f"{field} must name different players from 0 to {rules.players - 1}")
