"""The tables of a study file."""

from dataclasses import dataclass

from mjmodels.recipe import Training, within
from mjmodels.study.metrics import WORST


@dataclass(frozen=True)
class Variant:
    name: str
    # One for each student. They train apart, unless `mutual` is "pairwise" or "mean" (DML_e).
    recipes: tuple[str, ...] = ()
    mutual: str = ""
    # A variant whose networks, as an ensemble, teach these; or a models folder.
    teacher: str = ""
    alpha: float = 0.5
    # In place of the study's input size and batch. Every variant sees as many crops.
    size: int = 0
    batch: int = 0
    # Scales the study's steps, for a network that learns sooner or later than the others.
    length: float = 1
    # A models folder, a run or "released": its networks of this role, in place of training any.
    models: str = ""
    role: str = "tile"
    # Made from another variant's students, in place of training any.
    ensemble_of: str = ""
    average_of: str = ""
    # Checkpoints on each side of the selected one.
    reach: int = 2
    # The variants that it is compared with.
    against: tuple[str, ...] = ()

    @property
    def source(self) -> str:
        """The variant that must be trained before it, if any."""
        return self.teacher or self.ensemble_of or self.average_of


@dataclass(frozen=True)
class Claim:
    text: str
    variant: str
    against: str
    figure: str = WORST
    # What the claim says of the variant's figure: "higher", "lower" or "alike".
    expect: str = "higher"


@dataclass(frozen=True)
class Data:
    scenes: int = 2500
    # The share of them with a generated design, and the share of the others that are restyled.
    designs: float = 0
    test_scenes: int = 700
    # Prefixes of the real tile sets, and the art, that nothing is trained or selected on.
    test_sets: tuple[str, ...] = ("kim-jp-redtray", "leo-jp")
    test_art: str = "martinpersson"
    test_crops: int = 4000

    def __post_init__(self) -> None:
        within(self, designs=(0, 1))


@dataclass(frozen=True)
class Sizes:
    """The input size of every recipe of a role; 0 leaves each its own."""

    tile: int = 0
    red: int = 0


@dataclass(frozen=True)
class StudyFile:
    seeds: int
    # Takes the place of each recipe's own table, so that all get one schedule.
    training: Training
    variant: tuple[Variant, ...]
    claim: tuple[Claim, ...] = ()
    sizes: Sizes = Sizes()
    data: Data = Data()
    # Takes the place of each recipe's own key, so that all get the same batches and labels.
    illegible: bool = False
