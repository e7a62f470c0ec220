"""Every way of laying a hand out holds the hand that it is labelled with."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from mjmodels.scenes import arrange
from mjmodels.scenes.blocks import TileMould, footprint
from mjmodels.scenes.hands import deal_hand

CHOICES = ("SPREADS", "ROW_MARKS", "SET_MARKS", "MELD_PLACES")


def laid_hands(monkeypatch, **only):
    for table, choice in only.items():
        monkeypatch.setattr(arrange, table, {choice: 1})
    for seed in range(12):
        rng = Random(seed)
        hand = deal_hand(rng, "win", seed % 4)
        yield hand, arrange.lay_hand(rng, TileMould(rng), hand)


def face_up(block):
    return block.axes[2, 2] > -0.5


@pytest.mark.parametrize(
    ("table", "choice"),
    [(table, choice) for table in CHOICES for choice in getattr(arrange, table)],
)
def test_a_layout_holds_its_hand(monkeypatch, table, choice):
    spread = {"SPREADS": "line" if table == "SET_MARKS" else "row"}
    for hand, laid in laid_hands(monkeypatch, **(spread | {table: choice})):
        assert Counter(b.face for b in laid.blocks if b.role == "hand") == Counter(hand.concealed)
        for number, (meld, dealt) in enumerate(zip(laid.melds, hand.melds, strict=True)):
            blocks = [block for block in laid.blocks if block.meld == number]
            assert (meld.kind, len(blocks)) == (dealt.kind, len(dealt.tiles))
            shown = Counter(block.face for block in blocks if face_up(block))
            # A red five that lies face down cannot be asked of a reader.
            assert shown <= Counter(meld.tiles) and Counter(meld.tiles) - shown <= Counter(
                tile.replace("0", "5") for tile in dealt.tiles
            )
        assert [b.face for b in laid.blocks if b.winning] == [hand.last] * bool(laid.marked)
        if table.endswith("MARKS"):
            assert laid.marked == (None if choice == "none" else hand.last)
        centres = np.array([block.centre for block in laid.blocks])
        apart = np.linalg.norm(centres[:, None] - centres, axis=2) + np.eye(len(centres))
        assert apart.min() > 0.7


@pytest.mark.parametrize("spread", ["line", "stack", "scatter"])
def test_sets_that_are_pulled_apart_do_not_touch(monkeypatch, spread):
    for _, laid in laid_hands(monkeypatch, SPREADS=spread):
        for number in range(len(laid.melds)):
            low, high = footprint([block for block in laid.blocks if block.meld == number])
            others = np.array([block.centre[:2] for block in laid.blocks if block.meld != number])
            assert not ((low < others) & (others < high)).all(1).any()


def test_melds_in_the_corner_lie_well_to_the_right(monkeypatch):
    for hand, laid in laid_hands(monkeypatch, SPREADS="row", MELD_PLACES="corner"):
        assert laid.cornered == bool(hand.melds)
        if hand.melds:
            row, melds = ([b for b in laid.blocks if b.role == role] for role in ("hand", "meld"))
            assert footprint(melds)[0, 0] - footprint(row)[1, 0] >= 2
