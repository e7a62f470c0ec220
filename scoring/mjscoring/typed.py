"""Tiles as people type them. What could mean two things is refused, and the place is shown."""

from mjscoring.errors import InputError, NoSuchTileError
from mjscoring.tiles import KINDS, MAX_LENGTH, UNCLEAR_RED, five_marked_red

_SUITS = {suit: suit for suit in "mpsz"} | {"萬": "m", "万": "m", "筒": "p", "索": "s"}
_NUMERALS = dict(zip("一二三四五六七八九", "123456789", strict=True))
_RANKS = {digit: digit for digit in "0123456789"} | _NUMERALS
_WHOLE_TILES = {
    **{character: f"{rank}z" for rank, character in enumerate("東南西北白發中", 1)},
    **{"东": "1z", "発": "6z", "发": "6z"},
    # Japanese books write circles so.
    **{character: f"{rank}p" for rank, character in enumerate("①②③④⑤⑥⑦⑧⑨", 1)},
    # Unicode has the dragons in reverse, and bamboo before circles.
    **{chr(0x1F000 + offset): f"{rank}z" for offset, rank in enumerate("1234765")},
    **{chr(0x1F007 + offset): f"{offset % 9 + 1}{'msp'[offset // 9]}" for offset in range(27)},
}
# Commas, and the invisible marks that come along when text is copied.
_IGNORED = ",、・\ufe0e\ufe0f\u200b\u200c\u200d\ufeff"
# Not NFKC, which would turn ① into a 1 of whichever suit follows.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def half_width(text: str) -> str:
    return text.translate(_HALF_WIDTH)


def parse_typed(text: str) -> tuple[str, ...]:
    """Takes spaces, upper case, full width, `r5m`, `5mr`, 東, 三萬 and Unicode tiles."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"{len(text)} characters are more than any hand needs ({MAX_LENGTH})")
    characters = [character.lower() for character in half_width(text)]
    tiles: list[str] = []
    pending: list[int] = []

    def fault(at: int, problem: str, error: type[InputError] = InputError) -> InputError:
        shown = " ".join(f"{text[:at]}[{text[at]}]{text[at + 1 :]}".split())
        return error(f"at character {at + 1} of {shown}: {problem}")

    def require_no_pending() -> None:
        if pending:
            raise fault(pending[0], "these numbers have no suit; put m, p, s or z after them")

    # The same text with each rank as a digit and each suit as a letter. A red five becomes 0.
    plain = [_RANKS.get(each) or _SUITS.get(each) or each[0] for each in characters]
    unclear = []
    for at, character in enumerate(characters):
        if character == "r":
            if (five := five_marked_red("".join(plain), at)) is None:
                unclear.append(at)
            else:
                plain[five] = "0"

    for at, character in enumerate(characters):
        if at in unclear:
            raise fault(at, UNCLEAR_RED)
        if character in _RANKS:
            if pending and (characters[pending[0]] in _NUMERALS) != (character in _NUMERALS):
                require_no_pending()
            pending.append(at)
        elif character in _SUITS:
            if not pending:
                raise fault(
                    at, "this suit has no number before it; honours are 1z-7z or 東南西北白發中"
                )
            for place in pending:
                tile = plain[place] + plain[at]
                if tile not in KINDS:
                    raise fault(place, f"there is no {tile}; honours are 1z-7z", NoSuchTileError)
                tiles.append(tile)
            pending.clear()
        elif character in _WHOLE_TILES:
            require_no_pending()
            tiles.append(_WHOLE_TILES[character])
        elif not (character.isspace() or character == "r" or character in _IGNORED):
            raise fault(
                at, "this is no tile; write tiles as in 123m 055p 789s 11z or 東南西北白發中"
            )
    require_no_pending()
    return tuple(tiles)
