"""Pictures for the table top and for things that are no tiles."""

import colorsys
import string
from random import Random

import cv2
import numpy as np

from mjmodels.arrays import Floats, Pixels
from mjmodels.scenes.faces import FACE_SIZE

TABLE_PIXELS = 960
# The side of the table's picture in tile widths. It repeats beyond that.
TABLE_SPAN = 52
TABLE_ORIGIN = (-18, -16)
SURFACES = {"felt": 42, "wood": 18, "pale": 18, "checked": 11, "printed": 11}


def prop_print(rng: Random, name: str) -> Pixels:
    width, height = FACE_SIZE
    picture = np.full((height, width, 3), 255, np.uint8)
    ink = rng.choice([(20, 20, 20), (190, 30, 30), (30, 40, 140)])
    if name == "stick":
        for step in rng.choice([[0], [-2, -1, 0, 1, 2], [-1, 1]]):
            cv2.ellipse(picture, (48, 64 + step * 12), (22, 3), 0, 0, 360, ink, -1)
    elif name == "die":
        pips = rng.choice(
            [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]
        )
        for pip in pips:
            centre = (22 + pip % 3 * 26, 30 + pip // 3 * 34)
            cv2.ellipse(picture, centre, (10, 13), 0, 0, 360, ink, -1)
    elif name.startswith("letter"):
        cv2.putText(picture, rng.choice(string.ascii_uppercase), (20, 70), 0, 1.6, ink, 4)
    elif name == "sign":
        _strokes(rng, picture, (25, 20), (46, 88), ink, 5)
    elif name == "receipt":
        picture = np.full((height * 4, width * 3, 3), 255, np.uint8)
        _lines_of_print(rng, picture, ink)
    elif name == "text":
        for y in range(16, height, rng.randint(12, 30)):
            words = "".join(rng.choices(string.ascii_letters + "  0123", k=rng.randint(3, 12)))
            cv2.putText(picture, words, (6, y), 0, 0.4, ink, 1, cv2.LINE_AA)
    elif name == "panel":
        _scribble(rng, picture, 14)
    return picture


def _strokes(
    rng: Random,
    picture: Pixels,
    corner: tuple[int, int],
    size: tuple[int, int],
    ink: tuple[int, int, int],
    weight: int,
) -> None:
    """Something like a Chinese character."""
    for _ in range(rng.randint(3, 8)):
        start = np.array([rng.random(), rng.random()])
        way = np.array(rng.choice([(1, 0), (1, 0), (0, 1), (0, 1), (0.5, 0.6), (-0.5, 0.6)]))
        ends = np.clip([start - way * rng.random(), start + way * rng.random()], 0, 1)
        first, last = (ends * size + corner).astype(int).tolist()
        cv2.line(picture, first, last, ink, weight, cv2.LINE_AA)


def _lines_of_print(rng: Random, picture: Pixels, ink: tuple[int, int, int]) -> None:
    height, width = picture.shape[:2]
    size, characters = rng.randint(9, 34), rng.random() < 0.4
    for y in range(size * 2, height - size, round(size * rng.uniform(1.3, 2))):
        left = rng.choice([12, 12, rng.randrange(width // 2)])
        if rng.random() < 0.12:
            for x in range(left, width - 12, 4):
                cv2.line(picture, (x, y - size), (x, y), ink, rng.randint(1, 3))
        elif characters:
            for x in range(left, rng.randint(left, width - size), size + 3):
                _strokes(rng, picture, (x, y - size), (size, size), ink, 1 + size // 18)
        else:
            words = "".join(rng.choices(string.ascii_letters + string.digits * 4 + " " * 25, k=40))
            font = rng.randrange(5)
            cv2.putText(
                picture, words, (left, y), font, size / 28, ink, 1 + size // 18, cv2.LINE_AA
            )


def _scribble(rng: Random, picture: Pixels, count: int) -> None:
    height, width = picture.shape[:2]
    for _ in range(count):
        colour = [rng.randrange(256)] * 3 if rng.random() < 0.5 else rng.choices(range(256), k=3)
        x, y, size = rng.randrange(width), rng.randrange(height), rng.randint(3, 45)
        stroke = rng.choice([-1, 1, 2, 4])
        shape = rng.randrange(3)
        if shape == 0:
            cv2.circle(picture, (x, y), size // 2, colour, stroke, cv2.LINE_AA)
        elif shape == 1:
            cv2.rectangle(picture, (x, y), (x + size * 2, y + rng.randint(2, 20)), colour, stroke)
        else:
            words = "".join(rng.choices(string.ascii_letters + string.digits, k=4))
            cv2.putText(picture, words, (x, y), rng.randrange(8), size / 40, colour, 2, cv2.LINE_AA)


def table_top(rng: Random, mat: Floats | None = None) -> Pixels:
    """With a floor around it, if `mat` gives its lowest and highest corner."""
    if mat is None:
        return _surface(rng, SURFACES)
    picture, floor = _surface(rng, SURFACES | {"felt": 250}), _surface(rng, SURFACES | {"felt": 5})
    _scribble(rng, floor, rng.randint(0, 150))
    places = np.arange(TABLE_PIXELS)[:, None] * TABLE_SPAN / TABLE_PIXELS + TABLE_ORIGIN
    across, down = ((places - mat[0]) % TABLE_SPAN > mat[1] - mat[0]).T
    picture[down], picture[:, across] = floor[down], floor[:, across]
    return picture


def _surface(rng: Random, kinds: dict[str, int]) -> Pixels:
    noise = np.random.default_rng(rng.getrandbits(32))

    def clouds(across: int, down: int) -> Floats:
        coarse = noise.standard_normal((down, across), np.float32)
        return cv2.resize(coarse, (TABLE_PIXELS, TABLE_PIXELS), interpolation=cv2.INTER_CUBIC)

    kind = rng.choices(list(kinds), list(kinds.values()))[0]
    hue, saturation, value = rng.random(), rng.uniform(0, 0.8), rng.uniform(0.1, 0.9)
    shade = 1 + clouds(6, 6) * 0.04 + clouds(480, 480) * rng.choice([0.01, 0.04, 0.12])
    if kind == "felt":
        hue, saturation = rng.uniform(0.28, 0.62), rng.uniform(0.45, 0.95)
        value = rng.uniform(0.15, 0.7)
    elif kind == "wood":
        hue, saturation = rng.uniform(0.04, 0.11), rng.uniform(0.2, 0.7)
        shade += clouds(rng.randint(3, 12), 200) * rng.uniform(0.03, 0.15)
    elif kind == "pale":
        saturation, value = rng.uniform(0, 0.15), rng.uniform(0.7, 0.95)
        shade = 1 + (shade - 1) * 0.4
    elif kind == "checked":
        bands = np.arange(TABLE_PIXELS) // rng.randint(5, 60) % 2
        across = np.arange(TABLE_PIXELS)[:, None] // rng.randint(5, 60) % 2 * rng.randrange(2)
        shade += (bands + across).astype(np.float32) * rng.uniform(0.1, 0.5)
    colour = colorsys.hsv_to_rgb(hue, saturation, value)
    picture = cv2.merge([cv2.convertScaleAbs(shade, alpha=255 * part) for part in colour])
    if kind == "printed":
        _scribble(rng, picture, rng.randint(20, 200))
    elif rng.random() < 0.5:
        # The hatches of an automatic table, or the grid of a cutting mat.
        ink = [part * 255 * rng.choice([0.25, 0.4, 1.6]) for part in colour]
        for _ in range(rng.randint(2, 14)):
            x, y = rng.randrange(TABLE_PIXELS), rng.randrange(TABLE_PIXELS)
            size = rng.sample([rng.randint(30, 60), rng.randint(100, 500)], 2)
            cv2.rectangle(picture, (x, y), (x + size[0], y + size[1]), ink, rng.randint(1, 2))
    return np.asarray(picture)
