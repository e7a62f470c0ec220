"""The characters as brush strokes, for shapes that carvers use and no font has."""

from dataclasses import dataclass
from random import Random

import numpy as np

from mjmodels.arrays import Pixels
from mjmodels.designs.fonts import EM
from mjmodels.designs.pen import MAIN, Pen, Profile, jitter

# Each stroke is its type and its points, on a square of 100. The types are h (horizontal),
# v (vertical), s (sweep that thins), p (press that swells), d (dot), k (hook) and n (needle).
TEN_THOUSAND = (
    "v 26,28 28,41 31,54; h 27,29 74,26; v 74,26 72,40 69,53; h 30,41 70,39; h 31,53 69,51;"
    "v 50,28 49,82; v 13,63 15,80 18,97; h 5,67 50,64 89,62; k 89,62 88,82 82,97 68,92;"
    "s 28,85 48,82 68,77; d 64,71 70,78 74,86;"
)
FORTUNE = (
    "h 18,11 45,7; s 45,7 30,30 2,50; d 17,20 28,30; p 50,8 70,29 99,43; s 70,3 59,15;"
    "s 84,13 70,26; h 22,45 42,42; v 42,42 39,57; h 22,59 40,57; v 23,58 19,73; h 19,73 42,70;"
    "k 42,70 40,86 34,98 22,92;"
)
EIGHT = "s 36,32 27,62 3,88; p 52,12 64,50 80,74 99,86"
FORMS = {
    "一": ["h 3,54 50,48 97,50"],
    "二": [f"h {x},36 50,34 {99 - x},30; h 3,76 50,70 97,72" for x in (30, 25, 16, 6)],
    "三": [
        f"h {x},22 50,20 {100 - x},16; h {x + 4},52 50,50 {96 - x},47; h 3,84 50,79 97,81"
        for x in (28, 24, 16, 6)
    ],
    "四": [
        "v 8,25 13,55 20,85; h 10,27 50,22 90,20; v 90,20 87,55 78,86; h 19,78 80,75;" + inside
        for inside in (
            "s 40,27 38,50 25,66; k 60,25 59,50 63,58 78,58",
            "v 38,26 40,72;v 63,24 59,72",
        )
    ],
    "五": ["h 22,14 78,9; v 47,13 33,87; h 18,49 70,43; v 70,43 64,86; h 3,90 50,86 97,88"],
    "伍": [
        "s 30,4 20,32 2,58; v 19,36 19,96; h 42,20 86,14; v 62,18 50,83; h 38,51 80,45;"
        "v 80,45 75,82; h 30,86 64,83 99,85"
    ],
    "六": ["d 42,4 50,12 56,24; h 3,42 50,36 97,37; s 38,56 27,76 8,93; d 62,56 76,72 87,92"],
    "七": ["h 3,58 50,45 95,33; v 40,5 39,45 41,78 54,90 72,90 86,86"],
    "八": [EIGHT, EIGHT + "; h 34,16 53,12"],
    "九": ["s 42,4 39,42 27,72 4,94; h 8,41 66,29; v 66,29 60,60 62,84 78,91 95,87; s 95,88 95,64"],
    "萬": [
        TEN_THOUSAND + "h 10,14 50,12 90,11; v 33,1 37,22; s 68,0 65,12 61,23",
        TEN_THOUSAND + "d 30,-6 41,10; s 72,-8 65,3 56,12; h 2,17 50,13 98,14",
        TEN_THOUSAND + "h 14,14 44,11; v 30,1 36,22; h 56,11 88,10; s 72,-2 68,11 61,23",
    ],
    "万": ["h 4,16 50,12 96,12; s 45,15 36,55 6,92; h 42,42 79,39; k 79,39 76,70 66,94 48,86"],
    "東": [
        "h 24,18 76,14; v 23,33 29,63; h 24,34 77,30; v 77,30 71,62; h 29,47 72,45; h 29,61 71,59;"
        "k 50,0 50,45 50,82 48,99 38,93; s 47,62 30,79 3,91; p 53,62 72,78 99,88"
    ],
    "南": [
        "h 26,18 76,14; v 52,0 45,36; v 12,39 16,92; h 8,41 50,36 88,34; k 88,34 88,70 82,97 67,90;"
        "d 35,44 42,56; s 66,41 55,57; h 30,60 71,57; h 27,74 74,71; n 50,59 50,96"
    ],
    "西": [
        "h 20,14 50,11 80,9; v 9,40 13,66 21,90; h 11,41 50,37 90,35; v 90,35 87,65 78,92;"
        "h 20,84 80,81;" + inside
        for inside in (
            "s 39,13 39,48 26,70; k 60,11 59,50 63,63 79,63",
            "v 38,14 41,80;v 62,12 58,80",
        )
    ],
    "北": [
        "v 36,12 36,84; h 8,43 35,40; s 3,84 22,76 42,64; s 90,28 78,40 61,49;"
        "v 60,3 59,50 62,82 77,89 97,85",
        "v 38,14 37,55 33,90; d 10,40 30,48; s 2,84 20,74 40,60; s 88,30 76,43 60,51;"
        "k 59,2 57,45 60,80 78,87 96,82 96,66",
    ],
    "中": [
        "v 8,28 13,44 20,60; h 9,29 50,26 92,23; v 92,23 87,40 79,56; h 19,57 83,53; n 50,0 50,100",
        "v 6,30 12,43 22,54; h 7,31 50,25 93,26; s 93,26 88,40 72,53; h 20,51 78,49; n 49,0 51,106",
    ],
    "發": [
        FORTUNE + "s 57,41 56,53 48,63; h 57,42 73,40; k 73,40 72,54 77,59 88,58; h 53,69 79,66;"
        "s 79,66 67,86 46,97; p 54,74 70,88 94,98",
        FORTUNE + "s 60,37 56,48 49,56; h 57,50 83,47; h 48,68 92,65; s 68,50 65,78 47,97;"
        "d 70,74 81,85 90,97",
    ],
}
BRUSH: dict[str, Profile] = {
    "h": (0.8, 0.85, 0.65, 0.8, 1.05),
    "v": (1.2, 1.05, 0.9, 0.95, 0.9),
    "s": (1.25, 1.05, 0.8, 0.15),
    "p": (0.4, 0.7, 1.1, 1.6, 0.2),
    "d": (0.3, 1.05, 1.35),
    "k": (1.15, 0.95, 1, 1.1, 0.2),
    "n": (1.5, 1.2, 1.15, 1, 0.15),
}
SCRIPTS: dict[str, dict[str, Profile]] = {
    "brush": BRUSH,
    "clerical": BRUSH | {"h": (1.2, 0.85, 0.85, 1.35, 0.5), "s": (0.7, 0.85, 1.1, 1.15)},
    # A knife enters and leaves the bone at a point.
    "knife": dict.fromkeys(BRUSH, (0.35, 1, 1.15, 0.9, 0.25)),
    "router": dict.fromkeys(BRUSH, (0.9, 0.9)),
}


@dataclass(frozen=True)
class Handwriting:
    script: str
    # How far a stroke strays from the model, out of 100.
    looseness: float

    def mask(self, rng: Random, character: str) -> Pixels:
        """The character in white on black."""
        strokes = [stroke.split() for stroke in rng.choice(FORMS[character]).split(";")]
        unit = EM / 100
        pen = Pen(np.zeros((EM + 48, EM + 48), np.uint8), 24 + 24j, unit, unit * 1j)
        crowding = (4 / max(len(strokes), 4)) ** 0.45
        for kind, *pairs in strokes:
            points = [complex(*map(int, pair.split(","))) for pair in pairs]
            shift = jitter(rng, self.looseness * crowding)
            points = [point + shift + jitter(rng, self.looseness * crowding) for point in points]
            width = 10 * crowding * rng.uniform(0.8, 1.2)
            pen.stroke(points, MAIN, width, SCRIPTS[self.script][kind])
        return pen.image


def random_handwriting(rng: Random) -> Handwriting:
    return Handwriting(rng.choices(list(SCRIPTS), [6, 1.5, 2, 1])[0], rng.uniform(1, 3.2))
