"""The places that models come from: a folder, a web host, or a Hugging Face repository."""

import os
import re
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from mjbuild.files.paths import expand_home
from mjmodels import manifest
from mjmodels.errors import RefusedError

TIMEOUT_SECONDS = 30
CHUNK = 1 << 16

_REPOSITORY = r"(?P<repository>\w[\w.-]*/\w[\w.-]*)"
# In the Hub's own addresses a folder may follow the revision, which has a slash only in `refs/`.
_PLACE = r"(?P<revision>refs/(?:pr|convert|heads|tags)/[^/]+|[^/]+)(?:/(?P<folder>.+?))?"
HUB_FORMS = (
    re.compile(rf"(?:hf:)?{_REPOSITORY}(?:@(?P<revision>\S+?))?/?"),
    re.compile(rf"hf://{_REPOSITORY}(?:@{_PLACE})?/?"),
    re.compile(
        rf"https://(?:huggingface|hf)\.co/{_REPOSITORY}(?:/(?:tree|blob|resolve)/{_PLACE})?/?"
    ),
)


class MissingError(RefusedError):
    """The source does not offer a file."""


class Download(NamedTuple):
    chunks: Iterator[bytes]
    size: int | None
    media_type: str = ""


@dataclass(frozen=True)
class Folder:
    path: Path

    def locate(self, name: str) -> str:
        return str(self.path / name)

    @contextmanager
    def open(self, name: str) -> Iterator[Download]:
        path = self.path / name
        if not path.is_file():
            raise MissingError(f"there is no file {path}")
        with path.open("rb") as stream:
            yield Download(iter(partial(stream.read, CHUNK), b""), path.stat().st_size)


@dataclass(frozen=True)
class Web:
    base: str
    query: str = ""

    def locate(self, name: str) -> str:
        return f"{self.base}/{quote(name)}"

    @contextmanager
    def open(self, name: str) -> Iterator[Download]:
        url = self.locate(name)
        request = urllib.request.Request(f"{url}?{self.query}" if self.query else url)
        request.add_header("User-Agent", "mjbuild")
        try:
            response = urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS)
        except urllib.error.HTTPError as error:
            error.close()
            # Object stores answer 403 for a file that is not there.
            kind = MissingError if error.code in (403, 404) else RefusedError
            raise kind(f"cannot get {url}: the server says {error.code} {error.reason}") from error
        with response:
            chunks = iter(partial(response.read, CHUNK), b"")
            yield Download(chunks, response.length, response.headers.get_content_type())


@dataclass(frozen=True)
class Hub:
    """Streams from the library's session, since its own download has no limit of size."""

    repository: str
    revision: str = "main"
    folder: str = ""

    def locate(self, name: str) -> str:
        # Imported here, because `mjbuild --help` loads every command.
        from huggingface_hub import hf_hub_url

        endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
        try:
            return hf_hub_url(
                self.repository,
                name,
                subfolder=self.folder,
                revision=self.revision,
                endpoint=endpoint,
            )
        except ValueError as error:
            raise RefusedError(f"{self.repository} is not a repository's name") from error

    @contextmanager
    def open(self, name: str) -> Iterator[Download]:
        from httpx2 import HTTPError, InvalidURL
        from huggingface_hub import get_session, get_token

        url, token = self.locate(name), get_token()
        # The session takes the token along on a redirect within the host, and on no other.
        headers = {"User-Agent": "mjbuild", "Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        try:
            with get_session().stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS) as got:
                if not got.is_success:
                    raise _hub_refusal(url, got.status_code, got.reason_phrase)
                size = got.headers.get("Content-Length")
                media_type = got.headers.get("Content-Type", "").partition(";")[0]
                yield Download(got.iter_bytes(), int(size) if size else None, media_type)
        except (HTTPError, InvalidURL) as error:
            raise ConnectionError(str(error)) from error


def _hub_refusal(url: str, status: int, reason: str) -> RefusedError:
    message = f"cannot get {url}: the server says {status} {reason}"
    if status in (401, 403):
        message += ". Check the name; a private repository needs HF_TOKEN, or `hf auth login`"
    return MissingError(message) if status == 404 else RefusedError(message)


Source = Folder | Web | Hub


def parse_source(text: str) -> Source:
    """`owner/name` is a repository only where no such path could be meant."""
    text = text.strip()
    if Path(text).name == manifest.FILE_NAME:
        text = text.removesuffix(manifest.FILE_NAME) or "."
    first_part = text.partition("/")[0]
    if ":" in first_part or not os.path.lexists(first_part):
        for form in HUB_FORMS:
            if match := form.fullmatch(text):
                parts = match.groupdict().items()
                return Hub(**{key: unquote(part) for key, part in parts if part})
    if "://" not in text:
        return Folder(expand_home(text))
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
