"""The catalogue of fonts, where their files are, and their glyphs."""

import os
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mjmodels.arrays import Pixels
from mjmodels.errors import RefusedError

EM = 128
SYSTEM_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/Library/Fonts", "~/Library/Fonts"),
    *("C:/Windows/Fonts", "~/AppData/Local/Microsoft/Windows/Fonts"),
)


@dataclass(frozen=True)
class Font:
    file: str
    package: str
    family: str
    style: str
    held_out: bool = False
    lacks: str = ""


CATALOGUE = tuple(
    Font(**entry)
    for entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["fonts"]
)


def fonts(*, latin: bool, held_out: bool) -> list[Font]:
    """Refuses unless the whole catalogue is installed, so that a seed means one design."""
    if missing := missing_packages():
        raise RefusedError(
            f"fonts for the tile designs are missing: run `apt-get install {' '.join(missing)}`, "
            "or unpack these Debian packages into a folder and name it in MJBUILD_FONTS"
        )
    return [f for f in CATALOGUE if (f.style == "latin") == latin and f.held_out == held_out]


def missing_packages() -> list[str]:
    files = font_files()
    return sorted({font.package for font in CATALOGUE if font.file not in files})


def font_files() -> dict[str, Path]:
    own = os.environ.get("MJBUILD_FONTS")
    return find_fonts((*SYSTEM_FOLDERS, own) if own else SYSTEM_FOLDERS)


@cache
def find_fonts(folders: tuple[str, ...]) -> dict[str, Path]:
    """Where two folders hold a file of the same name, the later one wins."""
    return {
        file.name: file
        for folder in folders
        for file in sorted(Path(folder).expanduser().rglob("*.[ot]t[fc]"))
        if file.is_file()
    }


@cache
def text_mask(font: Font, text: str) -> Pixels:
    """The text in white on black, cropped to its ink."""
    file = font_files()[font.file]
    try:
        typeface = ImageFont.FreeTypeFont(file, EM, layout_engine=ImageFont.Layout.BASIC)
    except OSError as error:
        raise RefusedError(f"{file} is not a readable font: reinstall {font.package}") from error
    page = Image.new("L", (EM * (len(text) + 1), EM * 2))
    ImageDraw.Draw(page).text((EM // 2, EM // 4), text, 255, typeface)
    return np.asarray(page.crop(page.getbbox()))
