"""Input that is malformed, and well-formed hands that cannot be scored."""

from mjscoring.definitions import REFUSALS, YAKU


class InputError(ValueError):
    """Malformed tiles, rules, records or outcomes. The message names the cause."""


class NoSuchTileError(InputError):
    """Sound notation for a tile that no set has, such as `8z`."""


class HandError(ValueError):
    """Why a hand cannot be scored: a `code`, a finer `detail`, and what is at fault."""

    def __init__(
        self,
        detail: str,
        tiles: str = "",
        flags: tuple[str, ...] = (),
        count: int = 0,
        allowed: int = 0,
    ) -> None:
        super().__init__(detail, tiles, flags, count, allowed)
        self.code: str = REFUSALS[detail]["code"]
        self.detail = detail
        self.tiles = tiles
        self.flags = flags
        self.count = count
        self.allowed = allowed

    def __str__(self) -> str:
        sentence: str = REFUSALS[self.detail]["en"]
        flags = " + ".join(YAKU[flag]["en"] for flag in self.flags)
        return sentence.format(
            tiles=self.tiles, flags=flags, count=self.count, allowed=self.allowed
        )
