"""`mjbuild.Reader`"""

import os
from pathlib import Path
from typing import Self

from mjbuild.reading.reader import NodeReader
from mjbuild.reading.types import Indicators, Reading, indicators_from_json, reading_from_json
from mjmodels.pictures import PictureSource, open_picture


class Reader:
    """Reads hands from photos with the app's own reader, in one Node process for all of them.

        with Reader() as reader:
            print(reader.read("hand.jpg"))

    `models` is a models folder; without it, the released models are used. Threads may share a
    reader, and take turns. Whatever cannot be read or used raises `RefusedError`.
    """

    def __init__(self, models: str | os.PathLike[str] | None = None) -> None:
        self._node = NodeReader(None if models is None else Path(models))

    def read(self, photo: PictureSource) -> Reading:
        """`photo` is a path, a file's bytes, a Pillow image, or an RGB array of `uint8`."""
        return reading_from_json(self._node.photo(open_picture(photo)))

    def read_indicators(self, photo: PictureSource) -> Indicators:
        """Reads a dead wall, as the app's indicator scan does."""
        return indicators_from_json(self._node.indicators(open_picture(photo)))

    def close(self) -> None:
        """Ends the Node process."""
        self._node.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
