"""Opens photos, and draws readings on them."""

from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image, ImageDraw, ImageFont, ImageOps, UnidentifiedImageError

from mjmodels.errors import RefusedError

MOST_PIXELS = 100_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")

pillow_heif.register_heif_opener()

# Our own limit is checked before anything is decoded, and has a clearer message.
Image.MAX_IMAGE_PIXELS = None


def open_picture(path: Path) -> Image.Image:
    """The picture in RGB, turned upright as its EXIF data says."""
    try:
        with Image.open(path, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                size = f"{picture.width}×{picture.height}"
                raise RefusedError(f"{path} is {size}, over the limit of 100 megapixels")
            return ImageOps.exif_transpose(picture).convert("RGB")
    except UnidentifiedImageError as error:
        raise RefusedError(f"{path} is not a JPEG, PNG, WebP or HEIC picture") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise RefusedError(f"cannot read {path}: {error.strerror}") from error
        detail = " ".join(str(error).split())
        raise RefusedError(f"{path} is truncated or damaged: {detail}") from error


def draw_reading(picture: Image.Image, reading: dict[str, Any]) -> Image.Image:
    """The hand's tiles in green, melds in blue, doubtful tiles in red, and the rest in grey."""
    drawn = picture.copy()
    pen = ImageDraw.Draw(drawn)
    for tile in [*reading["others"], *reading["tiles"]]:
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
