"""Says what a file seems to be, when it does not hold the records that were wanted."""

from collections.abc import Mapping
from typing import Any

_BY_START = {
    b"<mjloggm": "a Tenhou log",
    b"\x1f\x8b": "a gzip file, as a Tenhou .mjlog is",
    b"PK\x03\x04": "a zip file or a spreadsheet",
    b"\xff\xd8\xff": "a picture",
    b"\x89PNG": "a picture",
    b"\xff\xfe": "UTF-16 text, not UTF-8",
    b"\xfe\xff": "UTF-16 text, not UTF-8",
    b"<": "XML or HTML",
}
# The first of these whose keys a JSON object has all of.
_BY_KEYS = (
    ({"log", "name"}, "a Tenhou log"),
    ({"format", "games"}, "a backup of the app"),
    ({"images", "annotations"}, "a COCO data set"),
    ({"head", "data"}, "a Mahjong Soul log"),
    ({"deals"}, "game records, which `mjbuild replay` checks"),
    ({"expect"}, "hand records, which `mjbuild verify` checks"),
    ({"file"}, "labels or readings of photos"),
    ({"hand"}, "hands without `expect`"),
    ({"type"}, "an mjai log or another list of events"),
)


def describe_bytes(content: bytes) -> str:
    """For a file that holds no JSON object."""
    head = content[:4096].lstrip()
    for start, name in _BY_START.items():
        if head.startswith(start):
            return "a Tenhou log" if b"<mjloggm" in head else name
    return "binary data, not UTF-8 text" if b"\0" in head else "text of another kind"


def describe_object(first: Mapping[str, Any]) -> str:
    """For a file whose first JSON object is this."""
    return next((name for keys, name in _BY_KEYS if keys <= first.keys()), "JSON of another kind")
