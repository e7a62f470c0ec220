from random import Random

import cv2
import numpy as np
import pytest

from mjmodels.classes import FIVES, KINDS, OTHER, RED_FIVES
from mjmodels.designs import bamboo, birds, pips, random_design, restyled_design
from mjmodels.designs.colours import random_palette
from mjmodels.designs.design import TILES, Maker
from mjmodels.designs.pen import Box, blank_canvas


def red_share(face):
    red, green, blue = face[face[..., 3] > 160][:, :3].astype(int).T
    return np.mean((red > 1.8 * green) & (red > 1.5 * blue) & (red > 70))


def on_white(face):
    alpha = face[..., 3:] / 255
    return np.rint(face[..., :3] * alpha + 255 * (1 - alpha)).astype(np.uint8)


def artwork(seed):
    design = random_design(Random(seed), indexed=False, dark=False)
    return {kind: [on_white(design.face(kind))] for kind in KINDS}


def makers(seed):
    faces = artwork(seed)
    return (
        lambda rng, **options: random_design(rng, **options),
        lambda rng, **options: restyled_design(rng, "art", faces, **options),
    )


@pytest.mark.parametrize("held_out", [False, True])
def test_every_face_has_ink_that_stands_out_and_leaves_the_edge_bare(held_out):
    for seed in range(15):
        for make in makers(seed):
            design = make(Random(seed), held_out=held_out)
            for tile in TILES:
                face = design.face(tile)
                assert (face.shape, face.dtype) == ((128, 96, 4), np.uint8)
                if tile != "5z":
                    solid = face[face[..., 3] > 128][:, :3]
                    assert 0.02 < len(solid) / (128 * 96) < 0.7, (seed, tile)
                    step = solid.mean() - 255 * np.mean(design.body)
                    assert (step if design.dark else -step) > 25, (seed, tile)
                    assert face[[0, -1], :, 3].mean() + face[:, [0, -1], 3].mean() < 16


def test_a_seed_gives_one_design_in_whatever_order_it_is_drawn():
    for make in makers(0):
        first, second, other = (make(Random(seed)) for seed in (1, 1, 2))
        backwards = {tile: second.face(tile) for tile in reversed(TILES)}
        assert (first.name, first.body, first.back) == (second.name, second.body, second.back)
        assert all(np.array_equal(first.face(tile), backwards[tile]) for tile in TILES)
        assert not np.array_equal(first.face("0p"), other.face("0p"))


def test_an_unknown_tile_is_refused():
    with pytest.raises(KeyError, match="8z"):
        random_design(Random(0)).face("8z")


def test_the_shares_of_indexed_dark_and_blank():
    rng = Random(0)
    designs = [random_design(rng) for _ in range(1000)]
    assert 350 < sum(design.indexed for design in designs) < 450
    assert 135 < sum(design.dark for design in designs) < 205
    assert 440 < sum(not design.face("5z")[..., 3].any() for design in designs) < 560


def test_a_lone_five_shows_whether_it_is_red():
    for seed in range(120):
        for make in makers(seed) if seed < 30 else [random_design]:
            design = make(Random(seed + 1000))
            assert all(red_share(design.face(five)) > 0.9 for five in RED_FIVES), seed
            shares = [red_share(design.face(five)) for five in FIVES]
            assert shares[0] < 0.8 and max(shares[1:]) < 0.45, seed


def test_warm_light_on_a_photographed_five_is_not_repainted_as_red():
    faces = artwork(3)
    for five in FIVES:
        faces[five] = [cv2.add(faces[five][0], (60, 0, 0, 0))]
    for seed in range(10):
        design = restyled_design(Random(seed), "warm", faces, dark=True, indexed=False)
        assert red_share(design.face("5m")[:50]) == 0
        assert max(red_share(design.face("5p")), red_share(design.face("5s"))) < 0.45


def test_about_half_of_light_restyled_sets_keep_their_own_inks():
    faces = artwork(0)
    designs = [
        restyled_design(Random(seed), "art", faces, dark=False, indexed=False)
        for seed in range(100)
    ]
    errors = [cv2.absdiff(on_white(d.face("7p")), faces["7p"][0]).max() for d in designs]
    assert 35 < sum(error <= 2 for error in errors) < 65
    assert all(design.face(OTHER)[..., 3].any() for design in designs[:5])


@pytest.mark.parametrize("suit", [pips.Pips, bamboo.Bamboo])
def test_a_face_has_as_many_marks_as_its_number(suit):
    for seed in range(20):
        rng = Random(seed)
        marks = suit(rng, random_palette(rng, False), Box(96 + 128j, 160, 220), False)
        # With the motif cut down to its middle, the marks cannot touch.
        height, width = marks.motif.shape[:2]
        marks.motif[:] = 0
        cv2.circle(marks.motif, (width // 2, height // 2), 8, (255, 0, 0), -1)
        for number in range(2, 10):
            canvas = blank_canvas()
            marks.draw(rng, canvas, number, False)
            assert cv2.connectedComponents(canvas[..., 3].copy())[0] - 1 == number


def test_held_out_designs_share_no_font_or_family_with_training():
    def used(held_out):
        rng, found = Random(0), set()
        for _ in range(300):
            maker = Maker(rng, held_out, None, None)
            found |= {maker.characters.family, maker.index.font.family, maker.bird}
            found |= {maker.pips.family, maker.bamboo.family}
        return found

    training, held_out = used(False), used(True)
    assert not training & held_out
    assert training >= {*pips.FAMILIES, *bamboo.FAMILIES, *birds.FAMILIES}
    assert held_out >= {*pips.HELD_OUT, *bamboo.HELD_OUT, *birds.HELD_OUT}
