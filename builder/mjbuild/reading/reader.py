"""Runs the app's own reader under Node, so that what is measured is what ships."""

import json
import tempfile
from collections.abc import Sequence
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
        return dict(self._ask(picture, task="photo"))

    def live(self, frame: Image.Image, first: bool) -> dict[str, Any]:
        return dict(self._ask(frame, task="live", first=first))

    def classify(
        self, model: str, picture: Image.Image, views: Sequence[Sequence[float]]
    ) -> Floats:
        named = [dict(zip(("x", "y", "ux", "uy", "vx", "vy"), v, strict=True)) for v in views]
        return np.reshape(self._ask(picture, task=model, views=named), (len(views), -1))

    def close(self) -> None:
        self._worker.close()
        self._folder.cleanup()

    def _ask(self, picture: Image.Image, **request: object) -> Any:
        head = json.dumps({"width": picture.width, "height": picture.height, **request}).encode()
        pixels = picture.tobytes("raw", "RGBX")
        return json.loads(self._worker.ask(len(head).to_bytes(4, "little") + head, pixels))


def open_reader(models: Path | None = None, runtime: str = "compiled") -> closing[NodeReader]:
    return closing(NodeReader(models, runtime))
