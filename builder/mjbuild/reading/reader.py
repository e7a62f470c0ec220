"""Runs the app's own reader under Node, so that what is measured is what ships."""

import json
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from mjbuild.compiler.assets import write_runtime
from mjbuild.node.process import node_command
from mjmodels import manifest
from mjmodels.arrays import Floats
from mjmodels.errors import RefusedError


class NodeReader:
    """Talks to `pwa/src/node/scan.ts`."""

    def __init__(self, process: subprocess.Popen[bytes], models: manifest.Manifest) -> None:
        self._process, self.manifest = process, models

    def photo(self, picture: Image.Image) -> dict[str, Any]:
        return dict(self._ask(picture, task="photo"))

    def live(self, frame: Image.Image, first: bool) -> dict[str, Any]:
        return dict(self._ask(frame, task="live", first=first))

    def classify(
        self, model: str, picture: Image.Image, views: Sequence[Sequence[float]]
    ) -> Floats:
        named = [dict(zip(("x", "y", "ux", "uy", "vx", "vy"), v, strict=True)) for v in views]
        return np.reshape(self._ask(picture, task=model, views=named), (len(views), -1))

    def _ask(self, picture: Image.Image, **request: object) -> Any:
        process = self._process
        assert process.stdin and process.stdout and process.stderr
        head = json.dumps({"width": picture.width, "height": picture.height, **request}).encode()
        with suppress(BrokenPipeError):
            process.stdin.write(len(head).to_bytes(4, "little") + head)
            process.stdin.write(picture.tobytes("raw", "RGBX"))
            process.stdin.flush()
        answer = process.stdout.readline()
        if not answer:
            lines = process.stderr.read().decode(errors="replace").splitlines()
            cause = next((line for line in lines if "Error" in line), "it gave no reason")
            raise RefusedError(f"the reader stopped: {cause.strip()}")
        return json.loads(answer)


@contextmanager
def open_reader(models: Path | None = None, runtime: str = "compiled") -> Iterator[NodeReader]:
    command = node_command("scan")
    with tempfile.TemporaryDirectory() as folder:
        write_runtime(models or manifest.RELEASED, runtime, Path(folder))
        pipe = subprocess.PIPE
        with subprocess.Popen([*command, folder], stdin=pipe, stdout=pipe, stderr=pipe) as process:
            yield NodeReader(process, manifest.read(Path(folder)))
