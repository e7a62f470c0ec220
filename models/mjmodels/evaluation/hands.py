"""Whole hands, as photographed and under stress."""

from collections.abc import Callable, Iterable
from random import Random

from PIL import Image

from mjmodels.evaluation.labels import Label, Reader, Reading, Tiles, failed_stage
from mjmodels.evaluation.results import Result
from mjmodels.evaluation.spoil import SPOILERS
from mjmodels.evaluation.stress import CHANGES
from mjmodels.pictures import draw_reading, open_picture
from mjscoring.shapes import is_winning_shape
from mjscoring.tiles import count_kinds, format_tiles, sort_tiles


def measure_hands(reader: Reader, labels: Iterable[Label], advance: Callable[[], None]) -> Result:
    result = Result("hands")
    for label in labels:
        picture = open_picture(label.path)
        reading = reader.photo(picture)
        right = judge_hand(result, label.path.name, label, picture, reading)
        slips = []
        if label.winning:
            what = "winning tile right" if label.win else "no winning tile where none is marked"
            result.count(what, reading["win"] == label.win)
            slips += [f"win {reading['win']}, not {label.win}"] * (reading["win"] != label.win)
        else:
            result.count("read as a win, but is none", _wins(Tiles.of(reading)))
        if label.dora is not None:
            same = label.has_indicators_of(reading)
            result.count("indicators right" if label.dora else "no indicator where none is", same)
            slips += [f"dora '{reading['dora']}', not '{format_tiles(label.dora)}'"] * (not same)
        if right and slips:
            result.fail(label.path.name, "layout", "; ".join(slips), draw_reading(picture, reading))
        advance()
    return result


def measure_stress(reader: Reader, labels: Iterable[Label], advance: Callable[[], None]) -> Result:
    result = Result("stress")
    for label in labels:
        original = open_picture(label.path)
        for name, change in CHANGES.items():
            picture, moved = change(original, label)
            reading = reader.photo(picture)
            judge_hand(result, f"{label.path.name}, {name}", moved, picture, reading)
            result.count(f"exact: {name}", Tiles.of(reading).all == label.tiles.all)
        advance()
    return result


def measure_spoiled(reader: Reader, labels: Iterable[Label], advance: Callable[[], None]) -> Result:
    """A reader may be unsure of a spoiled photo, so only what is sure and wrong is a failure."""
    result = Result("spoil")
    for label in labels:
        original, rng = open_picture(label.path), Random(label.path.name)
        for name, (spoil, count) in SPOILERS.items():
            for number in range(1, count + 1):
                picture = spoil(original, label, rng)
                reading = reader.photo(picture)
                read = Tiles.of(reading)
                result.count("exact with melds right", read == label.tiles)
                result.judge(reading, read == label.tiles)
                wrong = reading["sure"] and read != label.tiles
                result.count(f"sure and wrong: {name}", wrong)
                if wrong:
                    detail = f"SURE of {spell(read)}, not {spell(label.tiles)}"
                    drawn = draw_reading(picture, reading)
                    result.fail(f"{label.path.name}, {name} {number}", "doubt", detail, drawn)
        advance()
    return result


def judge_hand(
    result: Result, name: str, label: Label, picture: Image.Image, reading: Reading
) -> bool:
    read = Tiles.of(reading)
    right = read == label.tiles
    result.count("exact", read.all == label.tiles.all)
    result.count("exact with melds right", right)
    result.judge(reading, right)
    if not right:
        detail = (
            f"{'SURE of' if reading['sure'] else 'read'} {spell(read)}, not {spell(label.tiles)}"
        )
        result.fail(name, failed_stage(label, reading), detail, draw_reading(picture, reading))
    return right


def _wins(tiles: Tiles) -> bool:
    return tiles.count == 14 and is_winning_shape(count_kinds(tiles.concealed))


def spell(tiles: Tiles) -> str:
    melds = (f"{kind} {format_tiles(sort_tiles(shown))}" for kind, shown in tiles.melds)
    return " + ".join([format_tiles(sort_tiles(tiles.concealed)) or "nothing", *melds])
