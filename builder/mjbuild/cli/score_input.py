"""The words after `mjbuild score`: which are indicators, and the hand or photo in the rest."""

import os.path
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import mjbuild
from mjmodels.errors import RefusedError
from mjscoring import Hand, InputError, hand_from_record, parse_hand, parse_typed


class NotSureError(RefusedError):
    def __init__(self, message: str, record: dict[str, Any]) -> None:
        super().__init__(message)
        self.record = record


class IndicatorsCommand(click.Command):
    """Lets `--dora 4p 5s` give two indicators. Left to click, the 5s would join the hand."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, click.Option)]
        with_value = {name for option in options if not option.is_flag for name in option.opts}
        words, joined = iter(args), []
        option, hand_begun = "", False
        for word in words:
            if word.startswith("-"):
                option = word.partition("=")[0]
                joined.append(word)
                if word in with_value and (value := next(words, None)) is not None:
                    joined.append(value)
            elif option in ("--dora", "--ura") and hand_begun:
                joined += (option, word)
            elif option in ("--dora", "--ura") and _is_one_tile(word):
                raise click.UsageError(
                    f"is {word} an indicator or part of the hand? Give the hand before {option}",
                    ctx,
                )
            else:
                option, hand_begun = "", True
                joined.append(word)
        return super().parse_args(ctx, joined)


def given_hand(words: Sequence[str], models: Path | None) -> tuple[Hand, dict[str, str]]:
    """The hand, and by field a note on what its photo shows but the hand leaves out."""
    text = " ".join(words)
    try:
        return parse_hand(text), {}
    except InputError:
        # Unlike Path.is_file, this gives False for text that is too long to be a name.
        if len(words) == 1 and (os.path.isfile(text) or _has_suffix(text)):  # noqa: PTH113
            return _read(text, models)
        if any(map(_has_suffix, words)):
            raise InputError("give either tiles or one photo; `scan` reads many") from None
        raise


def _read(photo: str, models: Path | None) -> tuple[Hand, dict[str, str]]:
    with mjbuild.Reader(models) as reader:
        reading = reader.read(photo)
    name = click.format_filename(photo)
    if not reading.tiles:
        raise NotSureError(f"{name}: no hand", reading.to_record())
    if not reading.sure:
        advice = "Check it against the tiles, and give it to `mjbuild score` as text, in quotes."
        raise NotSureError(f"{name}: {reading}\n{advice}", reading.to_record())
    offered = {"dora": reading.dora, "kita": reading.kita}
    notes = {
        field: f"Not counted: the photo may also show {field}; if so, add --{field} {value}"
        for field, value in offered.items()
        if value
    }
    return hand_from_record(reading.to_record()), notes


def _has_suffix(word: str) -> bool:
    return re.search(r"\.[A-Za-z]{3,4}\Z", word) is not None


def _is_one_tile(word: str) -> bool:
    try:
        return len(parse_typed(word)) == 1
    except InputError:
        return False
