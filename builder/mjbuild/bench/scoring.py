"""Scores the same hands with our two engines and with the `mahjong` library."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mjbuild.files.json_lines import read_lines
from mjbuild.node.process import run_node
from mjmodels.errors import RefusedError
from mjscoring import Hand, InputError, Rules, Score, hand_from_record
from mjscoring.engine import try_score
from mjscoring.records import rules_from_record

PASSES = 5


def measure_scoring(data: Path) -> tuple[int, dict[str, int]]:
    """The number of hands, and how many of them each engine scores in a second."""
    records, hands = _winning_hands(data / "hands")
    rates = {name: round(len(hands) / seconds) for name, seconds in _times(records, hands).items()}
    return len(hands), rates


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
        _empty_caches()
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


def _empty_caches() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("mjscoring."):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def _seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
