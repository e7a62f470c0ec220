"""The manifest of a models folder: each model's files, their hashes, and what reading needs.

`pwa/src/runtime/types.ts` describes the same format for the app.
"""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mjmodels.errors import RefusedError
from mjmodels.files import file_hash, write_atomically

FORMAT = 1
FILE_NAME = "manifest.json"
RELEASED = Path(__file__).parent / "weights"
ROLES = ("detector", "tile", "red", "turn")

# One plain name, so that a manifest from elsewhere cannot point outside its folder.
PLAIN_NAME = re.compile(r"(?!manifest\.json)[a-z0-9][a-z0-9_+.-]{0,127}", re.IGNORECASE | re.ASCII)
SHA256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class ModelFile:
    file: str
    sha256: str

    @classmethod
    def of(cls, path: Path) -> ModelFile:
        return cls(path.name, file_hash(path))


@dataclass(frozen=True)
class Member:
    recipe: str
    weights: ModelFile
    fp32: ModelFile
    int8: ModelFile
    # The recipe's TOML, with which the weights can be trained further.
    recipe_file: ModelFile | None = None

    def files(self) -> tuple[ModelFile, ...]:
        return tuple(filter(None, (self.weights, self.fp32, self.int8, self.recipe_file)))


@dataclass(frozen=True)
class Entry:
    """One model. The outputs of its members are averaged."""

    members: tuple[Member, ...]
    input: Mapping[str, Any]
    normalisation: Mapping[str, Any]
    classes: tuple[str, ...]
    thresholds: Mapping[str, float]


@dataclass(frozen=True)
class Manifest:
    models: Mapping[str, Entry]
    # The layout network and the calibrators. A folder without them uses the released ones.
    reader: ModelFile | None = None
    # What `mjbuild release` measured. A change to the models or the reader drops it.
    measures: ModelFile | None = None

    def files(self) -> Iterator[ModelFile]:
        for entry in self.models.values():
            for member in entry.members:
                yield from member.files()
        yield from filter(None, [self.reader, self.measures])

    def to_json(self) -> str:
        models = {role: asdict(self.models[role]) for role in ROLES if role in self.models}
        optional = {"reader": self.reader, "measures": self.measures}
        others = {key: asdict(file) for key, file in optional.items() if file}
        return json.dumps({"format": FORMAT, "models": models, **others}, indent=2) + "\n"


def load(folder: Path) -> Manifest:
    """The manifest of a folder that is fit to use: every model, every hash right."""
    manifest = read(folder)
    for role in ROLES:
        if role not in manifest.models:
            raise RefusedError(f"{folder} has no {role} model: add one with `mjbuild export`")
    check_files(manifest, folder)
    return manifest


def read(folder: Path) -> Manifest:
    """The manifest alone. It may lack models, and its files are not looked at."""
    path = folder / FILE_NAME
    try:
        return parse(path.read_bytes(), str(path))
    except OSError as error:
        raise RefusedError(f"cannot read {path}: {error.strerror}") from error


def reader_file(folder: Path) -> Path:
    for place in (folder, RELEASED):
        if reader := read(place).reader:
            return place / reader.file
    raise RefusedError(f"{RELEASED / FILE_NAME} names no reader")


def write(manifest: Manifest, folder: Path) -> None:
    """Replaces the folder's manifest in one step."""
    text = manifest.to_json()
    parse(text.encode(), FILE_NAME)
    write_atomically(folder / FILE_NAME, text.encode())


def check_files(manifest: Manifest, folder: Path) -> None:
    for expected in manifest.files():
        path = folder / expected.file
        try:
            found = ModelFile.of(path)
        except OSError as error:
            raise RefusedError(f"cannot read the model {path}: {error.strerror}") from error
        if found.sha256 != expected.sha256:
            raise RefusedError(
                f"{path} is damaged or was changed: its SHA-256 hash is not the manifest's"
            )


def parse(data: bytes, source: str) -> Manifest:
    """Validates a manifest. `source` names it in errors."""
    try:
        root = _Field(json.loads(data), "")
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"{source} is not JSON: {error}") from error
    try:
        if root["format"].count() != FORMAT:
            raise _InvalidError(f"format {root['format'].value} needs a newer mjbuild")
        present = root["models"].table()
        others = [None if root[k].value is None else _file(root[k]) for k in ("reader", "measures")]
        return Manifest({role: _entry(role, root["models"][role]) for role in present}, *others)
    except _InvalidError as error:
        raise RefusedError(f"{source}: {error}") from error


class _InvalidError(Exception):
    pass


@dataclass(frozen=True)
class _Field:
    """A JSON value that knows its place, for errors."""

    value: Any
    place: str

    def require(self, test: Callable[[Any], object], wanted: str) -> Any:
        if not test(self.value):
            raise _InvalidError(f"{self.place or 'the whole'} must be {wanted}")
        return self.value

    def table(self) -> dict[str, Any]:
        return dict(self.require(lambda value: isinstance(value, dict), "an object"))

    def __getitem__(self, key: str) -> _Field:
        return _Field(self.table().get(key), f"{self.place}.{key}".lstrip("."))

    def items(self) -> list[_Field]:
        self.require(lambda value: isinstance(value, list) and value, "a list that is not empty")
        return [_Field(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def text(self) -> str:
        return str(self.require(lambda value: isinstance(value, str), "text"))

    def matching(self, pattern: re.Pattern[str], wanted: str) -> str:
        self.text()
        return str(self.require(pattern.fullmatch, wanted))

    def number(self) -> float:
        self.require(
            lambda value: type(value) in (int, float) and abs(value) < math.inf, "a number"
        )
        return float(self.value)

    def positive(self) -> float:
        self.number()
        return float(self.require(lambda value: value > 0, "above 0"))

    def count(self) -> int:
        return int(self.require(lambda v: type(v) is int and v > 0, "a whole number above 0"))


def _entry(role: str, entry: _Field) -> Entry:
    entry.require(lambda _: role in ROLES, f"named one of {', '.join(ROLES)}")
    shape = entry["input"]
    if role == "detector":
        for key in ("multiple", "max_pixels", "stride", "live_pixels"):
            shape[key].count()
    else:
        shape["size"].count()
        shape["margin"].positive()
    channels = _normalised_channels(entry["normalisation"])
    shape["channels"].require(lambda value: value == channels, f"{channels} for its normalisation")
    return Entry(
        members=tuple(_member(member) for member in entry["members"].items()),
        input=shape.table(),
        normalisation=entry["normalisation"].table(),
        classes=tuple(name.text() for name in entry["classes"].items()),
        thresholds={key: entry["thresholds"][key].number() for key in entry["thresholds"].table()},
    )


def _normalised_channels(normalisation: _Field) -> int:
    kinds = ("unit", "standardise")
    kind = normalisation["kind"].require(lambda value: value in kinds, f"one of {', '.join(kinds)}")
    if kind == "unit":
        return 3
    normalisation["floor"].positive()
    weights = [weight.number() for weight in normalisation["grey"].items()]
    normalisation["grey"].require(lambda _: len(weights) == 3, "three numbers")
    return 1


def _member(member: _Field) -> Member:
    return Member(
        recipe=member["recipe"].text(),
        weights=_file(member["weights"]),
        fp32=_file(member["fp32"]),
        int8=_file(member["int8"]),
        recipe_file=None if member["recipe_file"].value is None else _file(member["recipe_file"]),
    )


def _file(field: _Field) -> ModelFile:
    return ModelFile(
        field["file"].matching(PLAIN_NAME, "a plain file name, without a folder"),
        field["sha256"].matching(SHA256, "64 lower-case hex digits"),
    )
