import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mjbuild.cli.house_rules import rules_with_warnings
from mjbuild.cli.score_input import IndicatorsCommand, NotSureError, given_hand
from mjmodels.errors import RefusedError
from mjscoring import Hand, HandError, InputError, Meld, Rules, Score, Waits, find_waits, score
from mjscoring.definitions import PRESETS, YAKU
from mjscoring.engine import with_any_win
from mjscoring.errors import NoSuchTileError
from mjscoring.hand import FLAGS, MELD_KINDS
from mjscoring.records import as_result
from mjscoring.report import describe
from mjscoring.typed_hand import parse_melds, parse_wind

HINTS = {
    "win-missing": " Here it changes the score: name it with --win.",
    "too-few-tiles": " HAND includes the winning tile; leave out --win to see a hand's waits.",
}


def _meld_and_flag_options[Function: Callable[..., None]](function: Function) -> Function:
    for flag in reversed(FLAGS):
        about = YAKU[flag]["about"]["en"]
        function = click.option(f"--{flag}", is_flag=True, help=about)(function)
    for kind in reversed(MELD_KINDS):
        about = f"Short for --melds {kind}:TILES."
        function = click.option(f"--{kind}", multiple=True, metavar="TILES", help=about)(function)
    return function


@click.command(cls=IndicatorsCommand)
@click.argument("hand", nargs=-1, required=True, metavar="HAND|PHOTO")
@click.option("--win", metavar="TILE", help="The winning tile, which HAND includes.")
@click.option("--tsumo/--ron", default=None, help="How the hand was won; by default ron.")
@click.option("--seat", metavar="WIND", help="E is the dealer; by default S.")
@click.option("--round", metavar="WIND", help="The round's wind; by default E.")
@click.option("--dora", multiple=True, metavar="TILES", help="Dora indicators.")
@click.option("--ura", multiple=True, metavar="TILES", help="Ura indicators; they need riichi.")
@click.option("--honba", type=int, help="Repeat counters.")
@click.option("--sticks", type=int, help="Riichi sticks that the winner collects.")
@click.option("--kita", type=int, help="Norths set aside, with three players.")
@click.option(
    "--melds", "--meld", multiple=True, metavar="KIND:TILES", help="As in pon:555z,chi:340m."
)
@_meld_and_flag_options
@click.option("--flags", multiple=True, metavar="FLAGS", help="Those above, as in riichi,ippatsu.")
@click.option(
    "--rules",
    default="tenhou",
    show_default=True,
    metavar="NAME|FILE",
    help=f"A TOML file of house rules, or one of {', '.join(PRESETS)}.",
)
@click.option(
    "--models",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A models folder, for a photo.  [default: the released models]",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line.")
def command(
    hand: tuple[str, ...], rules: str, models: Path | None, as_json: bool, **options: Any
) -> None:
    """Score one hand, typed or in a photo, or show the waits of a hand that is one tile short.

    HAND is the concealed tiles with the winning tile, as in 123m406p789s11z, or a line that `scan`
    printed. A red five is 0m, r5m or 5mr; honours are 1z-7z or 東南西北白發中. Spaces, upper case,
    full-width characters and Unicode tiles are fine.

    A PHOTO gives the tiles, the melds and, if it shows it, the winning tile. A reading that is not
    sure is printed and refused.

    \b
    Examples:
      mjbuild score 234567m345p22678s --win 8s --riichi --dora 1s
      mjbuild score 123m 456p 789s 東東 --pon 中中中 --win 東 --tsumo --seat E
      mjbuild score 1112345678999p --rules majsoul
      mjbuild score hand.jpg --riichi --dora 4p 5s
    """
    try:
        resolved = rules_with_warnings(rules)
        given, notes = given_hand(hand, models)
        given = _with_options(given, options)
        scored, result = _score_or_waits(given, resolved)
    except (HandError, InputError, RefusedError) as error:
        message, details = _explain(error)
        if as_json:
            click.echo(json.dumps(details | {"message": message}))
        raise RefusedError(message) from error
    if as_json:
        click.echo(json.dumps(as_result(result)))
        return
    click.echo(describe(result, scored, resolved, rules))
    if scored.win != given.win:
        click.echo("No winning tile was named, but every one scores the same.")
    for field, note in notes.items():
        if options[field] in (None, ()):
            click.echo(note)


def _with_options(hand: Hand, options: dict[str, Any]) -> Hand:
    """An option replaces what HAND says; melds and flags are added."""
    melds = [meld for text in options["melds"] for meld in parse_melds(text)]
    melds += (Meld(kind, text) for kind in MELD_KINDS for text in options[kind])
    flags = [flag for flag in FLAGS if options[flag.replace("-", "_")]]
    changes = {
        **{name: options[name] for name in ("win", "tsumo", "honba", "sticks", "kita")},
        **{name: options[name] and parse_wind(options[name]) for name in ("seat", "round")},
        **{name: " ".join(options[name]) if options[name] else None for name in ("dora", "ura")},
        "melds": (*hand.melds, *melds),
        "flags": " ".join((*hand.flags, *flags, *options["flags"])),
    }
    return replace(hand, **{name: value for name, value in changes.items() if value is not None})


def _score_or_waits(hand: Hand, rules: Rules) -> tuple[Hand, Score | Waits]:
    if hand.win is None:
        if len(hand.hand) + 3 * len(hand.melds) == 13:
            return hand, find_waits(hand, rules)
        hand = with_any_win(hand, rules)
    return hand, score(hand, rules)


def _explain(error: Exception) -> tuple[str, dict[str, Any]]:
    if isinstance(error, HandError):
        return f"{error}{HINTS.get(error.detail, '')} [{error.code}]", as_result(error)
    if isinstance(error, NoSuchTileError):
        return str(error), as_result(HandError("no-such-tile"))
    if isinstance(error, NotSureError):
        return str(error), {"error": "not-sure", **error.record}
    return str(error), {"error": "bad-input"}
