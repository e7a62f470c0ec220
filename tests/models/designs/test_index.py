from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from mjmodels.classes import BACK, KINDS, OTHER
from mjmodels.designs import random_design, random_index


def photo(seed, tile, size=(72, 96), dark=False):
    design = random_design(Random(seed), indexed=False, dark=dark)
    face = design.face(tile)
    alpha = face[..., 3:] / 255
    picture = (face[..., :3] * alpha + np.multiply(design.body, 255) * (1 - alpha)).astype(np.uint8)
    return tuple(cv2.resize(a, size, interpolation=cv2.INTER_AREA) for a in (picture, alpha))


def changed(before, after):
    return cv2.absdiff(before, after).max(axis=2) > 20


def test_the_text_of_each_tile():
    index = replace(random_index(Random(0)), dragons=("P", "F", "C"))
    assert "".join(map(index.text, KINDS)) == "123456789" * 3 + "ESWNPFC"
    assert [index.text(tile) for tile in ("0p", OTHER, BACK)] == ["5", "", ""]


@pytest.mark.parametrize("size", [(30, 40), (61, 75), (300, 400)])
@pytest.mark.parametrize("dark", [False, True])
def test_an_index_shows_and_keeps_off_the_ink(size, dark):
    covered = []
    for seed, tile in enumerate(KINDS[:31]):
        face, ink = photo(seed, tile, size, dark)
        kept = face.copy()
        marked = random_index(Random(seed), held_out=seed % 2 == 0).draw(face, tile)
        assert np.array_equal(face, kept)
        mark = changed(face, marked)
        assert 0 < mark.mean() < 0.12, tile
        assert (marked[mark].mean() > face[mark].mean()) == dark, tile
        covered.append(ink[mark].mean())
    assert np.mean(covered) < 0.06


def test_an_index_turns_with_an_upside_down_character():
    right = 0
    for seed in range(45):
        tile = KINDS[seed % 9]
        index = replace(random_index(Random(seed)), spot=(0.0, 0.0), twice=False)
        face = cv2.flip(photo(seed, tile)[0], -1)
        right += np.nonzero(changed(face, index.draw(face, tile)))[0].mean() > 48
    assert right >= 43


def test_an_index_can_stand_in_the_middle_of_a_4p():
    face = np.full((96, 72, 3), 230, np.uint8)
    for centre in [(18, 22), (54, 22), (18, 74), (54, 74)]:
        cv2.circle(face, centre, 12, (20, 20, 20), -1)
    index = replace(random_index(Random(0)), in_the_middle=True)
    rows, columns = np.nonzero(changed(face, index.draw(face, "4p")))
    assert abs(rows.mean() - 48) < 5 and abs(columns.mean() - 36) < 5


@pytest.mark.parametrize("level", [0, 255])
def test_a_face_without_contrast_is_no_error(level):
    face = np.full((40, 30, 3), level, np.uint8)
    with np.errstate(all="raise"):
        assert random_index(Random(0)).draw(face, "3m").shape == face.shape
