"""Holds both scoring engines, and the app's table logic, to records."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mjbuild.files.json_lines import Line
from mjbuild.node.process import run_node
from mjmodels.errors import RefusedError
from mjscoring import InputError
from mjscoring.records import differences, evaluate, expectation
from mjscoring.vectors import reference_vectors, site_vectors

# Keeps each message to Node far below the longest string that it can hold.
BATCH = 50_000


class Verdict(NamedTuple):
    line: Line
    error: str = ""
    """Why the record could not be checked."""
    mismatches: tuple[str, ...] = ()


def verify_hands(lines: Iterable[Line]) -> list[Verdict]:
    """Runs hand, wait and settlement records on both engines."""
    verdicts: list[Verdict] = []
    expected: dict[int, dict[str, Any]] = {}
    for line in lines:
        if line.error:
            verdicts.append(Verdict(line, line.error))
            continue
        try:
            expect = expectation(line.record)
            found = differences(expect, evaluate(line.record))
        except InputError as error:
            verdicts.append(Verdict(line, str(error)))
            continue
        expected[len(verdicts)] = expect
        verdicts.append(Verdict(line, mismatches=tuple(f"Python: {each}" for each in found)))
    results = _in_node("verify", [verdicts[index].line.record for index in expected])
    for (index, expect), result in zip(expected.items(), results, strict=True):
        twin = tuple(f"TypeScript: {each}" for each in differences(expect, result))
        verdicts[index] = verdicts[index]._replace(mismatches=verdicts[index].mismatches + twin)
    return verdicts


def replay_games(lines: Sequence[Line]) -> list[Verdict]:
    """Runs game records on the app's table logic."""
    results = iter(_in_node("replay", [line.record for line in lines if not line.error]))
    verdicts = []
    for line in lines:
        result = {"error": line.error} if line.error else next(results)
        mismatches = (result["mismatch"],) if "mismatch" in result else ()
        verdicts.append(Verdict(line, result.get("error", ""), mismatches))
    return verdicts


def vector_lines() -> list[Line]:
    return [Line("the reference vectors", record) for record in reference_vectors()]


def check_twin() -> int:
    """Runs the twin on the reference vectors and returns their number; one mismatch is refused."""
    vectors = reference_vectors()
    failures = [
        f"{vector['id']}: {'; '.join(found)}"
        for vector, result in zip(vectors, _in_node("verify", vectors), strict=True)
        if (found := differences(vector["expect"], result))
    ]
    if failures:
        raise RefusedError(
            f"the TypeScript scoring engine disagrees with {len(failures)} of {len(vectors)}"
            f" reference vectors (`mjbuild verify` lists them), first {failures[0]}"
        )
    return len(vectors)


def write_site_vectors(path: Path) -> None:
    """Writes the compact set that the app's self-check page runs."""
    path.write_text(json.dumps(site_vectors(), separators=(",", ":")), encoding="utf-8")


def _in_node(entry: str, records: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    results: list[dict[str, Any]] = []
    for start in range(0, len(records), BATCH):
        results += json.loads(run_node(entry, json.dumps(records[start : start + BATCH])))
    return results
