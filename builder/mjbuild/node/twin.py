"""Holds both engines to hand records and to game records."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mjbuild.files.json_lines import Line
from mjbuild.node.process import run_node
from mjmodels.errors import RefusedError
from mjscoring import InputError
from mjscoring.fields import Json
from mjscoring.games.records import first_mismatch
from mjscoring.keys import foreign_keys
from mjscoring.records import differences, evaluate, expectation, kind_of_record
from mjscoring.vectors import reference_vectors, site_vectors

# Keeps each message to Node far below the longest string that it can hold.
BATCH = 25_000


class CheckedRecord(NamedTuple):
    line: Line
    error: str = ""
    """Why the record could not be checked."""
    mismatches: tuple[str, ...] = ()
    ignored_keys: tuple[str, ...] = ()


def verify_hands(lines: Iterable[Line]) -> list[CheckedRecord]:
    """Runs hand, wait and settlement records on both engines."""

    def in_python(record: Json) -> tuple[Json, list[str]]:
        expect = expectation(record)
        return expect, differences(expect, evaluate(record))

    def compare(python: tuple[Json, list[str]], twin: Json) -> list[str]:
        expect, found = python
        engines = {"Python": found, "TypeScript": differences(expect, twin)}
        return [f"{name}: {each}" for name in engines for each in engines[name]]

    return _check(lines, kind_of_record, in_python, "verify", compare)


def replay_games(lines: Iterable[Line]) -> list[CheckedRecord]:
    """Runs game records on both engines. A mismatch that both find is given once."""

    def compare(python: str | None, twin: Json) -> list[str]:
        engines = {"Python": python, "TypeScript": twin.get("error") or twin.get("mismatch")}
        if python and python == engines["TypeScript"]:
            return [python]
        return [f"{name}: {found}" for name, found in engines.items() if found]

    return _check(lines, lambda _: "game", first_mismatch, "replay", compare)


def _check[T](
    lines: Iterable[Line],
    kind_of: Callable[[Json], str],
    in_python: Callable[[Json], T],
    entry: str,
    compare: Callable[[T, Json], list[str]],
) -> list[CheckedRecord]:
    """Only the records that the reference can read go on to the twin."""
    checked: list[CheckedRecord] = []
    readable: list[tuple[int, Json, T]] = []
    for line in lines:
        try:
            if line.error:
                raise InputError(line.error)
            ignored = tuple(foreign_keys(line.record, kind_of(line.record)))
            record = line.record
            if ignored:
                record = {key: value for key, value in record.items() if key not in ignored}
            readable.append((len(checked), record, in_python(record)))
            checked.append(CheckedRecord(line, ignored_keys=ignored))
        except InputError as error:
            checked.append(CheckedRecord(line, str(error)))
    results = _in_node(entry, [record for _, record, _ in readable])
    for (index, _, python), twin in zip(readable, results, strict=True):
        if mismatches := compare(python, twin):
            checked[index] = checked[index]._replace(mismatches=tuple(mismatches))
    return checked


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


def _in_node(entry: str, records: Sequence[Json]) -> Iterator[dict[str, Any]]:
    for start in range(0, len(records), BATCH):
        yield from json.loads(run_node(entry, json.dumps(records[start : start + BATCH])))
