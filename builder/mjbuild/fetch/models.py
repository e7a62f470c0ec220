"""Gets a models folder from a path, a URL or a Hugging Face repository. Nothing in it is run."""

import io
import os
import re
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, urlsplit

from mjbuild.files.swap import replacing
from mjbuild.site.licences import MODEL_CARD
from mjmodels import manifest
from mjmodels.errors import RefusedError

MEGABYTE = 1_000_000
TEXT_LIMIT = MEGABYTE
TIMEOUT_SECONDS = 30
CHUNK = 1 << 16

HUB = "https://huggingface.co"
_REPOSITORY = r"(?P<repository>\w[\w.-]*/\w[\w.-]*)"
HUB_FORMS = (
    re.compile(rf"(?:hf:(?://)?)?{_REPOSITORY}(?:@(?P<place>[\w./-]+))?/?"),
    re.compile(
        rf"https://(?:huggingface|hf)\.co/{_REPOSITORY}(?:/(?:tree|blob|resolve)/(?P<place>.+?))?/?"
    ),
)

# Called with a file's name, the bytes that have come, and its size if that is known.
Progress = Callable[[str, int, int | None], None]


class MissingError(RefusedError):
    """The source does not offer a file."""


@dataclass(frozen=True)
class Folder:
    path: Path

    def locate(self, name: str) -> str:
        return str(self.path / name)

    @contextmanager
    def open(self, name: str) -> Iterator[tuple[BinaryIO, int | None]]:
        path = self.path / name
        if not path.is_file():
            raise MissingError(f"there is no file {path}")
        with path.open("rb") as stream:
            yield stream, path.stat().st_size


@dataclass(frozen=True)
class Web:
    base: str
    query: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)

    def locate(self, name: str) -> str:
        return f"{self.base}/{quote(name)}"

    @contextmanager
    def open(self, name: str) -> Iterator[tuple[BinaryIO, int | None]]:
        url = self.locate(name)
        request = urllib.request.Request(f"{url}?{self.query}" if self.query else url)
        request.add_header("User-Agent", "mjbuild")
        for header, value in self.headers.items():
            # A token must not follow a redirect to another host.
            request.add_unredirected_header(header, value)
        try:
            response = urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS)
        except urllib.error.HTTPError as error:
            error.close()
            # Object stores answer 403 for a file that is not there.
            kind = MissingError if error.code in (403, 404) else RefusedError
            raise kind(f"cannot get {url}: the server says {error.code} {error.reason}") from error
        with response:
            yield response, response.length


Source = Folder | Web


def parse_source(text: str) -> Source:
    """`owner/name` is a repository only where no such path could be meant."""
    text = text.strip()
    if Path(text).name == manifest.FILE_NAME:
        text = text.removesuffix(manifest.FILE_NAME) or "."
    first_part = text.partition("/")[0]
    if ":" in first_part or not os.path.lexists(first_part):
        for form in HUB_FORMS:
            if match := form.fullmatch(text):
                return _repository(match["repository"], match["place"] or "main")
    if "://" not in text:
        return Folder(Path(text).expanduser())
    try:
        url = urlsplit(text)
    except ValueError as error:
        raise RefusedError(f"{text} is not a URL: {error}") from error
    if url.scheme == "file":
        return Folder(Path(urllib.request.url2pathname(url.path)))
    if url.scheme not in ("http", "https"):
        raise RefusedError(f"cannot fetch {text}: a URL must begin with https:// or http://")
    path = quote(url.path.removesuffix(f"/{manifest.FILE_NAME}").rstrip("/"), safe="/%:@+")
    return Web(f"{url.scheme}://{url.netloc}{path}", url.query)


def fetch_models(source: Source, out: Path, limit: int, progress: Progress) -> int:
    """Replaces `out` once every file has come and matches its hash. Returns the bytes fetched."""
    with replacing(out, models_files) as new:
        text = _read(source, manifest.FILE_NAME, progress)
        listed = manifest.parse(text, source.locate(manifest.FILE_NAME))
        for role in manifest.ROLES:
            if role not in listed.models:
                raise RefusedError(f"{source.locate(manifest.FILE_NAME)} lists no {role} model")
        with suppress(MissingError):
            (new / MODEL_CARD).write_bytes(_read(source, MODEL_CARD, progress))
        total = 0
        for expected in dict.fromkeys(listed.files()):
            path = new / expected.file
            with path.open("wb") as stream:
                too_big = f"the models are over the limit of {limit / MEGABYTE:g} MB (--max-mb)"
                total += _copy(source, expected.file, stream, limit - total, too_big, progress)
            if manifest.ModelFile.of(path) != expected:
                raise RefusedError(
                    f"{source.locate(expected.file)} is damaged or was changed:"
                    " its SHA-256 hash is not the manifest's"
                )
        (new / manifest.FILE_NAME).write_bytes(text)
        # Two entries under one name, even in another case, have overwritten each other.
        manifest.check_files(listed, new)
    return total


def _repository(name: str, place: str) -> Web:
    hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
    token = os.environ.get("HF_TOKEN", "").strip()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return Web(f"{hub}/{name}/resolve/{quote(place, safe='/%')}", headers=headers)


def models_files(folder: Path) -> set[str]:
    try:
        listed = manifest.read(folder)
    except RefusedError:
        return set()
    return {manifest.FILE_NAME, MODEL_CARD, *(model.file for model in listed.files())}


def _read(source: Source, name: str, progress: Progress) -> bytes:
    text = io.BytesIO()
    too_big = f"{source.locate(name)} is over the limit of {TEXT_LIMIT // MEGABYTE} MB"
    _copy(source, name, text, TEXT_LIMIT, too_big, progress)
    return text.getvalue()


def _copy(
    source: Source, name: str, out: BinaryIO, room: int, too_big: str, progress: Progress
) -> int:
    done = 0
    try:
        with source.open(name) as (stream, size):
            while (size or done) <= room and (chunk := stream.read(CHUNK)):
                done += out.write(chunk)
                progress(name, done, size)
    except (OSError, HTTPException, ValueError) as error:
        fault = "was cut off" if done else "could not be fetched"
        reason = getattr(error, "reason", error)
        raise RefusedError(f"{source.locate(name)} {fault}: {reason}") from error
    if (size or done) > room:
        raise RefusedError(too_big)
    if size is not None and done < size:
        raise RefusedError(f"{source.locate(name)} was cut off after {done:,} of {size:,} bytes")
    return done
