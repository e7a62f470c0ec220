"""A plan: the TOML file that says how much `mjbuild release` renders, trains and measures."""

import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mjmodels.errors import RefusedError
from mjmodels.recipe import RECIPES, Recipe, Training, from_table, load_recipe, within

RELEASE_PLAN = RECIPES / "plans" / "release.toml"
# Each says whether a teacher is distilled, and whether two students learn from each other.
METHODS = {
    "alone": (False, False),
    "mutual": (False, True),
    "distilled": (True, False),
    "distilled-mutual": (True, True),
}
MOST_SCENES = 200_000


@dataclass(frozen=True)
class Scenes:
    count: int
    size: int = 1024
    # The share with a generated design, and the share of the others that are restyled.
    generated: float = 0.5
    restyled: float = 0.5

    def __post_init__(self) -> None:
        within(self, count=(1, MOST_SCENES), size=(320, 4096), generated=(0, 1), restyled=(0, 1))


@dataclass(frozen=True)
class Schedule:
    """Takes the place of a recipe's own keys, except where it is 0."""

    steps: int = 0
    batch: int = 0
    bank: int = 0

    def __post_init__(self) -> None:
        Training(**self.given)  # type: ignore[arg-type]

    @property
    def given(self) -> dict[str, int]:
        return {key: value for key, value in asdict(self).items() if value}


@dataclass(frozen=True)
class Detector:
    recipe: str = "detector"
    schedule: Schedule = field(default=Schedule())
    # A first short run, whose mistakes in this many pictures are shown to all that follow.
    scout_steps: int = 2500
    mined: int = 4000

    def __post_init__(self) -> None:
        within(self, scout_steps=(1, 10**8))


@dataclass(frozen=True)
class Classifier:
    recipe: str
    schedule: Schedule = field(default=Schedule())
    teacher: str = ""
    teacher_schedule: Schedule = field(default=Schedule())
    alpha: float = 0.7
    # Several are tried for `trial_steps`, and the best on the held-aside real sets goes on.
    methods: tuple[str, ...] = ("alone",)
    trial_steps: int = 1500
    # The share of the real crops that get an index drawn in.
    indexed: float = 0

    def __post_init__(self) -> None:
        within(self, alpha=(0, 1), trial_steps=(1, 10**8), indexed=(0, 1))
        if not self.methods or not set(self.methods) <= set(METHODS):
            raise ValueError(f"methods must list some of {', '.join(METHODS)}")
        if not self.teacher and any(METHODS[method][0] for method in self.methods):
            raise ValueError("a distilled method needs a teacher")


@dataclass(frozen=True)
class Reader:
    # The layout network learns from this many of the networks' scenes, and from undrawn layouts.
    scenes: int = 4000
    layouts: int = 20_000
    steps: int = 12_000
    # Of held-out designs.
    calibration_scenes: int = 4000
    # The share of the calibration scenes that may be sure and wrong.
    sure_and_wrong: float = 0.0032
    walls_sure_and_wrong: float = 0.005

    def __post_init__(self) -> None:
        within(self, layouts=(0, MOST_SCENES), calibration_scenes=(1, MOST_SCENES))
        within(self, steps=(1, 10**8), sure_and_wrong=(0, 1), walls_sure_and_wrong=(0, 1))


@dataclass(frozen=True)
class Measures:
    # Scenes of held-out designs.
    scenes: int = 2000
    # The data folder's photos of hands and walls too, where it has any.
    photos: bool = True
    # Clips of the live reader too.
    clips: bool = True

    def __post_init__(self) -> None:
        within(self, scenes=(1, MOST_SCENES))


@dataclass(frozen=True)
class Plan:
    scenes: Scenes
    tile: Classifier
    red: Classifier
    turn: Classifier
    detector: Detector = field(default=Detector())
    reader: Reader = field(default=Reader())
    measures: Measures = field(default=Measures())
    seed: int = 0
    # The percentage points of validation accuracy that int8 may cost.
    tolerance: float = 0.5


def load_plan(path: Path) -> Plan:
    try:
        return from_table(Plan, tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise RefusedError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise RefusedError(f"{path}: {error}") from error


def recipe_for(role: str, name: str, plan: Path) -> Recipe:
    """A file beside the plan, or one of our recipes."""
    recipe = load_recipe(plan.parent / name if name.endswith(".toml") else name)
    if recipe.role != role:
        raise RefusedError(f"{plan}: {name} is a recipe for {recipe.role}, not for {role}")
    return recipe
