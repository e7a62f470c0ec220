"""Plays a game as the app stores it (docs/formats.md) with the reference engine alone."""

from dataclasses import replace

from mjscoring import HandError, Outcome, Value, Win, hand_from_record, score
from mjscoring.games import Game, game_from_stored, play
from mjscoring.hand import SEATS
from mjscoring.records import outcome_from_record


class Unresolved(Exception):
    pass


def reference_game(stored):
    """The game up to its end or its first unresolved deal, and whether there is such a deal."""
    names = [player["name"] for player in stored["players"]]
    game = game_from_stored({"rules": stored["rules"], "players": names, "events": []})
    riichi = []
    for event in stored["events"]:
        if event["type"] == "riichi":
            riichi.append(event["player"])
            continue
        if event["type"] != "deal":
            more = game_from_stored({"rules": stored["rules"], "events": [event]}).events
        elif (state := play(game)).ending:
            continue
        else:
            try:
                more = (_outcome(event, riichi, state.position, game.rules),)
            except Unresolved:
                return game, True
            riichi = []
        game = Game(game.rules, game.events + more, game.players)
    return game, False


def _outcome(deal, riichi, position, rules):
    kind, culprits = deal["kind"], deal["culprits"]
    if kind == "chombo":
        return outcome_from_record({"riichi": riichi, "chombo": culprits})
    if kind != "win":
        if not {"abortive": rules.abortive_draws, "nagashi": rules.nagashi_mangan}.get(kind, True):
            raise Unresolved
        tenpai = [] if kind == "abortive" else sorted({*deal["tenpai"], *riichi})
        draw = {"kind": kind, "tenpai": tenpai, "nagashi": culprits}
        return outcome_from_record({"riichi": riichi, "draw": draw})
    source = None if deal["from"] == "tsumo" else deal["from"]
    calls = sorted(deal["calls"], key=lambda call: (call["winner"] - (source or 0)) % rules.players)
    if len(calls) == 3 and rules.multiple_ron == "double":
        # Nobody is paid, whatever the hands are worth.
        wins = [Win(call["winner"], source, Value(han=5)) for call in calls]
    else:
        paid = calls[:1] if rules.multiple_ron == "first" else calls
        wins = [_win(call, deal, source, riichi, position, rules) for call in paid]
    return Outcome(riichi=tuple(riichi), wins=tuple(wins))


def _win(call, deal, source, riichi, position, rules):
    winner = call["winner"]
    if call["hand"]:
        in_riichi = winner in riichi
        dora, ura = deal["indicators"]["dora"], deal["indicators"]["ura"]
        if not (in_riichi and rules.ura_dora):
            ura = []
        elif ura is None or max(len(ura), deal["indicators"]["enough"]["ura"]) < len(dora):
            raise Unresolved
        table = {
            "seat": SEATS[(winner - position.dealer) % rules.players],
            "round": position.wind,
            "honba": position.honba,
            "tsumo": source is None,
            "flags": ["riichi"] * in_riichi,
            "dora": "".join(dora),
            "ura": "".join(ura),
        }
        try:
            scored = score(hand_from_record(call["hand"] | table), rules)
        except HandError as error:
            raise Unresolved from error
        value, covered = Value(scored.han, scored.fu, scored.yakuman), scored.liable_yakuman
    elif call["value"] and (call["value"]["fu"] or not 0 < call["value"]["han"] < 5):
        value = Value(**call["value"])
        covered = min(call["liableYakuman"], value.yakuman)
        if not value.yakuman and value.han < rules.han_needed(position.honba):
            raise Unresolved
    else:
        raise Unresolved
    win = Win(winner, source, value)
    if call["liable"] is None or not covered:
        return win
    return replace(win, liable=call["liable"], liable_yakuman=covered)
