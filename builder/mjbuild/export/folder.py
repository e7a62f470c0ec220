"""Changes a models folder so that it is whole at every moment.

Files are named by their content, so new ones never overwrite those that the old manifest names.
Replacing the manifest is the one step that counts; only then are the old files removed.
"""

import dataclasses
import shutil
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
        manifests.write(Manifest(models), out)
        before = {role: stored.entry for role, stored in current.items() if stored.folder == out}
        for name in _names(before) - _names(models):
            (out / name).unlink(missing_ok=True)
    except OSError as error:
        raise RefusedError(f"cannot write to {out}: {error.strerror}") from error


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
