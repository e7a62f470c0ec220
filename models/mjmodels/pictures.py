"""Opens photos as a viewer shows them, and draws readings on them."""

import io
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageDraw, ImageFile, ImageFont, UnidentifiedImageError

from mjmodels.arrays import Pixels
from mjmodels.errors import RefusedError

PictureSource = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | Pixels

MOST_PIXELS = 100_000_000
# Each format by Pillow's name, and how its files end. A file's content decides which it is.
FORMATS = {
    "JPEG": (".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"),
    "PNG": (".png",),
    "WEBP": (".webp",),
    "AVIF": (".avif",),
    "HEIF": (".heic", ".heif", ".hif"),
    "BMP": (".bmp",),
    "GIF": (".gif",),
    "TIFF": (".tif", ".tiff"),
}
SUFFIXES = tuple(suffix for suffixes in FORMATS.values() for suffix in suffixes)
FORMAT_NAMES = "JPEG, PNG, WebP, AVIF, HEIC, BMP, GIF or TIFF"

# What sets a picture upright, for each EXIF orientation. The last four swap width and height.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Pillow's decoders have no error class of their own.
_DAMAGE = (OSError, ValueError, TypeError, SyntaxError, EOFError, RuntimeError, struct.error)

pillow_heif.register_heif_opener()


def open_picture(source: PictureSource) -> Image.Image:
    """The picture in 8-bit RGB, upright as its EXIF data says, and black where transparent."""
    with opened(source) as picture:
        picture.load()
        turn = _UPRIGHT.get(orientation(picture))
        rgb = _in_rgb(picture)
    if turn is not None:
        rgb = rgb.transpose(turn)
        # With the EXIF data still on it, it would be turned again.
        rgb.info = {}
    return rgb


def upright_size(path: Path) -> tuple[int, int]:
    """The size that `open_picture` would give, from the file's header."""
    with opened(path) as picture:
        return picture.size if orientation(picture) < 5 else (picture.height, picture.width)


@contextmanager
def opened(source: PictureSource) -> Iterator[Image.Image]:
    """The picture, not yet decoded. A fault in it, here or within the block, is refused by name."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "the photo"
    try:
        with _without_warnings(), _as_image(source) as picture:
            if not 0 < picture.width * picture.height <= MOST_PIXELS:
                fault = "over the limit of 100 megapixels" if all(picture.size) else "so empty"
                raise RefusedError(f"{name} is {picture.width}×{picture.height}, {fault}")
            if picture.mode in ("I", "F"):
                raise RefusedError(f"{name} has 32-bit pixels: save it with 8 or 16 bits")
            yield picture
    except Image.DecompressionBombError as error:
        raise RefusedError(f"{name} is over the limit of 100 megapixels") from error
    except UnidentifiedImageError as error:
        raise RefusedError(f"{name} is not a {FORMAT_NAMES} picture") from error
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.strerror:
            raise RefusedError(f"cannot read {name}: {error.strerror}") from error
        detail = " ".join(str(error).split())
        raise RefusedError(f"{name} is truncated or damaged: {detail}") from error


def orientation(picture: Image.Image) -> int:
    """The EXIF orientation that is still to be applied. Like a browser, we ignore broken EXIF."""
    # Pillow turns a TIFF itself.
    if picture.format == "TIFF":
        return 1
    try:
        found = picture.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return 1
    return found if isinstance(found, int) and found in _UPRIGHT else 1


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Pillow warns of odd metadata and of large pictures, and we deal with both."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield


@contextmanager
def _as_image(source: PictureSource) -> Iterator[Image.Image]:
    if isinstance(source, Image.Image):
        if isinstance(source, ImageFile.ImageFile) and source.tile and source.fp is None:
            raise RefusedError("the image's file is closed: use it within its `with` block")
        yield source
    elif isinstance(source, np.ndarray):
        if source.dtype != np.uint8 or source.shape[2:] not in ((), (3,), (4,)) or source.ndim < 2:
            raise RefusedError(
                "an array must be RGB, of uint8 and shaped (height, width, 3), "
                f"not of {source.dtype} and shaped {source.shape}"
            )
        yield Image.fromarray(source)
    elif isinstance(source, str | os.PathLike | bytes | bytearray | memoryview):
        file = Path(source) if isinstance(source, str | os.PathLike) else io.BytesIO(source)
        with Image.open(file, formats=tuple(FORMATS)) as picture:
            yield picture
    else:
        raise RefusedError(
            "a photo is a path, a file's bytes, a Pillow image or an RGB array, "
            f"not {type(source).__name__}"
        )


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        # Pillow's own conversion cuts the values off at 255, which leaves the picture white.
        grey = np.asarray(picture)
        visible = grey != picture.info.get("transparency", -1)
        return Image.fromarray((visible * (grey >> 8)).astype(np.uint8)).convert("RGB")
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    # Black, because that is what the app's canvas gives.
    rgb, rgba = Image.new("RGB", picture.size), picture.convert("RGBA")
    rgb.paste(rgba, mask=rgba)
    return rgb


def draw_reading(picture: Image.Image, reading: dict[str, Any]) -> Image.Image:
    """The hand's tiles in green, melds in blue, doubtful tiles in red, and the rest in grey."""
    drawn = picture.copy()
    pen = ImageDraw.Draw(drawn)
    for tile in [*reading.get("others", []), *reading["tiles"]]:
        colour = {"hand": "#00d040", "meld": "#30a0ff"}.get(tile["role"], "#b0b0b0")
        if tile["doubtful"] and tile in reading["tiles"]:
            colour = "#ff3030"
        x, y, width, height = tile["box"]
        size = max(min(width, height) / 3.5, 9)
        pen.polygon([tuple(p) for p in tile["corners"]], outline=colour, width=round(size / 8))
        note = {"indicator": " dora", "north": " kita"}.get(tile["role"], " win" * tile["winning"])
        font = ImageFont.load_default(size)
        pen.text((x, y), tile["tile"] + note, colour, font, stroke_width=2, stroke_fill="black")
    return drawn
