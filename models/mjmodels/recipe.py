"""Recipes: short TOML files that say which network to train, and how."""

import dataclasses
import difflib
import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mjmodels.classes import CLASSES, CONTEXT_PLANES, ILLEGIBLE
from mjmodels.errors import RefusedError

RECIPES = Path(__file__).parent / "recipes"
FOLDERS = ("release", "candidates", "mjtensu")


def within(table: object, **limits: tuple[float, float]) -> None:
    """The upper limits are far above what a phone can run, and below what exhausts a computer."""
    for key, (low, high) in limits.items():
        if not low <= getattr(table, key) <= high:
            raise ValueError(f"{key} must be from {low:,} to {high:,}, not {getattr(table, key)}")


@dataclass(frozen=True)
class Stage:
    fields: int
    kernel: int = 3
    # 0 is a dense convolution; m is a grouped one with m fields out for each in, then a 1×1.
    multiplier: int = 0
    stride: int = 1
    # The side of a max pool of stride 2, or 0 for none.
    pool: int = 0

    def __post_init__(self) -> None:
        within(self, fields=(1, 1024), kernel=(1, 7), multiplier=(0, 8), stride=(1, 4), pool=(0, 4))
        if self.kernel % 2 == 0:
            raise ValueError("kernel must be odd")


@dataclass(frozen=True)
class ClassifierSpec:
    size: int
    channels: int
    hidden: int = 128
    stages: tuple[Stage, ...] = ()
    # Channels in a field: 8 for C8, 4 for C4, 1 for ordinary convolutions.
    turns: int = 8
    # Adds the red-difference chroma to RGB as a fourth input.
    cr: bool = False
    # The side of a crop over the side of the face in it; the rim shows a blank tile's edges.
    margin: float = 1.1
    # Adds the class "illegible".
    illegible: bool = False
    # In place of stages, a pretrained ResNet-18: its name on Hugging Face, or a folder.
    backbone: str = ""

    def __post_init__(self) -> None:
        within(self, size=(16, 256), hidden=(1, 4096), margin=(0.5, 1.8))
        if self.turns not in (1, 4, 8):
            raise ValueError("turns must be 8 (C8), 4 (C4) or 1 (ordinary convolutions)")
        if self.channels not in ((3,) if self.cr else (1, 3)):
            raise ValueError("channels must be 1 (grey) or 3 (RGB), and cr needs 3")
        if self.backbone and self.stages:
            raise ValueError("a classifier has either a backbone or stages")
        if not self.backbone and not 1 <= len(self.stages) <= 32:
            raise ValueError("stages must list from 1 to 32 stages")
        side = self.size
        for number, stage in enumerate(self.stages, 1):
            side = (side - 1) // stage.stride + 1
            side = (side + stage.pool % 2) // 2 if stage.pool else side
            if side < 1:
                raise ValueError(f"stage {number} has no map left to pool: raise size")


@dataclass(frozen=True)
class DetectorSpec:
    # Channels at strides 2, 4, 8 and 16; stride 32 keeps the last.
    widths: tuple[int, ...]
    live_pixels: int
    max_pixels: int
    # Residual blocks at stride 32.
    coarse_blocks: int = 2
    # Adds the planes "pale" and "obstacle".
    context: bool = False

    def __post_init__(self) -> None:
        within(self, max_pixels=(4096, 2**24), live_pixels=(4096, self.max_pixels))
        within(self, coarse_blocks=(0, 8))
        if len(self.widths) != 4 or not all(1 <= width <= 1024 for width in self.widths):
            raise ValueError("widths must be four numbers from 1 to 1,024")


@dataclass(frozen=True)
class NanoDetSpec:
    size: int


@dataclass(frozen=True)
class Training:
    steps: int = 2000
    batch: int = 64
    learning_rate: float = 5e-3
    weight_decay: float = 0.02
    # Muon moves the weights of convolutions and linear layers, in place of AdamW.
    muon: bool = False
    # How many times a run is validated and saved.
    checkpoints: int = 20
    # Pictures kept in memory, from which every step draws fresh views.
    bank: int = 20_000
    # The share of each batch that comes from photos, where there are renders too.
    photo_share: float = 0.3
    # The share of the real crops that get an index drawn in. It needs the designs' fonts.
    indexed: float = 0
    # Prefixes of the `tile_set` names that are kept out of training, to validate on.
    held_aside: tuple[str, ...] = ("kim-jp-48", "marco-cn-small")

    def __post_init__(self) -> None:
        within(self, steps=(1, 10**8), batch=(2, 2**14), checkpoints=(1, 1000), bank=(1, 2**24))
        within(self, learning_rate=(0, 1), weight_decay=(0, 10), photo_share=(0, 1))
        within(self, indexed=(0, 1))


