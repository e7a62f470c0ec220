"""Files of records, one JSON object a line."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

MAX_BYTES = 200_000_000


class Line(NamedTuple):
    """A record, or why a line or a whole file holds none."""

    place: str
    record: dict[str, Any]
    error: str = ""


def read_lines(path: Path) -> Iterator[Line]:
    """Takes a BOM, any line ending and blank lines. A file without a record is an error."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            yield Line(str(path), {}, f"the file is over {MAX_BYTES // 10**6} MB: split it")
            return
        # Not str.splitlines, which also breaks at characters that a JSON string may hold.
        lines = content.removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        yield Line(str(path), {}, f"cannot be read: {error.strerror}")
        return
    if b"\0" in content:
        yield Line(str(path), {}, "the file is not UTF-8 text")
        return
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not numbered:
        yield Line(str(path), {}, "the file holds no record")
    for number, line in numbered:
        yield _parse(f"{path} line {number}", line)


def _parse(place: str, line: bytes) -> Line:
    try:
        record = json.loads(line.decode("utf-8-sig"), parse_float=_finite, parse_constant=_finite)
    except UnicodeDecodeError:
        return Line(place, {}, "not UTF-8 text")
    except json.JSONDecodeError as error:
        return Line(place, {}, f"not JSON: {error.msg} (column {error.colno})")
    except (ValueError, RecursionError) as error:
        return Line(place, {}, f"not JSON: {error}")
    if not isinstance(record, dict):
        return Line(place, {}, "a record must be one JSON object on one line")
    return Line(place, record)


def _finite(text: str) -> float:
    """Python reads NaN and Infinity, which are not JSON and which Node would refuse."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text[:20]} is not a number")
    return number
