"""Replaces a models folder, and never a model card that its owner wrote or changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mjbuild.files.swap import replacing
from mjmodels import manifest
from mjmodels.errors import RefusedError
from mjmodels.files import content_key

MODEL_CARD = "MODEL_CARD.md"
# Holds the key of the card that we copied into the folder. No manifest lists the card.
COPIED_CARD = ".mjbuild-card"


@contextmanager
def replacing_models(out: Path, card: bytes | None) -> Iterator[Path]:
    """As `replacing`, for models that come with this card or with none."""
    with replacing(out, _own_files) as new:
        # Once to refuse before the work, and again because the work may take minutes.
        _card_files(out, card)
        yield new
        for name, content in _card_files(out, card).items():
            (new / name).write_bytes(content)


def read_card(folder: Path) -> bytes | None:
    return _read(folder / MODEL_CARD)


def _card_files(out: Path, card: bytes | None) -> dict[str, bytes]:
    old = read_card(out)
    if old is None or _key(old) == _read(out / COPIED_CARD) or old == read_card(manifest.RELEASED):
        return {} if card is None else {MODEL_CARD: card, COPIED_CARD: _key(card)}
    if card not in (None, old):
        raise RefusedError(
            f"refusing to replace {out}: its {MODEL_CARD} may be your own work, and the new models"
            " come with another. Move it away, or choose another --out"
        )
    return {MODEL_CARD: old}


def _own_files(folder: Path) -> set[str]:
    try:
        listed = {manifest.FILE_NAME, *(model.file for model in manifest.read(folder).files())}
    except RefusedError:
        listed = set()
    return {MODEL_CARD, COPIED_CARD, *listed}


def _key(card: bytes) -> bytes:
    return content_key([card]).encode()


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
