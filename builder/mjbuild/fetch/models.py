"""Copies a models folder from a source, and checks it. Nothing in it is run."""

import io
import re
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO

from mjbuild.fetch.sources import MissingError, Source
from mjbuild.files.models_folder import MODEL_CARD, replacing_models
from mjmodels import manifest
from mjmodels.errors import RefusedError

MEGABYTE = 1_000_000
TEXT_LIMIT = MEGABYTE
# How a whole page begins. Markdown may begin with other tags, such as <div>.
WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype\s+html|html|head|body|\?xml)\b", re.I)

# Called with a file's name, the bytes that have come, and its size if that is known.
Progress = Callable[[str, int, int | None], None]


def fetch_models(source: Source, out: Path, limit: int, progress: Progress) -> int:
    """Replaces `out` once every file has come and matches its hash. Returns the bytes fetched."""
    text, _ = _read(source, manifest.FILE_NAME, progress)
    if WEB_PAGE.match(text):
        raise RefusedError(
            f"{source.locate(manifest.FILE_NAME)} is a web page, not a manifest:"
            " give the address of the files themselves"
        )
    listed = manifest.parse(text, source.locate(manifest.FILE_NAME))
    for role in manifest.ROLES:
        if role not in listed.models:
            raise RefusedError(f"{source.locate(manifest.FILE_NAME)} lists no {role} model")
    with replacing_models(out, _card(source, progress)) as new:
        total = 0
        for expected in dict.fromkeys(listed.files()):
            path = new / expected.file
            with path.open("wb") as stream:
                too_big = f"the models are over the limit of {limit / MEGABYTE:g} MB (--max-mb)"
                _copy(source, expected.file, stream, limit - total, too_big, progress)
                total += stream.tell()
            if manifest.ModelFile.of(path) != expected:
                raise RefusedError(
                    f"{source.locate(expected.file)} is damaged or was changed:"
                    " its SHA-256 hash is not the manifest's"
                )
        (new / manifest.FILE_NAME).write_bytes(text)
        # Two entries under one name, even in another case, have overwritten each other.
        manifest.check_files(listed, new)
    return total


def _card(source: Source, progress: Progress) -> bytes | None:
    try:
        card, media_type = _read(source, MODEL_CARD, progress)
    except MissingError:
        return None
    # Many hosts answer for a missing file with their front page or an error page, and status 200.
    return None if media_type == "text/html" or WEB_PAGE.match(card) else card


def _read(source: Source, name: str, progress: Progress) -> tuple[bytes, str]:
    text = io.BytesIO()
    too_big = f"{source.locate(name)} is over the limit of {TEXT_LIMIT // MEGABYTE} MB"
    media_type = _copy(source, name, text, TEXT_LIMIT, too_big, progress)
    return text.getvalue(), media_type


def _copy(
    source: Source, name: str, out: BinaryIO, room: int, too_big: str, progress: Progress
) -> str:
    """Returns the media type that the source gave."""
    done = 0
    try:
        with source.open(name) as (chunks, size, media_type):
            while max(size or 0, done) <= room and (chunk := next(chunks, b"")):
                done += out.write(chunk)
                progress(name, done, size)
    except (OSError, HTTPException, ValueError) as error:
        fault = "was cut off" if done else "could not be fetched"
        reason = getattr(error, "reason", error)
        raise RefusedError(f"{source.locate(name)} {fault}: {reason}") from error
    if max(size or 0, done) > room:
        raise RefusedError(too_big)
    if size is not None and done < size:
        raise RefusedError(f"{source.locate(name)} was cut off after {done:,} of {size:,} bytes")
    return media_type
