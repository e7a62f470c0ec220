from pathlib import Path
from random import Random

import numpy as np
import pytest

from mjmodels.designs import fonts, random_design
from mjmodels.designs.characters import VARIANTS
from mjmodels.designs.flowers import JOKER, NAMES
from mjmodels.errors import RefusedError

CHARACTERS = {
    *"一二三四六七八九南西北中",
    *NAMES,
    *JOKER,
    *(c for forms in VARIANTS for c in forms),
}
LATIN = set("123456789ESWNPBFCGRhJOK")


@pytest.mark.parametrize("font", fonts.CATALOGUE, ids=lambda font: font.file)
def test_a_font_lacks_just_what_the_catalogue_says(font):
    def absent(character):
        mask = fonts.text_mask(font, character)
        return not mask.any() or np.array_equal(mask, fonts.text_mask(font, "\U0010fffd"))

    wanted = LATIN if font.style == "latin" else CHARACTERS
    assert set(filter(absent, wanted)) == set(font.lacks)


def test_a_family_is_held_out_whole_and_most_are_not():
    held_out = {font.family for font in fonts.CATALOGUE if font.held_out}
    training = {font.family for font in fonts.CATALOGUE if not font.held_out}
    assert not held_out & training
    assert len(training) >= 3 * len(held_out)


def test_a_missing_font_is_refused_until_a_folder_holds_it(tmp_path, monkeypatch):
    files = fonts.font_files()
    for folder in ("some", "all"):
        (tmp_path / folder / "deep").mkdir(parents=True)
        for font in fonts.CATALOGUE:
            if folder == "all" or font.package != "fonts-seto":
                (tmp_path / folder / "deep" / font.file).symlink_to(files[font.file])
    expected = random_design(Random(0)).name
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", ())
    monkeypatch.setenv("MJBUILD_FONTS", str(tmp_path / "some"))
    with pytest.raises(RefusedError, match="`apt-get install fonts-seto`"):
        random_design(Random(0))
    monkeypatch.setenv("MJBUILD_FONTS", str(tmp_path / "all"))
    assert random_design(Random(0)).name == expected


def test_a_damaged_font_names_its_package(tmp_path, monkeypatch):
    (tmp_path / "cut.ttf").write_bytes(b"\0\1\0\0")
    monkeypatch.setenv("MJBUILD_FONTS", str(tmp_path))
    with pytest.raises(RefusedError, match="reinstall fonts-cut"):
        fonts.text_mask(fonts.Font("cut.ttf", "fonts-cut", "Cut", "latin"), "1")


def test_every_package_is_credited():
    credits = (Path(__file__).parents[3] / "docs" / "designs.md").read_text("utf-8")
    assert all(f"`{font.package.removeprefix('fonts-')}`" in credits for font in fonts.CATALOGUE)
