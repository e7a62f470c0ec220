from pathlib import Path
from random import Random

import numpy as np
import pytest

from mjmodels.adapt.needs import roles_to_tune
from mjmodels.adapt.order import places_of
from mjmodels.adapt.samples import Sample
from mjmodels.data.photos import real_photo
from mjmodels.scenes.hands import deal_hand
from mjscoring.tiles import parse_tiles, sort_tiles


def test_a_hand_that_is_read_rightly_is_ordered_however_it_lies():
    rng = Random(0)
    for _ in range(200):
        lying = deal_hand(rng, "win", 0).concealed
        label = list(sort_tiles(lying))
        places = places_of(lying, label)
        assert sorted(places) == list(range(14)) and [lying[i] for i in places] == label


@pytest.mark.parametrize(
    ("read", "label", "places"),
    [
        # Misread tiles leave a label as it was written.
        ("133m789p", "123m789p", [0, 1, 2, 3, 4, 5]),
        ("134m789p", "123m789p", [0, 1, 2, 3, 4, 5]),
        ("55p", "05p", [0, 1]),
        ("50p", "05p", [1, 0]),
        # The one tile that was not read can only be in the one place that is left.
        ("789p124m", "123m789p", [3, 4, 5, 0, 1, 2]),
        # Either 2m may be the 3m, and either five the red one.
        ("789p122m", "123m789p", None),
        ("789p155m", "105m789p", None),
    ],
)
def test_a_label_is_ordered_only_where_the_order_is_certain(read, label, places):
    assert places_of(parse_tiles(read), parse_tiles(label)) == places


@pytest.mark.parametrize(
    ("slips", "roles"),
    [
        ({}, []),
        ({"0p": "5p"}, ["red"]),
        ({"2m": "3m"}, ["tile"]),
        ({"5z": None}, ["detector", "tile"]),
        ({"1m": "7z", "2m": "7z", "3m": "7z"}, ["detector", "tile", "red", "turn"]),
    ],
)
def test_only_the_models_at_fault_are_tuned(slips, roles):
    tiles = parse_tiles("123m406p789s5z")
    photo = real_photo(Path("a.jpg"), "own", tiles, np.ones((len(tiles), 6)))
    read = tuple(slips.get(tile, tile) for tile in tiles)
    assert roles_to_tune([Sample("a.jpg", photo, np.zeros(0), read)]) == roles
