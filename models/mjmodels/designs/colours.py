"""The colours of a set: its body, its back and its inks."""

from dataclasses import dataclass
from random import Random

from mjmodels.designs.pen import Ink

Colour = tuple[float, float, float]
# How often each colour, given as hexadecimal RGB, is chosen.
Choices = dict[str, float]

WHITES: Choices = {"f7f7f4": 24, "eef1f2": 8, "f5f0e1": 24, "efe6cd": 14, "e6d9ba": 8, "e6d49c": 6}
TINTS: Choices = {
    **{"e3be6c": 3, "f2cdd6": 2, "cfe2f0": 1.5, "c6e2cb": 2},
    **{"a9d1b2": 1, "d9bf7a": 1.5, "c6c6c4": 2, "ddd2ec": 1},
}
DARK_BODIES: Choices = {
    **{"121213": 10, "222225": 6, "35363a": 2, "151d3c": 2},
    **{"12301f": 1, "2c1d16": 1, "261838": 0.5},
}
BACKS: Choices = {
    **{"e8b828": 5, "e68a24": 5, "2a62b8": 4, "58a8d8": 2, "1f8a55": 4, "62b887": 1, "18181a": 2},
    **{"b3262a": 1.5, "c9a263": 3, "9a6b38": 1, "e891b0": 1, "63408f": 0.5, "1b2a5c": 1},
}
BLACKS: Choices = {"111112": 5, "25252a": 2, "131a33": 2}
BLUES: Choices = {"16204f": 3, "1c2f8c": 3, "2450b4": 2, "33308a": 1, "1d5a80": 0.7}
GREENS: Choices = {"10301f": 2, "14502f": 3, "17743c": 3, "14695a": 1.5, "2f9445": 1}
REDS: Choices = {"c8201e": 4, "a81a20": 3, "7e1a1e": 2, "5e1c1c": 1, "dd3a22": 2, "c42445": 1}
# A red five is never as dull as the dullest ordinary red, nor as orange.
FIVE_REDS: Choices = {"e01f1f": 4, "cc1a28": 3, "ea3626": 2, "a8161e": 2, "8a1820": 1, "dc2848": 1}
PALE_WHITES: Choices = {"f4f4f0": 6, "e9e2c8": 1, "c8ccd0": 1, "dcc462": 2}
PALE_BLUES: Choices = {"f4f4f0": 3, "7cc0ee": 2, "4c96e6": 1, "dcc462": 0.5}
PALE_GREENS: Choices = {"4cc474": 3, "2fae7e": 2, "9ad862": 1, "f4f4f0": 1}
PALE_REDS: Choices = {"ee3a30": 4, "f58a2c": 3, "f27ea2": 1.5, "dcb84e": 1}
PALE_FIVE_REDS: Choices = {"f02c28": 3, "e2242e": 2, "fa4438": 1}


@dataclass(frozen=True)
class Palette:
    """Inks go by their usual colours: on a dark body `black` is white or gold.

    Only `red` and `five` are ever reddish.
    """

    body: Colour
    back: Colour
    black: Ink
    blue: Ink
    green: Ink
    red: Ink
    five: Ink

    def inks(self, letters: str) -> list[Ink]:
        """The inks for letters out of k (black), b, g and r."""
        named = {"k": self.black, "b": self.blue, "g": self.green, "r": self.red}
        return [named[letter] for letter in letters]


def random_palette(rng: Random, dark: bool) -> Palette:
    body = random_colour(rng, DARK_BODIES if dark else WHITES | TINTS, 0.012)
    plain_back = rng.random() < (0.55 if dark else 0.14)
    back = body if plain_back else random_colour(rng, BACKS, 0.05)
    light = BLACKS, BLUES, GREENS, REDS, FIVE_REDS
    pale = PALE_WHITES, PALE_BLUES, PALE_GREENS, PALE_REDS, PALE_FIVE_REDS
    black, blue, green, red, five = (random_ink(rng, inks) for inks in (pale if dark else light))
    # Many sets do without blue, and a few use a single ink.
    economy = rng.random()
    if economy < 0.25:
        blue = black
    if economy < 0.07:
        green = black
    if economy < (0.08 if dark else 0.015):
        red = black
    return Palette(body, back, black, blue, green, red, five)


def random_colour(rng: Random, choices: Choices, spread: float) -> Colour:
    code = rng.choices(list(choices), list(choices.values()))[0]
    gain = rng.uniform(0.94, 1.04) / 255
    r, g, b = (min(max(v * gain + rng.uniform(-spread, spread), 0), 1) for v in bytes.fromhex(code))
    return r, g, b


def random_ink(rng: Random, choices: Choices) -> Ink:
    r, g, b = (round(255 * value) for value in random_colour(rng, choices, 0.025))
    return r, g, b, 255