@dataclass(frozen=True)
class Recipe:
    name: str
    role: str
    network: ClassifierSpec | DetectorSpec | NanoDetSpec
    training: Training
    text: str = dataclasses.field(repr=False)

    @property
    def classes(self) -> tuple[str, ...]:
        spec = self.network
        if isinstance(spec, ClassifierSpec):
            return CLASSES[self.role] + (ILLEGIBLE,) * spec.illegible
        return CLASSES[self.role] + CONTEXT_PLANES * (
            isinstance(spec, DetectorSpec) and spec.context
        )


NETWORKS: dict[str, type[ClassifierSpec | DetectorSpec | NanoDetSpec]] = {
    "classifier": ClassifierSpec,
    "detector": DetectorSpec,
    "nanodet": NanoDetSpec,
}


def _our_recipes() -> dict[str, Path]:
    return {path.stem: path for folder in FOLDERS for path in (RECIPES / folder).glob("*.toml")}


def recipe_names() -> list[str]:
    return sorted(_our_recipes())


def load_recipe(name_or_path: str | Path) -> Recipe:
    """Reads one of our recipes by name, or any recipe by path."""
    path = _our_recipes().get(str(name_or_path), Path(name_or_path))
    if not path.is_file():
        raise RefusedError(
            f"no recipe {name_or_path}: give a file, or a name from `mjbuild recipes`"
        )
    try:
        return parse_recipe(path.stem, path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise RefusedError(f"{path}: {error}") from error


def parse_recipe(name: str, text: str) -> Recipe:
    table = tomllib.loads(text)
    check_keys(table, ["role", "training", *NETWORKS])
    role = table.get("role")
    if not isinstance(role, str) or role not in CLASSES:
        raise ValueError(f"role must be one of {', '.join(CLASSES)}")
    wanted = ["detector", "nanodet"] if role == "detector" else ["classifier"]
    kinds = [kind for kind in NETWORKS if kind in table]
    if len(kinds) != 1 or kinds[0] not in wanted:
        raise ValueError(f"the role {role} needs one network table: [{'] or ['.join(wanted)}]")
    network: ClassifierSpec | DetectorSpec | NanoDetSpec
    network = from_table(NETWORKS[kinds[0]], table[kinds[0]])
    return Recipe(name, role, network, from_table(Training, table.get("training", {})), text)


def rewritten(
    recipe: Recipe, network: ClassifierSpec | DetectorSpec | NanoDetSpec, training: Training
) -> Recipe:
    """A recipe with other tables, and with the text that says so."""
    lines = [f"role = {_toml(recipe.role)}"]
    kind = next(name for name, spec in NETWORKS.items() if isinstance(network, spec))
    for heading, table in ((kind, network), ("training", training)):
        lines += [f"\n[{heading}]", *_assignments(dataclasses.asdict(table))]
    return parse_recipe(recipe.name, "\n".join(lines) + "\n")


def _assignments(table: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in table.items()]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_assignments(value))} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def check_keys(table: Mapping[str, Any], known: list[str]) -> None:
    for key in table:
        if key not in known:
            nearest = difflib.get_close_matches(key, known, 1, cutoff=0)[0]
            raise ValueError(f"unknown key {key}; did you mean {nearest}?")


def from_table[T](kind: type[T], table: object) -> T:
    """Builds a dataclass from a TOML table, checking each key and type."""
    if not isinstance(table, dict):
        raise ValueError(f"expected a table, not {table!r}")
    fields = {field.name: field for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    check_keys(table, list(fields))
    for name, field in fields.items():
        if field.default is dataclasses.MISSING and name not in table:
            raise ValueError(f"the key {name} is missing")
    return kind(**{key: _typed(key, fields[key].type, value) for key, value in table.items()})


def _typed(key: str, kind: Any, value: object) -> object:
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        return from_table(kind, value)
    if getattr(kind, "__origin__", None) is tuple and isinstance(value, list):
        return tuple(_typed(key, kind.__args__[0], item) for item in value)
    if type(value) is not kind and not (kind is float and type(value) is int):
        expected = "list" if kind.__name__ == "tuple" else kind.__name__
        raise ValueError(f"{key} must be of type {expected}, not {value!r}")
    if isinstance(value, int | float) and value < 0:
        raise ValueError(f"{key} must not be negative")
    return value
