"""What a suite of measurements gives."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from PIL import Image

MOST_PICTURES = 150


@dataclass(frozen=True)
class Failure:
    name: str
    stage: str
    detail: str
    jpeg: bytes | None


@dataclass
class Result:
    name: str
    # For each thing that was counted: how many times, out of how many.
    counts: dict[str, tuple[int, int]] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    # Each reading's probability, and whether it was right.
    outcomes: list[tuple[float, bool]] = field(default_factory=list)

    def count(self, what: str, happened: bool) -> None:
        times, total = self.counts.get(what, (0, 0))
        self.counts[what] = times + bool(happened), total + 1

    def judge(self, reading: Mapping[str, Any], right: bool) -> None:
        self.count("sure", reading["sure"])
        self.count("sure and wrong", reading["sure"] and not right)
        if reading["tiles"]:
            self.outcomes.append((reading["probability"], right))

    def fail(self, name: str, stage: str, detail: str, picture: Image.Image) -> None:
        jpeg = None
        if len(self.failures) < MOST_PICTURES:
            small, stream = picture.copy(), io.BytesIO()
            small.thumbnail((1100, 1100))
            small.save(stream, "JPEG", quality=80)
            jpeg = stream.getvalue()
        self.failures.append(Failure(name, stage, detail, jpeg))
