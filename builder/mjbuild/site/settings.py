"""What a maintainer may choose for a site, and `mjbuild.toml`, where they write it down."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from mjbuild.files.paths import expand_home
from mjmodels.errors import RefusedError
from mjmodels.manifest import RELEASED
from mjscoring.definitions import LANGUAGES

FILE_NAME = "mjbuild.toml"
HOUSE_RULES = "house_rules"
RUNTIMES = ("compiled", "onnxruntime")
ICON_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
LONGEST_NAME = 100


@dataclass(frozen=True)
class Settings:
    """None leaves a choice to the app, whose defaults are in `pwa/src/site.ts`."""

    name: str | None = None
    short_name: str | None = None
    theme_colour: str | None = None
    background_colour: str | None = None
    icon: Path | None = None
    language: str | None = None
    # A preset's name, or the path of a house-rules file.
    rules: str | None = None
    models: Path = RELEASED
    runtime: str = RUNTIMES[0]
    # The club's own rule sets: each a name, and a preset's name or the path of a file.
    house_rules: tuple[tuple[str, str], ...] = ()

    def rule_sources(self) -> list[str]:
        """Every preset or file that the site's rules come from."""
        sources = [self.rules, *(source for _, source in self.house_rules)]
        return [source for source in dict.fromkeys(sources) if source]


def read_settings(path: Path) -> Settings:
    """Reads a settings file. The paths in it are relative to the file."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise RefusedError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise RefusedError(f"{path} is not UTF-8: save it with that encoding") from error
    except tomllib.TOMLDecodeError as error:
        raise RefusedError(f"{path} is not valid TOML: {error}") from error
    values: dict[str, Any] = {"house_rules": _house_rules(table.pop(HOUSE_RULES, {}), path)}
    for key, value in table.items():
        if key not in _PARSERS:
            raise RefusedError(f"{path}: unknown key {key!r}; {_suggest(key)}")
        if not isinstance(value, str) or not value.strip():
            raise RefusedError(f"{path}: {key} must be text in quotes, and not empty")
        try:
            values[key] = _PARSERS[key](value.strip(), path.parent)
        except ValueError as error:
            raise RefusedError(f"{path}: {key} must be {error}, not {value!r}") from error
    return Settings(**values)


def _house_rules(table: object, path: Path) -> tuple[tuple[str, str], ...]:
    if not isinstance(table, dict):
        raise RefusedError(f'{path}: write [{HOUSE_RULES}], and under it "League" = "league.toml"')
    found = {}
    for name, source in table.items():
        where = f"{path}: {name!r} under [{HOUSE_RULES}]"
        if name in _PARSERS:
            raise RefusedError(f"{where} is a setting: move it above that line")
        if not name.strip() or name.strip() in found:
            raise RefusedError(f"{where} needs a name of its own")
        if not isinstance(source, str) or not source.strip():
            raise RefusedError(f"{where} must be a preset or a file, in quotes")
        try:
            found[_name(name.strip(), path.parent)] = _rules(source.strip(), path.parent)
        except ValueError as error:
            raise RefusedError(f"{where} must be {error}") from error
    return tuple(found.items())


def _suggest(key: str) -> str:
    keys = [*_PARSERS, HOUSE_RULES]
    close = difflib.get_close_matches(key.lower(), keys, n=1, cutoff=0.55)
    return f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(keys)}"


def _name(text: str, _folder: Path) -> str:
    if len(text) > LONGEST_NAME or any(unicodedata.category(char) == "Cc" for char in text):
        raise ValueError(f"one line of at most {LONGEST_NAME} characters")
    return text


def _colour(text: str, _folder: Path) -> str:
    match = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text.lower())
    if match is None:
        raise ValueError('a colour such as "#14503f"')
    return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])


def _one_of(choices: tuple[str, ...]) -> Callable[[str, Path], str]:
    def parse(text: str, _folder: Path) -> str:
        for choice in choices:
            if choice.lower() == text.lower():
                return choice
        raise ValueError(f"{', '.join(map(repr, choices[:-1]))} or {choices[-1]!r}")

    return parse


def _path(text: str, folder: Path) -> Path:
    # A file that was written on Windows must build on the host that publishes it.
    if "\0" in text:
        raise ValueError("a path")
    return folder / expand_home(text.replace("\\", "/"))


def _icon(text: str, folder: Path) -> Path:
    # Imported here, so that a build without an icon does not wait for NumPy.
    from mjmodels.pictures import opened

    path = _path(text, folder)
    if path.suffix.lower() not in ICON_SUFFIXES or not path.is_file():
        raise ValueError("a PNG, JPEG, WebP or SVG file that exists")
    try:
        if path.suffix.lower() == ".svg":
            ElementTree.parse(path)
        else:
            with opened(path) as picture:
                picture.load()
                if picture.format not in ("PNG", "JPEG", "MPO", "WEBP"):
                    raise RefusedError(f"{path} is a {picture.format} picture")
    except (OSError, SyntaxError, RefusedError) as error:
        raise ValueError("a whole PNG, JPEG, WebP or SVG picture") from error
    return path


def _rules(text: str, folder: Path) -> str:
    path = _path(text, folder)
    return str(path) if path.suffix or path.is_file() else text


_PARSERS: dict[str, Callable[[str, Path], Any]] = {
    "name": _name,
    "short_name": _name,
    "theme_colour": _colour,
    "background_colour": _colour,
    "icon": _icon,
    "language": _one_of(LANGUAGES),
    "rules": _rules,
    "models": _path,
    "runtime": _one_of(RUNTIMES),
}
