"""The names that data sets give their classes, and ours for them."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path

from mjmodels.classes import BACK, KINDS, OTHER, RED_FIVES, UNNAMED
from mjmodels.errors import RefusedError
from mjscoring.errors import InputError
from mjscoring.typed import parse_typed

MAPPING = "classes.toml"
# A class of things that are no tiles.
IGNORE = "ignore"

SUITS = {
    "m": "m man manzu wan character characters char crak crack",
    "p": "p pin pinzu tong bing circle circles dot dots",
    "s": "s so sou sozu souzu suo tiao bamboo bamboos bam",
}
WORDS = {
    "1z": "e ew east eastwind windeast ton dong",
    "2z": "s sw south southwind windsouth nan",
    "3z": "w ww west westwind windwest sha shaa xi",
    "4z": "n nw north northwind windnorth pei bei",
    "5z": "p wd white whitedragon dragonwhite haku bai",
    "6z": "f gd green greendragon dragongreen hatsu fa",
    "7z": "c rd red reddragon dragonred chun zhong",
    BACK: "back facedown",
    UNNAMED: "tile tiles mahjong mahjongtile mahjongtiles pai hai",
    OTHER: "other joker spring summer autumn winter plum orchid chrysanthemum",
}
BONUS = re.compile(r"\d?(flower|season)s?\d?|[1-8]f|f[1-8]")
# Sets that write Bamboo, Characters and Dots by their initials keep S for the seasons.
BY_INITIALS = re.compile(r"[1-9][bcd]|[bcd][1-9]")


def _spellings(suits: Mapping[str, str]) -> dict[str, str]:
    table = {word: tile for tile, words in WORDS.items() for word in words.split()}
    for suit, words in suits.items():
        for word in words.split():
            for rank in "0123456789":
                table[rank + word] = table[word + rank] = rank + suit
            for red in ("r", "red", "aka", "dora"):
                for five in (f"5{word}", f"{word}5"):
                    table[red + five] = table[five + red] = f"0{suit}"
                table[f"5{red}{word}"] = f"0{suit}"
    return table | {f"z{kind[0]}": kind for kind in KINDS if kind[1] == "z"}


USUAL = _spellings(SUITS)
INITIALS = _spellings({"m": "c", "p": "d", "s": "b"}) | {
    name: OTHER for rank in "1234" for name in (f"{rank}s", f"s{rank}")
}


def our_names(
    names: Collection[str], used: Collection[str], mapping: Mapping[str, str], source: Path
) -> dict[str, str]:
    """Ours for each of the `used` names, of a data set that lists all the `names`."""
    initials = {
        re.sub(r"\d", "", name) for name in map(_bare, names) if BY_INITIALS.fullmatch(name)
    }
    spellings = USUAL | INITIALS if len(initials) == 3 else USUAL
    ours = {name: mapping.get(name) or _understood(name, spellings) for name in used}
    if unknown := sorted(name for name in used if not ours[name]):
        raise RefusedError(
            f"{source}: unknown classes: {', '.join(unknown)}. Name them in --classes FILE or in "
            f'the folder\'s {MAPPING}, with lines such as "{unknown[0]}" = "1m"'
        )
    return ours


def read_mapping(file: Path) -> dict[str, str]:
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise RefusedError(f'{file} is not lines of "name" = "1m": {error}') from error
    mapping = {}
    for name, value in table.items():
        mapping[name] = _understood(str(value), {**USUAL, IGNORE: IGNORE})
        if not mapping[name]:
            raise RefusedError(
                f"{file}: {name} = {value!r} is no class; "
                f"give a tile such as 1m or 0p, {OTHER}, {BACK}, {UNNAMED} or {IGNORE}"
            )
    return mapping


def _bare(name: str) -> str:
    return re.sub(r"[\s_.-]", "", unicodedata.normalize("NFKC", name).lower())


def _understood(name: str, spellings: Mapping[str, str]) -> str:
    """Empty if it is not."""
    if _bare(name) in spellings:
        return spellings[_bare(name)]
    if BONUS.fullmatch(_bare(name)):
        return OTHER
    try:
        tiles = parse_typed(name)
    except InputError:
        return ""
    return tiles[0] if len(tiles) == 1 and tiles[0] in (*KINDS, *RED_FIVES) else ""
