"""The character suit, the winds, and the green and red dragons."""

from random import Random

from mjmodels.arrays import Pixels
from mjmodels.designs.colours import Palette
from mjmodels.designs.fonts import Font, fonts
from mjmodels.designs.glyphs import Carving, Glyph, font_glyph, glyph_of
from mjmodels.designs.pen import Box, Ink, jitter, paint
from mjmodels.designs.strokes import FORMS, random_handwriting

# Nearly all real sets are carved in brush or Kai shapes.
STYLE_WEIGHTS = {"kai": 5, "brush": 4, "running": 2, "ming": 1, "gothic": 0.5}
# The forms of each character that has several, and how often each is chosen.
VARIANTS = (
    {"伍": 7, "五": 3},
    {"萬": 10, "万": 1},
    {"東": 15, "东": 1},
    {"發": 14, "発": 3, "发": 1},
)
HANDWRITTEN_SHARE = 0.35
# The tallest that flat numerals get, as a share of their width.
FLATNESS = {"一": 0.24, "二": 0.6, "四": 0.75}


def random_font(rng: Random, held_out: bool) -> Font:
    choices = fonts(latin=False, held_out=held_out)
    return rng.choices(choices, [STYLE_WEIGHTS[font.style] for font in choices])[0]


class Characters:
    def __init__(self, rng: Random, palette: Palette, box: Box, held_out: bool) -> None:
        self.palette, self.box = palette, box
        self.font = random_font(rng, held_out)
        handwritten = not held_out and rng.random() < HANDWRITTEN_SHARE
        self.handwriting = random_handwriting(rng) if handwritten else None
        self.family = self.handwriting.script if self.handwriting else self.font.family
        five, self.myriad, east, self.fortune = (
            rng.choices(list(forms), [n * (c not in self.font.lacks) for c, n in forms.items()])[0]
            for forms in VARIANTS
        )
        self.numerals, self.winds = f"一二三四{five}六七八九", f"{east}南西北"
        level = self.family == "clerical" or rng.random() < 0.3
        rise = rng.uniform(-0.05, 0.02) if level else rng.uniform(0, 0.17)
        self.carving = Carving(rng.gauss(0.01, 0.035), rise, rng.uniform(0.005, 0.035))
        self.stroke = rng.triangular(6.5, 15.5, 11.5)
        # The numeral and 萬 share the height, with a gap or none between them.
        self.height = rng.uniform(0.88, 1.02)
        self.numeral_size = rng.uniform(0.6, 0.95), rng.uniform(0.33, 0.46)
        myriad_height = 1 - self.numeral_size[1] - rng.triangular(-0.02, 0.13, 0.03)
        self.myriad_size = rng.uniform(0.7, 1.02), myriad_height
        self.honour_size = rng.uniform(0.82, 1.04), rng.uniform(0.62, 0.92)
        self.numeral_ink, self.wind_ink = palette.inks(rng.choice(["kk"] * 5 + ["bb", "bb", "bk"]))
        self.myriad_ink = palette.red if rng.random() < 0.95 else palette.green
        self.fortune_ink = palette.green if rng.random() < 0.85 else palette.black
        self.myriad_seed = rng.getrandbits(32)
        self.myriad_mask: Pixels | None = None

    def draw_number(self, rng: Random, canvas: Pixels, number: int, red: bool) -> None:
        box, (across, down) = self.box, self.numeral_size
        if self.myriad_mask is None:
            width, height = self.myriad_size
            size = width * box.width, height * box.height * self.height
            self.myriad_mask = self._mask(Random(self.myriad_seed), self.myriad, *size, 0.72)
        low = box.at(0, self.height * (1 - self.myriad_size[1]))
        paint(canvas, self.myriad_mask, low, self.palette.five if red else self.myriad_ink)
        numeral = self.numerals[number - 1]
        width = across * box.width * rng.uniform(0.92, 1.08)
        height = min(down * box.height * self.height, FLATNESS.get(numeral, 1) * width)
        mask = self._mask(rng, numeral, width, height, 1 if number != 5 else 0.88)
        high = box.at(0, self.height * (down - 1)) + jitter(rng, 3)
        paint(canvas, mask, high, self.palette.five if red else self.numeral_ink)

    def draw_honour(self, rng: Random, canvas: Pixels, number: int) -> None:
        width = self.honour_size[0] * self.box.width * rng.uniform(0.95, 1.03)
        height = self.honour_size[1] * self.box.height * rng.uniform(0.95, 1.05)
        ink: Ink
        if number == 7:
            character, ink, weight = "中", self.palette.red, 1.3
            width *= rng.uniform(0.68, 1)
            height = rng.uniform(height, self.box.height)
        elif number == 6:
            character, ink, weight = self.fortune, self.fortune_ink, 0.85
        else:
            character, ink, weight = self.winds[number - 1], self.wind_ink, 1.05
            height *= rng.uniform(0.72, 1) if character in "西北" else 1
        mask = self._mask(rng, character, width, height, weight)
        paint(canvas, mask, self.box.centre + jitter(rng, 3), ink)

    def _mask(self, rng: Random, text: str, width: float, height: float, weight: float) -> Pixels:
        glyph = self._glyph(rng, text)
        if text == "一":
            height = width * glyph.height / glyph.width
        stroke = self.stroke * weight * self.box.width / 155
        return self.carving.mask(rng, glyph, width, height, stroke)

    def _glyph(self, rng: Random, text: str) -> Glyph:
        if self.handwriting and text in FORMS:
            return glyph_of(self.handwriting.mask(rng, text))
        return font_glyph(self.font, text)
