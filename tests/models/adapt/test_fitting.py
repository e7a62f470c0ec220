from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mjbuild.node.tile_art import app_tile_art
from mjbuild.reading.reader import open_reader
from mjmodels.adapt import appearance
from mjmodels.adapt.fitting import fit_label
from mjmodels.adapt.own_set import own_set
from mjmodels.adapt.samples import Sample, find_misfits, hold_aside
from mjmodels.data.photos import real_photo
from mjmodels.data.sampling import Pyramid
from mjmodels.scenes.faces import art_set
from mjscoring.tiles import parse_tiles
from tests.models.adapt.night_set import night_set, photo_of

ROW = parse_tiles("123789m456p19s67z")


class Imagined:
    """Reports the tiles that it is told to, whatever the picture."""

    def __init__(self, centres=(), names=(), sure=False):
        half = np.linalg.norm(np.diff(centres, axis=0), axis=1).min() / 2 if len(centres) else 0
        square = np.array([[-1, -1.2], [1, -1.2], [1, 1.2], [-1, 1.2]]) * half
        tiles = [
            {"tile": name, "corners": centre + square, "turned": False}
            for centre, name in zip(centres, names or ["4z"] * len(centres), strict=True)
        ]
        self.reading = {"tiles": tiles, "others": [], "sure": sure}

    def photo(self, picture):
        return self.reading


def night_photo(row=ROW, seed=0):
    return photo_of(night_set(), [row], seed, plain_table=True)


def assert_fits(fit, centres):
    assert fit.problem is None
    widths = 2 * np.linalg.norm(fit.views[:, 2:4], axis=1)
    assert (np.linalg.norm(fit.views[:, :2] - centres, axis=1) < 0.25 * widths).all()


@pytest.mark.parametrize("rows", [[ROW], [ROW[:7], ROW[7:]]])
def test_the_released_models_place_a_design_that_they_cannot_read(rows):
    picture, centres = photo_of(night_set(), rows, 1, plain_table=True)
    with open_reader() as reader:
        assert_fits(fit_label(reader, picture, ROW), centres)


@pytest.mark.parametrize("seed", range(3))
def test_a_row_that_the_detector_misses_is_split_by_the_count(seed):
    picture, centres = night_photo(seed=seed)
    assert_fits(fit_label(Imagined(), picture, ROW), centres)
    for wrong in (ROW[1:], (*ROW, "1z")):
        assert f"label has {len(wrong)} tiles" in fit_label(Imagined(), picture, wrong).problem


def test_tiles_missed_within_and_at_the_end_are_filled_in():
    picture, centres = night_photo()
    reader = Imagined(np.delete(centres, [0, 5, 6], 0))
    assert_fits(fit_label(reader, picture, ROW), centres)
    # As many tiles were seen as this label has, but more lie there.
    assert "10 tiles, but 13 were found" in fit_label(reader, picture, ROW[:10]).problem


def test_a_missed_blank_tile_is_found_where_the_label_has_a_white_dragon():
    row = parse_tiles("123m456p789s1155z")
    picture, centres = photo_of(art_set(app_tile_art()), [row], 3, plain_table=True)
    reader = Imagined(centres[:-2])
    assert_fits(fit_label(reader, picture, row), centres)
    assert fit_label(reader, picture, (*row[:-2], "6z", "6z")).problem


def test_a_label_may_run_backwards_but_not_contradict_a_sure_reading():
    picture, centres = night_photo()
    reader = Imagined(centres, ROW, sure=True)
    assert_fits(fit_label(reader, picture, ROW[::-1]), centres[::-1])
    other = parse_tiles("456m123789p2345s")
    assert "clearly shows 1m 2m" in fit_label(reader, picture, other).problem


@pytest.mark.parametrize("sure", [False, True])
@pytest.mark.parametrize("lying", ["123789m19s456p67z", "67z19s456p789123m", "12389m456p19s67z7m"])
def test_a_sorted_label_is_put_in_the_order_of_the_tiles(lying, sure):
    lying = parse_tiles(lying)
    picture, centres = night_photo(lying)
    fit = fit_label(Imagined(centres, lying, sure), picture, ROW)
    assert_fits(fit, centres[[lying.index(tile) for tile in ROW]])
    assert fit.read == tuple(ROW)


def test_a_sorted_label_is_fitted_beside_one_misread_tile_but_not_two():
    lying = parse_tiles("67z19s456p123789m")
    picture, centres = night_photo(lying)
    fit = fit_label(Imagined(centres, ("1z", *lying[1:])), picture, ROW)
    assert_fits(fit, centres[[lying.index(tile) for tile in ROW]])
    assert fit.read[ROW.index("6z")] == "1z"
    fit = fit_label(Imagined(centres, ("1z", "2z", *lying[2:])), picture, ROW)
    assert "in the order of the tiles" in fit.problem


def test_faces_that_are_in_no_hand_are_fitted_too():
    picture, centres = night_photo()
    reader = Imagined(centres, ROW)
    reader.reading |= {"tiles": [], "others": reader.reading["tiles"][::-1]}
    fit = fit_label(reader, picture, ROW)
    assert_fits(fit, centres)
    assert fit.read == tuple(ROW)


def test_a_photo_of_nothing_does_not_fit():
    for size in ((1, 1), (900, 2), (640, 480)):
        assert "none were found" in fit_label(Imagined(), Image.new("RGB", size), ROW).problem


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    made = []
    for seed in range(3):
        picture, _ = night_photo(seed=seed)
        picture.save(path := tmp_path_factory.mktemp("samples") / "a.jpg")
        photo = real_photo(path, "own", ROW, fit_label(Imagined(), picture, ROW).views)
        faces = appearance.thumbnails(Pyramid(np.asarray(picture)), photo.views)
        made.append(Sample(str(seed), photo, faces))
    return made


def test_a_slip_in_one_label_is_told_by_the_other_photos(samples):
    assert find_misfits(samples) == []
    slipped = replace(samples[1].photo, tiles=(*ROW[:-2], "7z", "6z"))
    (misfit,) = find_misfits([samples[0], replace(samples[1], photo=slipped), samples[2]])
    assert misfit.sample.name == "1" and misfit.suspects == (11, 12)
    assert "tile 12 is labelled 7z but looks like 6z" in misfit.problem


def test_the_set_keeps_its_dark_body_and_gets_every_kind(samples):
    faces = own_set([sample.photo for sample in samples], art_set(app_tile_art()))
    assert faces.pale_ink and max(faces.body) < 0.35
    assert len(faces.faces) == 34 and len(faces.faces["1m"]) == 3
    assert {face.shape for copies in faces.faces.values() for face in copies} == {(128, 96, 3)}


def photos_of(*labels):
    rows = [parse_tiles(label) for label in labels]
    return [real_photo(Path(str(n)), "", r, np.ones((len(r), 6))) for n, r in enumerate(rows)]


def test_the_photo_held_aside_is_the_one_that_can_be_spared():
    learnt, held = hold_aside(photos_of("123m", "456m", "25m", "789m"))
    assert [p.path.name for p in learnt] == ["0", "1", "3"]
    assert [p.tiles for p in held] == [("2m", "5m")]


def test_no_tile_is_both_learnt_and_measured():
    learnt, held = hold_aside(photos_of("1234m", "129m"))
    assert [p.tiles for p in learnt] == [("1m", "2m", "3m", "4m"), ("9m",)]
    assert [p.tiles for p in held] == [("1m", "2m")]
    assert hold_aside(photos_of("123m"))[1] == []
