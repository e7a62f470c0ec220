"""Pictures for the tests, drawn by our own renderer."""

import io

from PIL import Image

from mjbuild.node.tile_art import app_tile_art
from mjmodels.scenes.sample import sample_scene

# Pinfu, tanyao and a red five: 3,900 by a non-dealer's ron, where the indicator misses.
CLOSED = {"hand": "678m406p23466678s", "win": "6m"}


def draw(hand):
    return sample_scene(app_tile_art(), **hand)


def write_clip(path, picture):
    """A still clip for Chromium's fake camera, with the picture in the middle of the frame."""
    picture = picture.convert("RGB")
    picture.thumbnail((1200, 680) if picture.size != (1280, 720) else picture.size)
    frame = Image.new("RGB", (1280, 720), picture.getpixel((0, 0)))
    frame.paste(picture, ((1280 - picture.width) // 2, (720 - picture.height) // 2))
    jpeg = io.BytesIO()
    frame.save(jpeg, "JPEG", quality=92)
    path.write_bytes(jpeg.getvalue() * 2)
