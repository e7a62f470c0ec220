"""Files of records, one JSON object a line."""

import codecs
import json
import math
import re
from pathlib import Path
from typing import Any, NamedTuple

from mjbuild.files.foreign import describe_bytes, describe_object

MAX_BYTES = 200_000_000


class Line(NamedTuple):
    """A record, or why a line or a whole file holds none."""

    place: str
    record: dict[str, Any]
    error: str = ""


class Wanted(NamedTuple):
    """What a file should hold: its name in a message, and a key that marks such a record."""

    name: str
    key: str


HAND_RECORDS = Wanted("hand records", "expect")
GAME_RECORDS = Wanted("game records", "deals")


def read_lines(path: Path, wanted: Wanted | None = None) -> list[Line]:
    """Takes a BOM, any line ending, blank lines, and also one JSON list or indented object.

    A file without a record, or without one of the `wanted` kind, gives one error.
    """
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1).removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        return [Line(str(path), {}, f"cannot be read: {error.strerror}")]
    if len(content) > MAX_BYTES:
        return [Line(str(path), {}, f"the file is over {MAX_BYTES // 10**6} MB: split it")]
    if not content.strip():
        return [Line(str(path), {}, "the file holds no record")]
    lines = _as_one_document(path, content) or _line_by_line(path, content)
    records = [line.record for line in lines if not line.error]
    if not lines:
        seems = describe_bytes(content)
    elif wanted and records and not any(wanted.key in record for record in records):
        seems = describe_object(records[0])
    else:
        return lines
    advice = f"{wanted.name if wanted else 'records'} are wanted, one JSON object a line in UTF-8"
    return [Line(str(path), {}, f"this seems to be {seems}; {advice} (see docs/rules.md)")]


def _as_one_document(path: Path, content: bytes) -> list[Line]:
    if not re.match(rb"\s*(\[|\{\s*[\r\n])", content):
        return []
    try:
        document = _DECODER.decode(content.decode())
    except ValueError, RecursionError:
        return []
    items = document if isinstance(document, list) else [document]
    return [_line(f"{path} record {number}", item) for number, item in enumerate(items, 1)]


def _line_by_line(path: Path, content: bytes) -> list[Line]:
    """Empty where no line even starts as a record does."""
    if b"\0" in content or not re.search(rb'(?m)^\s?[ \t]*\{[ \t]*["\']', content):
        return []
    # Not str.splitlines, which also breaks at characters that a JSON string may hold.
    numbered = enumerate(content.splitlines(), 1)
    return [_parse(f"{path} line {number}", line) for number, line in numbered if line.strip()]


def _parse(place: str, line: bytes) -> Line:
    try:
        # Files that were joined have a BOM where each began.
        return _line(place, _DECODER.decode(line.removeprefix(codecs.BOM_UTF8).decode()))
    except UnicodeDecodeError:
        return Line(place, {}, "not UTF-8 text")
    except json.JSONDecodeError as error:
        return Line(place, {}, f"not JSON: {error.msg} (column {error.colno})")
    except ValueError as error:
        return Line(place, {}, f"not JSON: {error}")
    except RecursionError:
        return Line(place, {}, "nested too deeply")


def _line(place: str, record: object) -> Line:
    if not isinstance(record, dict):
        return Line(place, {}, "a record must be one JSON object on one line")
    return Line(place, record)


def _finite(text: str) -> float:
    """Python reads NaN and Infinity, which are not JSON and which Node would refuse."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text[:20]} is not a number")
    return number


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)
