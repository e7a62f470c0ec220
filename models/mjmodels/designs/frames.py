"""The white dragon's frame."""

from random import Random

from mjmodels.arrays import Pixels
from mjmodels.designs.colours import Palette
from mjmodels.designs.fonts import Font
from mjmodels.designs.glyphs import Carving, font_glyph
from mjmodels.designs.pen import CLEAR, Box, Pen, paint

CORNERS = ("square", "square", "cut", "round", "notched", "hollow")


def outline(x: float, y: float, corner: str, size: float) -> list[complex]:
    """A rectangle of these half sides about the origin, with shaped corners."""
    bends = {
        "square": [0j],
        "cut": [1j, 1],
        "round": [1j, 0.08 + 0.6j, 0.3 + 0.3j, 0.6 + 0.08j, 1],
        "notched": [1j, 1 + 1j, 1],
        "hollow": [1j, 0.5 + 0.87j, 0.87 + 0.5j, 1],
    }
    quarter = [complex(x, y) - size * bend for bend in bends[corner]]
    half = quarter + [-point.conjugate() for point in reversed(quarter)]
    return half + [-point for point in half]


def draw_frame(rng: Random, canvas: Pixels, palette: Palette, box: Box, font: Font) -> None:
    pen = Pen(canvas, box.centre, 1, 1j)
    ink = rng.choice(palette.inks("bbbbkkkg"))
    x, y = box.width / 2 * rng.uniform(0.72, 0.98), box.height / 2 * rng.uniform(0.78, 0.98)
    band, width, size = rng.uniform(11, 24), rng.uniform(4, 9), rng.uniform(8, 18)
    style = rng.choices(["single", "double", "patterned", "solid"], [1.5, 4, 2.5, 2])[0]
    outer = outline(x, y, rng.choice(["square", "square", *CORNERS]), size)
    inner = outline(x - band, y - band, rng.choice(CORNERS), size)
    if style == "solid":
        pen.polygon(outer, ink)
        pen.polygon(inner, CLEAR)
    else:
        pen.polygon(outer, ink, width * (1.4 if style == "single" else 1))
    if style in ("double", "patterned"):
        pen.polygon(inner, ink, width * rng.uniform(0.6, 1))
    corners = outline(x - band / 2, y - band / 2, "square", 0)
    if style == "double" and rng.random() < 0.4:
        for corner in corners:
            inwards = complex(corner.real / abs(corner.real), corner.imag / abs(corner.imag))
            pen.line([corner + inwards * band / 2, corner - inwards * band * 0.7], ink, width)
    if style == "patterned" or (style == "solid" and rng.random() < 0.7):
        mark = CLEAR if style == "solid" else ink
        pitch, slant, zigzag = rng.uniform(14, 30), rng.choice([0, 0.7, 1]), rng.choice([1, -1])
        beads = rng.random() < 0.3
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            count, way = round(abs(end - start) / pitch), (end - start) / abs(end - start)
            for i in range(count):
                middle = start + (end - start) * i / count
                reach = way * (1j + slant * zigzag**i) * band * (0.25 if mark == CLEAR else 0.45)
                if beads:
                    pen.disc(middle, band * 0.22, mark)
                else:
                    pen.line([middle - reach, middle + reach], mark, 4.5)
    if rng.random() < 0.2:
        glyph = font_glyph(font, rng.choice("BP"))
        height = (x - band) * rng.uniform(0.8, 1.6)
        mask = Carving().mask(rng, glyph, height * glyph.width / glyph.height, height, height / 7)
        paint(canvas, mask, box.centre, rng.choice([ink, ink, palette.red]))
