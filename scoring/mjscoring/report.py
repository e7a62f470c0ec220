"""A score or a hand's waits as text for a terminal."""

from mjscoring.definitions import FU_REASONS, YAKU
from mjscoring.engine import Score
from mjscoring.errors import HandError
from mjscoring.hand import FLAGS, Hand
from mjscoring.payments import STICK, Shares
from mjscoring.rules import Rules
from mjscoring.tiles import format_tiles, sort_tiles
from mjscoring.waits import Waits

WIND_NAMES = {"E": "East", "S": "South", "W": "West", "N": "North"}


def describe(result: Score | Waits, hand: Hand, rules: Rules, rules_name: str) -> str:
    body = _waits(result) if isinstance(result, Waits) else _score(result, hand)
    return "\n".join([_hand(hand, rules_name), "", body, *_unused(hand, rules)])


def _hand(hand: Hand, rules_name: str) -> str:
    """Repeats the tiles and every condition as they were understood, defaults included."""
    tiles = [format_tiles(sort_tiles(hand.hand))]
    tiles += (f"{meld.kind} {format_tiles(meld.tiles)}" for meld in hand.melds)
    conditions = [
        f"{WIND_NAMES[hand.seat]} seat ({'dealer' if hand.seat == 'E' else 'non-dealer'})",
        f"{WIND_NAMES[hand.round]} round",
        *(flag for flag in FLAGS if flag in hand.flags),
        f"dora indicators {format_tiles(hand.dora) or 'none'}",
    ]
    if hand.riichi or hand.ura:
        conditions.append(f"ura indicators {format_tiles(hand.ura) or 'none'}")
    if hand.win:
        conditions.insert(0, f"{'tsumo' if hand.tsumo else 'ron'} on {hand.win}")
    return f"{'  '.join(tiles)}\n{', '.join(conditions)}; rules {rules_name}"


def _score(result: Score, hand: Hand) -> str:
    unit = "yakuman" if result.yakuman else "han"
    lines = [f"  {YAKU[name]['en']:<28}{worth:>3} {unit}" for name, worth in result.yaku.items()]
    if result.fu_lines:
        lines.append("")
    for reason, fu, tiles in result.fu_lines:
        lines.append(f"  {FU_REASONS[reason]['en'] + ' ' + tiles:<28}{fu:>3} fu")
    lines += [
        "",
        f"{_worth(result)}: {result.points} points",
        _who_pays(result.shares).capitalize(),
    ]
    if hand.honba:
        lines.append(f"With {hand.honba} honba, {_who_pays(result.shares_with_honba)}")
    if hand.sticks:
        lines.append(f"Riichi sticks add {hand.sticks * STICK}")
    if result.total != result.points:
        lines.append(f"The winner receives {result.total} in all")
    return "\n".join(lines)


def _unused(hand: Hand, rules: Rules) -> list[str]:
    """What was given but does not count, so that nobody takes it for part of the score."""
    reasons = {
        "ura dora need riichi": hand.ura and not hand.riichi,
        "these rules have no ura dora": hand.ura and not rules.ura_dora,
        "these rules have no kan dora": len(hand.dora) > 1 and not rules.kan_dora,
        "these rules have no ippatsu": "ippatsu" in hand.flags and not rules.ippatsu,
        "these rules have no open riichi": "open-riichi" in hand.flags and not rules.open_riichi,
        "these rules have no renhou": "renhou" in hand.flags and rules.renhou == "none",
        "under these rules that red five is a plain one": any(
            tile[0] == "0" and not rules.red_fives(tile[1]) for tile in hand.held
        ),
    }
    return [f"Not counted: {reason}" for reason, applies in reasons.items() if applies]


def _waits(found: Waits) -> str:
    if not found.waits:
        return f"Not ready: {found.shanten} shanten"
    lines = [f"Ready (0 shanten), waiting on {format_tiles(wait.tile for wait in found.waits)}"]
    for wait in found.waits:
        lines.append(f"  {wait.tile}  {wait.left} left")
        lines += (f"      ron    {_brief(wait.ron)}", f"      tsumo  {_brief(wait.tsumo)}")
    return "\n".join(lines)


def _brief(result: Score | HandError) -> str:
    if isinstance(result, HandError):
        return str(result)
    return f"{_worth(result)}: {_who_pays(result.shares_with_honba)}; {result.total} in all"


def _worth(result: Score) -> str:
    if result.yakuman:
        return "Yakuman" if result.yakuman == 1 else f"{result.yakuman} yakuman"
    limit = f", {result.limit.replace('-', ' ')}" if result.limit else ""
    return f"{result.han} han {result.fu} fu{limit}"


def _who_pays(shares: Shares) -> str:
    if shares.discarder:
        return f"the discarder pays {shares.discarder}"
    if shares.dealer:
        return f"the dealer pays {shares.dealer} and each other player {shares.others}"
    return f"each player pays {shares.others}"
