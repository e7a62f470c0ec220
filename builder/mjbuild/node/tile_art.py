"""The app's tile pictures as files, for scenes that are drawn with them."""

from pathlib import Path

from mjbuild.files.cache import cached_folder
from mjbuild.node.process import PWA, run_node
from mjmodels.files import content_key

FACE_SIZE = ("192", "256")
SOURCES = ("package-lock.json", "src/art/faces.ts", "src/node/tile-art.ts")


def app_tile_art() -> Path:
    """A cached folder of RGBA PNGs, ink only, named `1m.png` to `7z.png` with `0` for red fives."""
    sources = [(PWA / name).read_bytes() for name in SOURCES]

    def draw(folder: Path) -> None:
        run_node("tile-art", "", str(folder), *FACE_SIZE)

    return cached_folder("tile-art", content_key([*sources, *map(str.encode, FACE_SIZE)]), draw)
