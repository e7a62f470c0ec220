import json
from collections.abc import Callable
from typing import Any, TypeVar

import click

from mjbuild.cli.house_rules import rules_with_warnings
from mjbuild.cli.typed_hand import answer, typed_melds, typed_win, typed_wind
from mjmodels.errors import RefusedError
from mjscoring import Hand, HandError, InputError, Meld, Waits, parse_typed
from mjscoring.definitions import PRESETS, YAKU
from mjscoring.errors import NoSuchTileError
from mjscoring.hand import FLAGS, MELD_KINDS
from mjscoring.records import as_result
from mjscoring.report import describe_hand, describe_score, describe_unused, describe_waits

Function = TypeVar("Function", bound=Callable[..., None])

HINTS = {
    "win-missing": " Here it changes the score: name it with --win.",
    "too-few-tiles": " HAND includes the winning tile; leave out --win to see a hand's waits.",
}


def _meld_and_flag_options(function: Function) -> Function:
    for flag in reversed(FLAGS):
        about = YAKU[flag]["about"]["en"]
        function = click.option(f"--{flag}", is_flag=True, help=f"{about}.")(function)
    for kind in reversed(MELD_KINDS):
        about = f"Short for --melds {kind}:TILES."
        function = click.option(f"--{kind}", multiple=True, metavar="TILES", help=about)(function)
    return function


@click.command()
@click.argument("hand", nargs=-1, required=True, metavar="HAND")
@click.option("--win", metavar="TILE", help="The winning tile, which HAND includes.")
@click.option("--tsumo/--ron", help="How the hand was won; by default ron.")
@click.option("--seat", default="S", show_default=True, metavar="WIND", help="E is the dealer.")
@click.option("--round", default="E", show_default=True, metavar="WIND", help="The round's wind.")
@click.option("--dora", multiple=True, metavar="TILES", help="Dora indicators.")
@click.option("--ura", multiple=True, metavar="TILES", help="Ura indicators; they need riichi.")
@click.option("--honba", default=0, help="Repeat counters.")
@click.option("--sticks", default=0, help="Riichi sticks that the winner collects.")
@click.option("--kita", default=0, help="Norths set aside, with three players.")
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
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line.")
def command(rules: str, as_json: bool, **typed: Any) -> None:
    """Score one hand, or show the waits of a hand that is one tile short.

    HAND is the concealed tiles with the winning tile, as in 123m406p789s11z. A red five is 0m or
    5mr; honours are 1z-7z or 東南西北白發中. Spaces, upper case, full-width characters and Unicode
    tiles are fine.

    \b
    Examples:
      mjbuild score 234567m345p22678s --win 8s --riichi --dora 1s
      mjbuild score 123m 456p 789s 東東 --pon 中中中 --win 東 --tsumo --seat E
      mjbuild score 1112345678999p --rules majsoul
    """
    try:
        resolved = rules_with_warnings(rules)
        hand, result = answer(_hand(typed), resolved)
    except (HandError, InputError, RefusedError) as error:
        message, details = _explain(error)
        if as_json:
            click.echo(json.dumps(details | {"message": message}))
        raise RefusedError(message) from error
    if as_json:
        click.echo(json.dumps(as_result(result)))
    else:
        body = describe_waits(result) if isinstance(result, Waits) else describe_score(result, hand)
        click.echo(f"{describe_hand(hand, rules)}\n\n{body}")
        for note in describe_unused(hand, resolved):
            click.echo(note)
        if hand.win and typed["win"] is None:
            click.echo("No winning tile was named, but every one scores the same.")


def _hand(typed: dict[str, Any]) -> Hand:
    melds = [meld for text in typed["melds"] for meld in typed_melds(text)]
    melds += (Meld(kind, parse_typed(text)) for kind in MELD_KINDS for text in typed[kind])
    flags = {flag for flag in FLAGS if typed[flag.replace("-", "_")]}
    flags.update(" ".join(typed["flags"]).replace(",", " ").lower().split())
    return Hand(
        hand=parse_typed(" ".join(typed["hand"])),
        win=typed_win(typed["win"]),
        melds=tuple(melds),
        tsumo=typed["tsumo"],
        seat=typed_wind(typed["seat"]),
        round=typed_wind(typed["round"]),
        dora=tuple(tile for text in typed["dora"] for tile in parse_typed(text)),
        ura=tuple(tile for text in typed["ura"] for tile in parse_typed(text)),
        flags=frozenset(flags),
        honba=typed["honba"],
        sticks=typed["sticks"],
        kita=typed["kita"],
    )


def _explain(error: Exception) -> tuple[str, dict[str, Any]]:
    if isinstance(error, HandError):
        return f"{error}{HINTS.get(error.detail, '')} [{error.code}]", as_result(error)
    if isinstance(error, NoSuchTileError):
        return str(error), as_result(HandError("no-such-tile"))
    return str(error), {"error": "bad-input"}
