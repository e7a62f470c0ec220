"""Scores the same hands with our two engines and with the `mahjong` library."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mjbuild.files.json_lines import read_lines
from mjbuild.node.process import run_node
from mjmodels.errors import RefusedError
from mjscoring import Hand, InputError, Rules, Score, hand_from_record
from mjscoring.engine import try_score
from mjscoring.records import rules_from_record
from mjscoring.shapes import forget_divisions

PASSES = 5


@click.command("scoring")
@click.option(
    "--data",
    envvar="MJBUILD_DATA",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A data folder with hands/*.jsonl; by default $MJBUILD_DATA.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line.")
def command(data: Path, as_json: bool) -> None:
    """Time both scoring engines against the `mahjong` library, on real hands.

    The status is 1 if the Python engine is the slower. It needs `pip install mahjong`.

    \b
    Example:
      mjbuild bench scoring --data data/
    """
    records, hands = _winning_hands(data / "hands")
    rates = {name: round(len(hands) / seconds) for name, seconds in _times(records, hands).items()}
    ratio = rates["python"] / rates["mahjong"]
    if as_json:
        click.echo(json.dumps({"hands": len(hands), "hands_per_second": rates, "ratio": ratio}))
    else:
        click.echo(f"{len(hands)} hands, best of {PASSES} passes, by processor time")
        for name, rate in rates.items():
            click.echo(f"  {name:<11}{rate:>9} hands a second{rate / rates['mahjong']:>7.2f} x")
    if ratio < 1:
        raise RefusedError("the Python engine is slower than the mahjong library")


def _winning_hands(folder: Path) -> tuple[list[dict[str, Any]], list[tuple[Hand, Rules]]]:
    records, hands = [], []
    for file in sorted(folder.glob("*.jsonl")):
        for line in read_lines(file):
            try:
                if line.error:
                    raise InputError(line.error)
                hand, rules = hand_from_record(line.record), rules_from_record(line.record)
            except InputError as error:
                raise RefusedError(f"{line.place}: {error}") from error
            if isinstance(try_score(hand, rules), Score):
                records.append(line.record)
                hands.append((hand, rules))
    if not hands:
        raise RefusedError(f"{folder} holds no winning hands in *.jsonl")
    return records, hands


def _times(records: list[dict[str, Any]], hands: list[tuple[Hand, Rules]]) -> dict[str, float]:
    """Each Python engine gets its own input form ready made; the twin parses its notation."""
    try:
        from mahjong.hand_calculating.hand import HandCalculator

        from mjbuild.bench.mahjong_library import library_arguments
    except ImportError as error:
        raise RefusedError("this benchmark needs the library: pip install mahjong") from error
    arguments = [library_arguments(hand, rules) for hand, rules in hands]

    def ours() -> None:
        # So that no pass gains from the one before.
        forget_divisions()
        for hand, rules in hands:
            try_score(hand, rules)

    def theirs() -> None:
        for each in arguments:
            HandCalculator.estimate_hand_value(**each)

    passes = [(_seconds(ours), _seconds(theirs)) for _ in range(PASSES)]
    twin = json.loads(run_node("bench-scoring", json.dumps(records), str(PASSES)))
    return {
        "python": min(seconds for seconds, _ in passes),
        "mahjong": min(seconds for _, seconds in passes),
        "typescript": min(twin),
    }


def _seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
