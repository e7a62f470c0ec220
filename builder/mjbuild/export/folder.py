"""Changes a models folder so that it is whole at every moment.

Files are named by their content, so new ones never overwrite those that the old manifest names.
Replacing the manifest is the one step that counts; only then are the old files removed.
"""

import dataclasses
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mjmodels import manifest as manifests
from mjmodels.errors import RefusedError
from mjmodels.files import content_key, write_atomically
from mjmodels.manifest import Entry, Manifest, Member, ModelFile


@dataclass(frozen=True)
class NewMember:
    role: str
    recipe: str
    weights: bytes
    fp32: bytes
    int8: bytes
    toml: bytes


@dataclass(frozen=True)
class Stored:
    entry: Entry
    folder: Path


def current_models(out: Path) -> dict[str, Stored]:
    """The folder's models, and the released ones for roles that it lacks."""
    return {
        role: Stored(entry, folder)
        for folder in (manifests.RELEASED, out)
        if (folder / manifests.FILE_NAME).exists()
        for role, entry in manifests.read(folder).models.items()
    }


def install(
    out: Path,
    current: Mapping[str, Stored],
    entries: Mapping[str, Entry],
    members: Sequence[NewMember],
) -> None:
    """Gives each of `entries` its `members`. The other models of `current` are kept."""
    kept = {role: stored for role, stored in current.items() if role not in entries}
    for role, stored in kept.items():
        manifests.check_files(Manifest({role: stored.entry}), stored.folder)
    try:
        out.mkdir(parents=True, exist_ok=True)
        models = {role: _bring(role, stored, out) for role, stored in kept.items()}
        for role, entry in entries.items():
            written = tuple(_write(member, out) for member in members if member.role == role)
            models[role] = dataclasses.replace(entry, members=written)
        before = _manifest_in(out)
        _switch(out, before, Manifest(models, before.reader))
    except OSError as error:
        raise RefusedError(f"cannot write to {out}: {error.strerror}") from error


def set_reader(out: Path, fitted: bytes) -> None:
    """Gives a models folder its own layout network and calibrators."""
    before = manifests.read(out)
    _switch(out, before, Manifest(before.models, _write_json("reader", fitted, out)))


def set_measures(out: Path, measured: bytes) -> None:
    before, file = manifests.read(out), _write_json("measures", measured, out)
    _switch(out, before, dataclasses.replace(before, measures=file))


def _write_json(stem: str, content: bytes, out: Path) -> ModelFile:
    path = out / f"{stem}-{content_key([content])[:8]}.json"
    write_atomically(path, content)
    return ModelFile.of(path)


def check_replaceable(out: Path) -> None:
    """Refuses now what `copy_models` would refuse after hours of work."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise RefusedError(f"cannot write to {out}: {error.strerror}") from error
    _manifest_in(out)


def copy_models(source: Path, out: Path) -> None:
    """Replaces the models in `out`, and leaves its other files alone."""
    new, before = manifests.load(source), _manifest_in(out)
    for model in new.files():
        write_atomically(out / model.file, (source / model.file).read_bytes())
    _switch(out, before, new)


def _manifest_in(out: Path) -> Manifest:
    return manifests.read(out) if (out / manifests.FILE_NAME).exists() else Manifest({})


def _switch(out: Path, before: Manifest, after: Manifest) -> None:
    manifests.write(after, out)
    for name in {old.file for old in before.files()} - {new.file for new in after.files()}:
        (out / name).unlink(missing_ok=True)


def _names(models: Mapping[str, Entry]) -> set[str]:
    return {model.file for model in Manifest(models).files()}


def _bring(role: str, stored: Stored, out: Path) -> Entry:
    if stored.folder != out:
        for name in _names({role: stored.entry}):
            shutil.copyfile(stored.folder / name, out / name)
    return stored.entry


def _write(member: NewMember, out: Path) -> Member:
    contents = {
        "safetensors": member.weights,
        "fp32.onnx": member.fp32,
        "int8.onnx": member.int8,
        "toml": member.toml,
    }
    stem = f"{member.role}-{content_key(contents.values())[:8]}"
    files = []
    for suffix, content in contents.items():
        path = out / f"{stem}.{suffix}"
        write_atomically(path, content)
        files.append(ModelFile.of(path))
    return Member(member.recipe, *files)
