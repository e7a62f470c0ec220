"""Our hands as arguments for the `mahjong` library, an independent scorer."""

from typing import Any

from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld

from mjscoring import Hand, Rules
from mjscoring.hand import SEATS
from mjscoring.tiles import EAST, KINDS

_COUNTED_YAKUMAN = {
    "sanbaiman": HandConfig.KAZOE_SANBAIMAN,
    "single": HandConfig.KAZOE_LIMITED,
    "multiple": HandConfig.KAZOE_NO_LIMIT,
}
_MELD_TYPES = {"chi": Meld.CHI, "pon": Meld.PON, "kan": Meld.KAN, "ankan": Meld.KAN}


def library_arguments(hand: Hand, rules: Rules) -> dict[str, Any]:
    """For `HandCalculator.estimate_hand_value`. The library knows one red five a suit, or none."""
    # It numbers the copies of a kind from 0 to 3, and copy 0 of a five is the red one.
    taken = [0] * 34
    has_reds = rules.red_pin > 0

    def numbers(tiles: tuple[str, ...]) -> list[int]:
        found = []
        for tile in tiles:
            kind = KINDS[tile]
            if has_reds and tile[0] == "0":
                found.append(4 * kind)
            else:
                found.append(4 * kind + 3 - taken[kind])
                taken[kind] += 1
        return found

    concealed = numbers(hand.hand)
    melds = [
        Meld(_MELD_TYPES[meld.kind], sorted(numbers(meld.tiles)), opened=meld.kind != "ankan")
        for meld in hand.melds
    ]
    return {
        "tiles": concealed + [number for meld in melds for number in meld.tiles],
        "win_tile": next(number for number in concealed if number // 4 == KINDS[hand.win or ""]),
        "melds": melds,
        "dora_indicators": numbers(hand.dora),
        "ura_dora_indicators": numbers(hand.ura),
        "config": _config(hand, rules),
    }


def _config(hand: Hand, rules: Rules) -> HandConfig:
    names = (flag.replace("double", "daburu").replace("-", "_") for flag in hand.flags)
    flags: dict[str, Any] = {f"is_{name}": True for name in names}
    return HandConfig(
        **flags,
        is_tsumo=hand.tsumo,
        player_wind=EAST + SEATS.index(hand.seat),
        round_wind=EAST + SEATS.index(hand.round),
        kyoutaku_number=hand.sticks,
        tsumi_number=hand.honba,
        num_nuki_dora=hand.kita,
        options=OptionalRules(
            has_open_tanyao=rules.open_tanyao,
            has_aka_dora=rules.red_pin > 0,
            has_double_yakuman=rules.double_yakuman,
            kazoe_limit=_COUNTED_YAKUMAN[rules.counted_yakuman],
            kiriage=rules.kiriage,
            renhou_as_yakuman=rules.renhou == "yakuman",
            limit_to_sextuple_yakuman=False,
            is_three_player=rules.players == 3,
        ),
    )
