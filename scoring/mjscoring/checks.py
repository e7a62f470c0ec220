"""What makes a hand impossible. Each check raises `HandError`."""

import functools

from mjscoring.errors import HandError
from mjscoring.hand import FLAGS, Hand
from mjscoring.rules import Rules
from mjscoring.tally import Tally
from mjscoring.tiles import (
    EAST,
    KIND_NAMES,
    KINDS,
    ORPHANS,
    REMOVED_WITH_THREE,
    TILES_OF_KIND,
    count_kinds,
    format_tiles,
)

MAX_INDICATORS = 5
POSSIBLE_COUNTS = frozenset(range(5))
FIRST_TURN = frozenset(("tenhou", "chiihou", "renhou"))
TSUMO_ONLY = frozenset(("rinshan", "haitei", "tenhou", "chiihou"))
RON_ONLY = frozenset(("chankan", "houtei", "renhou"))
EXCLUSIVE = (
    ("riichi", "double-riichi"),
    # One's own kan or north ends ippatsu.
    ("ippatsu", "rinshan"),
    # A replacement tile is not the wall's last, and no kan is made once the wall is empty.
    ("rinshan", "haitei"),
    ("chankan", "houtei"),
    # The wall cannot run out by the second turn.
    ("double-riichi", "ippatsu", "haitei"),
    ("double-riichi", "ippatsu", "houtei"),
)


def check_count(hand: Hand, size: int) -> None:
    """`size` is 14 for a win and 13 for a wait; a meld stands for three."""
    if len(hand.melds) > 4:
        raise HandError("too-many-melds", count=len(hand.melds), allowed=4)
    count, allowed = len(hand.hand), size - 3 * len(hand.melds)
    if count != allowed:
        detail = "too-few-tiles" if count < allowed else "too-many-tiles"
        raise HandError(detail, count=count, allowed=allowed)


def check_tiles(hand: Hand, counted: Tally, rules: Rules) -> None:
    """The melds are sets, and one box of tiles holds all that is seen."""
    for meld in hand.melds:
        if not _is_set(meld.kind, meld.tiles):
            raise HandError("not-a-set", format_tiles(meld.tiles))
        if meld.kind == "chi" and rules.players == 3:
            raise HandError("chi-with-three-players", format_tiles(meld.tiles))
    counts = counted.seen
    if rules.players == 3:
        for kind in REMOVED_WITH_THREE:
            if counts[kind]:
                raise HandError("removed-tile", KIND_NAMES[kind])
    if not POSSIBLE_COUNTS.issuperset(counts):
        most = max(counts)
        raise HandError("fifth-copy", KIND_NAMES[counts.index(most)], count=most, allowed=4)
    for five, reds in ((4, rules.red_man), (13, rules.red_pin), (22, rules.red_sou)):
        # Where a suit has no red five, a red tile is a plain one.
        if reds and (counts[five] > reds or counts[five] > 4 - reds):
            red, plain = TILES_OF_KIND[five]
            if (count := (counted.tiles + hand.dora + hand.ura).count(red)) > reds:
                raise HandError("too-many-red", red, count=count, allowed=reds)
            # An indicator's colour changes nothing, so a red one may be given as plain.
            if counts[five] > 4 - reds and (count := counted.tiles.count(plain)) > 4 - reds:
                raise HandError("too-many-plain", plain, count=count, allowed=4 - reds)


@functools.lru_cache(maxsize=1 << 10)
def _is_set(name: str, tiles: tuple[str, ...]) -> bool:
    kinds = sorted(KINDS[tile] for tile in tiles)
    if len(kinds) < 3:
        return False
    low = kinds[0]
    if name == "chi":
        return low < EAST and low % 9 < 7 and kinds == [low, low + 1, low + 2]
    if name == "pon":
        return kinds == [low] * 3
    return name in ("kan", "ankan") and kinds == [low] * 4


def winning_kind(hand: Hand, rules: Rules) -> int:
    """A plain five may name a red one. A red one that the hand lacks would be a lost han."""
    if hand.win is None:
        raise HandError("win-missing")
    kind = KINDS[hand.win]
    if hand.win not in hand.hand:
        red = hand.win[0] == "0" and rules.red_fives(hand.win[1]) > 0
        if red or all(KINDS[tile] != kind for tile in hand.hand):
            raise HandError("win-not-in-hand", hand.win)
    return kind


def check_table(hand: Hand, rules: Rules) -> None:
    """The conditions that do not depend on how the hand is won."""
    if rules.players == 4 and hand.kita:
        raise HandError("kita-with-four-players")
    if rules.players == 3 and hand.seat == "N":
        raise HandError("north-seat")
    if len(hand.dora) > MAX_INDICATORS or len(hand.ura) > MAX_INDICATORS:
        indicators = max(len(hand.dora), len(hand.ura))
        raise HandError("too-many-indicators", count=indicators, allowed=MAX_INDICATORS)


def check_flags(hand: Hand) -> None:
    flags = tuple(sorted(hand.flags, key=FLAGS.index))
    for flag in flags:
        if detail := _unmet_need(flag, hand):
            raise HandError(detail, flags=(flag,))
    for together in EXCLUSIVE if len(flags) > 1 else ():
        if hand.flags.issuperset(together):
            raise HandError("exclusive", flags=together)
    if not FIRST_TURN.isdisjoint(flags):
        if len(flags) > 1:
            raise HandError("exclusive", flags=flags)
        if len(hand.dora) > 1:
            raise HandError("too-many-indicators", flags=flags, count=len(hand.dora), allowed=1)
    # A kan or north before the riichi would undo the double, and one after it the ippatsu.
    if hand.flags >= {"double-riichi", "ippatsu"}:
        if hand.melds or hand.kita:
            raise HandError("needs-no-calls", flags=("double-riichi", "ippatsu"))
        # So would the pon under a robbed kan; only the thirteen orphans can rob a closed one.
        if "chankan" in flags and {KINDS[tile] for tile in hand.hand} != ORPHANS:
            raise HandError("exclusive", flags=flags)
    if "chankan" in flags and hand.win and count_kinds(hand.seen)[KINDS[hand.win]] > 1:
        raise HandError("robbed-tile-seen", KIND_NAMES[KINDS[hand.win]], flags=("chankan",))


def _unmet_need(flag: str, hand: Hand) -> str | None:
    if flag in ("riichi", "double-riichi") and not hand.closed:
        return "needs-closed"
    if flag in ("ippatsu", "open-riichi") and not hand.riichi:
        return "needs-riichi"
    if flag in TSUMO_ONLY and not hand.tsumo:
        return "needs-tsumo"
    if flag in RON_ONLY and hand.tsumo:
        return "needs-ron"
    if flag == "rinshan" and not hand.kita and all(len(meld.tiles) < 4 for meld in hand.melds):
        return "needs-kan"
    if flag == "tenhou" and hand.seat != "E":
        return "needs-dealer"
    if flag in ("chiihou", "renhou") and hand.seat == "E":
        return "needs-non-dealer"
    if flag in FIRST_TURN and (hand.melds or hand.kita):
        return "needs-no-calls"
    return None
