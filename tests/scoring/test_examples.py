"""The reference's example hands. `pwa/tests/scoring/reasons.test.ts` holds the twin to them."""

import pytest

from mjscoring import hand_from_record, resolve_rules, score
from mjscoring.definitions import EXAMPLES, YAKU

EVERY_YAKU = {"renhou": "mangan", "open_riichi": True, "north_value": True}


@pytest.mark.parametrize("yaku", YAKU)
def test_an_example_scores_its_yaku(yaku):
    preset = "tenhou-sanma" if yaku in ("kita", "north") else "tenhou"
    result = score(hand_from_record(EXAMPLES[yaku]), resolve_rules(preset, EVERY_YAKU))
    assert yaku in dict(result.yaku)
