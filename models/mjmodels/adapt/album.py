"""The photos that `adapt` is given, in a folder or a zip, each with the tiles that it shows."""

import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from mjmodels.errors import RefusedError
from mjmodels.pictures import FORMAT_NAMES, SUFFIXES
from mjscoring.errors import InputError
from mjscoring.typed import half_width, parse_typed

# Photos that cannot be opened are listed too, so that the user hears that they were left out.
PHOTOS = (
    *SUFFIXES,
    *[
        ".arw",
        ".cr2",
        ".cr3",
        ".dng",
        ".jp2",
        ".jxl",
        ".nef",
        ".orf",
        ".psd",
        ".raf",
        ".raw",
        ".rw2",
    ],
)
MOST_PHOTOS = 1000
MOST_UNPACKED = 4_000_000_000
# A whole set with its red fives is 140 tiles.
MOST_TILES = 144
MOST_LABEL_BYTES = 4096
# What people put between groups of tiles, and file managers around the number of a copy.
SEPARATORS = re.compile(r"[\s_+|/;.()\[\]-]+")


@dataclass(frozen=True)
class Entry:
    # As the user knows it: relative to the folder, or inside the zip.
    name: str
    path: Path
    label_file: Path | None

    def tiles(self) -> tuple[str, ...]:
        """The label: the text file's if there is one, or else the file name's."""
        try:
            tiles = _in_text(self.label_file) if self.label_file else _in_name(self.name)
        except InputError as error:
            raise RefusedError(f"its label is not understood: {error}") from error
        if not tiles:
            raise RefusedError(
                "it has no label: write its tiles, such as 123m 055p 77z, in its file name or in "
                f"{PurePosixPath(self.name).stem}.txt"
            )
        if len(tiles) > MOST_TILES:
            raise RefusedError(f"its label has {len(tiles)} tiles, more than a whole set")
        return tiles


def open_album(source: Path, scratch: Path) -> list[Entry]:
    """A zip is unpacked into `scratch`, under names of our own."""
    if source.is_dir():
        paths = {path.relative_to(source).as_posix(): path for path in source.rglob("*")}
        files = {name: path for name, path in paths.items() if _wanted(name) and path.is_file()}
        _refuse_many(source, list(files))
    else:
        files = _unpacked(source, scratch)
    return _entries(source, files)


def _entries(source: Path, files: Mapping[str, Path]) -> list[Entry]:
    any_case = {name.lower(): path for name, path in files.items()}
    entries = []
    for name in sorted(name for name in files if name.lower().endswith(PHOTOS)):
        beside = (f"{stem.lower()}.txt" for stem in (name.rpartition(".")[0], name))
        label_file = next((any_case[text] for text in beside if text in any_case), None)
        entries.append(Entry(name, files[name], label_file))
    if not entries:
        raise RefusedError(f"{source} holds no {FORMAT_NAMES} photo")
    return entries


def _wanted(name: str) -> bool:
    # Archivers and file managers leave hidden files that end as the photos do.
    hidden = any(part.startswith(".") for part in PureWindowsPath(name).parts)
    return not hidden and name.lower().endswith((*PHOTOS, ".txt"))


def _refuse_many(source: Path, names: list[str]) -> None:
    if (
        len(names) > 2 * MOST_PHOTOS
        or sum(not n.lower().endswith(".txt") for n in names) > MOST_PHOTOS
    ):
        raise RefusedError(f"{source} is over the limit of {MOST_PHOTOS:,} photos and their labels")


def _unpacked(source: Path, scratch: Path) -> dict[str, Path]:
    files = {}
    try:
        with zipfile.ZipFile(source) as archive:
            for name in archive.namelist():
                if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
                    raise RefusedError(f"{source} has a name that points outside it: {name!r}")
            members = [member for member in archive.infolist() if _wanted(member.filename)]
            _refuse_many(source, [member.filename for member in members])
            # `zipfile` never gives more than the size that a member declares.
            if sum(member.file_size for member in members) > MOST_UNPACKED:
                raise RefusedError(f"{source} unpacks to over {MOST_UNPACKED // 10**9} GB")
            for number, member in enumerate(members):
                # Some archivers on Windows write backslashes.
                name = member.filename.replace("\\", "/")
                if name in files:
                    raise RefusedError(f"{source} holds {member.filename!r} twice")
                if member.flag_bits & 1:
                    raise RefusedError(f"{source} has a password: unpack it, and give the folder")
                files[name] = path = scratch / f"unpacked-{number}"
                with archive.open(member) as packed, path.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except OSError as error:
        raise RefusedError(f"cannot unpack {source}: {error.strerror or error}") from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError) as error:
        raise RefusedError(f"{source} is neither a folder nor a whole zip: {error}") from error
    except NotImplementedError as error:
        raise RefusedError(f"{source}: {error}; unpack it, and give the folder") from error
    return files


def _in_text(file: Path) -> tuple[str, ...]:
    try:
        if file.stat().st_size > MOST_LABEL_BYTES:
            raise RefusedError("its text file is too long to be a label")
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise RefusedError("its text file is not UTF-8: save it again as UTF-8") from error
    except OSError as error:
        raise RefusedError(f"its text file cannot be read: {error.strerror}") from error
    return parse_typed(SEPARATORS.sub(" ", half_width(text)))


def _in_name(name: str) -> tuple[str, ...]:
    """Words before and after the tiles are passed over, as in `IMG_0012 123m55p (2).jpg`."""
    words = SEPARATORS.split(half_width(PurePosixPath(name).stem))
    of_tiles = [index for index, word in enumerate(words) if _is_tiles(word)]
    if not of_tiles:
        # A slip in a label is better named than taken for no label.
        return parse_typed(" ".join(w for w in words if re.match(r"\d+[mpsz]", w.lower())))
    return parse_typed(" ".join(words[of_tiles[0] : of_tiles[-1] + 1]))


def _is_tiles(word: str) -> bool:
    try:
        return bool(parse_typed(word))
    except InputError:
        return False
