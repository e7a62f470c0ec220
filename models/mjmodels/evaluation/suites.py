"""The suites by name, and which of them the data folder's photos get."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from mjmodels.evaluation import clips, crops, designs, hands, walls
from mjmodels.evaluation.labels import LABELS, WALL_LABELS, Label, Reader, read_labels
from mjmodels.evaluation.results import Result

Suite = Callable[[Reader, Sequence[Label], Callable[[], None]], Result]

SUITES: dict[str, Suite] = {
    "hands": hands.measure_hands,
    "crops": crops.measure_crops,
    "stress": hands.measure_stress,
    "clips": clips.measure_clips,
    "spoil": hands.measure_spoiled,
    "designs": designs.measure_designs,
    "walls": walls.measure_walls,
}
# They need the train extra and the fonts.
ONLY_WHEN_NAMED = ("designs",)
PHOTO_SUITES = {
    "dev": ("hands", "crops", "stress", "clips", "spoil", "designs"),
    "tables": ("hands",),
    "spoiled": ("hands",),
    "walls": ("walls",),
}


def has_labels(folder: Path) -> bool:
    return (folder / LABELS).is_file() or (folder / WALL_LABELS).is_file()


def default_suite(folder: Path) -> str:
    """A folder none of whose labels has a hand is one of walls."""
    labels = read_labels(folder)
    lone_walls = not any(label.tiles.all for label in labels) and any(
        label.dora for label in labels
    )
    return "walls" if lone_walls else "hands"


def photo_suites(data: Path) -> Iterator[tuple[Path, tuple[str, ...]]]:
    for name, suites in PHOTO_SUITES.items():
        if has_labels(data / "photos" / name):
            yield data / "photos" / name, suites
