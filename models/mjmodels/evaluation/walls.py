"""Dead walls, read as the app's indicator scan reads them."""

from collections.abc import Callable, Iterable

from mjmodels.evaluation.labels import Label, Reader
from mjmodels.evaluation.results import Result
from mjmodels.pictures import draw_reading, open_picture
from mjscoring.tiles import format_tiles


def measure_walls(reader: Reader, labels: Iterable[Label], advance: Callable[[], None]) -> Result:
    result = Result("walls")
    for label in labels:
        picture = open_picture(label.path)
        reading = reader.indicators(picture)
        right = label.has_indicators_of(reading)
        result.count("indicators right", right)
        result.judge(reading, right)
        if not right:
            read = f"{'SURE of' if reading['sure'] else 'read'} '{reading['dora']}'"
            detail = f"{read}, not '{format_tiles(label.dora or ())}'"
            result.fail(label.path.name, "wall", detail, draw_reading(picture, reading))
        advance()
    return result
