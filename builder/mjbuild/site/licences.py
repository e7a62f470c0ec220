"""`licences.txt`: the licences and credits of all that a site bundles."""

import importlib.metadata
import json
import re
from collections import defaultdict
from pathlib import Path

from mjbuild.files.models_folder import MODEL_CARD
from mjmodels.errors import RefusedError
from mjmodels.manifest import RELEASED

# The npm packages whose code or pictures end up in the site. A test holds this to the imports.
APP_PACKAGES = (
    "fflate",
    "idb",
    "preact",
    "qr",
    "riichi-mahjong-tiles",
    "vite",
)
RUNTIME_PACKAGES = {"compiled": (), "onnxruntime": ("onnxruntime-common", "onnxruntime-web")}

# These declare the MIT licence, but ship no file with its text.
MIT_HOLDERS = {
    "onnxruntime-common": "Microsoft Corporation",
    "onnxruntime-web": "Microsoft Corporation",
    "riichi-mahjong-tiles": "Takafumi Sakai",
}
MIT_TERMS = re.compile(r"Permission is hereby granted.*?DEALINGS\s+IN\s+THE\s+SOFTWARE\.", re.S)

TILE_ART = """Tile pictures by FluffyStuff, https://github.com/FluffyStuff/riichi-mahjong-tiles,
dedicated to the public domain under CC0 1.0, https://creativecommons.org/publicdomain/zero/1.0/"""
ONNXRUNTIME_PARTS = """onnxruntime's wasm file includes other projects' code, under these notices:
https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt"""


def licences_text(node_modules: Path, runtime: str, models: Path) -> str:
    own, credits = _own_licence(), model_credits(models)
    sections = {"mjbuild": own, "The models' training data": credits, "Tile pictures": TILE_ART}
    users = defaultdict(list)
    for name in APP_PACKAGES + RUNTIME_PACKAGES[runtime]:
        package = node_modules / name
        version = json.loads((package / "package.json").read_bytes())["version"]
        users[_package_licence(package, own)].append(f"{name} {version}")
    sections |= {", ".join(names): text for text, names in users.items()}
    if runtime == "onnxruntime":
        sections["Parts of onnxruntime"] = ONNXRUNTIME_PARTS
    return "\n\n".join(f"== {title} ==\n\n{text.strip()}\n" for title, text in sections.items())


def model_credits(models: Path) -> str:
    """The credit sections of a folder's model card.

    Models without any are taken to descend from the released ones, and to owe their credits.
    """
    for card in (models / MODEL_CARD, RELEASED / MODEL_CARD):
        if card.is_file() and (credits := _credit_sections(card)):
            return credits
    raise RefusedError(f"{RELEASED / MODEL_CARD} has no section headed Credits")


def _credit_sections(card: Path) -> str:
    text = card.read_text(encoding="utf-8-sig", errors="replace")
    # A section runs up to the next heading of its own level or a higher one.
    sections = re.findall(
        r"^(#+) [^\n]*credit[^\n]*\n(.*?)(?=^(?!\1#)#+ |\Z)", text, re.I | re.M | re.S
    )
    return "\n\n".join(body.strip() for _, body in sections)


def _own_licence() -> str:
    text = importlib.metadata.distribution("mjbuild").read_text("licenses/LICENSE")
    if text is None:
        raise RefusedError("this installation of mjbuild lacks its LICENSE file: install it again")
    return text


def _package_licence(package: Path, own: str) -> str:
    if package.name in MIT_HOLDERS:
        terms = MIT_TERMS.findall(own)[0]
        return f"MIT License\n\nCopyright (c) {MIT_HOLDERS[package.name]}\n\n{terms}"
    # Where a package offers a choice of licences, we take MIT.
    files = [*package.glob("LICENSE-MIT")] or package.glob("LICENSE*")
    text = min(files).read_text(encoding="utf-8")
    # Only Vite's own small helpers are bundled, not the tools that its file goes on to list.
    return text.partition("# Licenses of bundled dependencies")[0]
