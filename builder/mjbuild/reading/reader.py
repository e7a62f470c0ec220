"""Runs the app's own reader under Node, so that what is measured is what ships."""

import json
import math
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from mjbuild.compiler.assets import write_runtime
from mjbuild.node.process import node_command
from mjbuild.node.worker import Worker
from mjmodels import manifest
from mjmodels.arrays import Floats

# As in the app. More pixels show no more of a tile, and are slow to hand over.
LONGEST_SIDE = 4096


class NodeReader:
    """Talks to `pwa/src/node/scan.ts`."""

    def __init__(self, models: Path | None = None, runtime: str = "compiled") -> None:
        command = node_command("scan")
        self._folder = tempfile.TemporaryDirectory()
        folder = Path(self._folder.name)
        try:
            write_runtime(models or manifest.RELEASED, runtime, folder)
        except BaseException:
            self._folder.cleanup()
            raise
        self.manifest = manifest.read(folder)
        self._worker = Worker("the reader", [*command, str(folder)])

    def photo(self, picture: Image.Image) -> dict[str, Any]:
        return self._read(picture, "photo")

    def indicators(self, picture: Image.Image) -> dict[str, Any]:
        return self._read(picture, "indicators")

    def live(self, frame: Image.Image, first: bool) -> dict[str, Any]:
        return dict(self._ask(frame, task="live", first=first))

    def classify(
        self, model: str, picture: Image.Image, views: Sequence[Sequence[float]]
    ) -> Floats:
        return np.reshape(self._ask(picture, task=model, views=_named(views)), (len(views), -1))

    def graphs(
        self, picture: Image.Image, subject: Sequence[Sequence[float]]
    ) -> list[dict[str, str]]:
        """What the layout network would be given, by a reader that has found the `subject`."""
        return list(self._ask(picture, task="graphs", views=_named(subject)))

    def graph_of(self, sight: Mapping[str, Any]) -> dict[str, str]:
        """The same, for what the networks are said to have seen."""
        return dict(self._ask(Image.new("RGB", (1, 1)), task="graph", sight=sight))

    def evidence(self, picture: Image.Image, indicators: bool) -> tuple[dict[str, Any], Any]:
        """A reading, and what its probability is made from."""
        answer = self._ask(picture, task="evidence", indicators=indicators)
        return answer["reading"], answer["evidence"]

    def close(self) -> None:
        self._worker.close()
        self._folder.cleanup()

    def _read(self, picture: Image.Image, task: str) -> dict[str, Any]:
        factor = math.ceil(max(picture.size) / LONGEST_SIDE)
        reading = dict(self._ask(picture.reduce(factor) if factor > 1 else picture, task=task))
        for tile in (*reading["tiles"], *reading.get("others", ())):
            x, y, width, height = (part * factor for part in tile["box"])
            tile["box"] = [x, y, min(width, picture.width - x), min(height, picture.height - y)]
            tile["corners"] = [[part * factor for part in corner] for corner in tile["corners"]]
        return reading

    def _ask(self, picture: Image.Image, **request: object) -> Any:
        head = json.dumps({"width": picture.width, "height": picture.height, **request}).encode()
        pixels = picture.tobytes("raw", "RGBX")
        return json.loads(self._worker.ask(len(head).to_bytes(4, "little") + head, pixels))


def _named(views: Sequence[Sequence[float]]) -> list[dict[str, float]]:
    return [dict(zip(("x", "y", "ux", "uy", "vx", "vy"), view, strict=True)) for view in views]


def open_reader(models: Path | None = None, runtime: str = "compiled") -> closing[NodeReader]:
    return closing(NodeReader(models, runtime))
