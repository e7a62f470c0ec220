"""The keys that a record may have. None is passed over in silence, since it could be a lost han."""

import functools
import re
import reprlib
import warnings
from difflib import get_close_matches

from mjscoring.definitions import KEYS, OPTIONS
from mjscoring.errors import InputError
from mjscoring.fields import Json
from mjscoring.hand import FLAGS, MELD_KINDS

_ALLOWED = {
    kind: frozenset((*keys, *KEYS["notes"], *(KEYS["photo"] if kind == "hand" else ())))
    for kind, keys in KEYS.items()
}
_NESTED = frozenset(("melds", "settle", "wins", "draw", "deals", "final"))
# What to write in place of a key that belongs elsewhere, or that other programs use.
_ADVICE = {
    **{name: f'"options": {{"{name}": ...}}' for name in OPTIONS},
    **{flag: f'"flags": ["{flag}"]' for flag in FLAGS},
    **{kind: f'"melds": [{{"kind": "{kind}", "tiles": ...}}]' for kind in MELD_KINDS},
    "dealer": '"seat": "E"',
    "ron": '"tsumo": false',
    "wind": '"seat" or "round"',
    "indicators": '"dora" or "ura"',
    "preset": '"rules"',
}


def foreign_keys(record: Json, kind: str) -> list[str]:
    """The record's top-level keys that have nothing to do with mahjong, such as `source`.

    Raises `InputError` for any other unknown key: one that looks meant for the engine, one that
    is true, or one below the top level. `kind` is a key of `data/keys.json`.
    """
    unknown = [key for key in record if key not in _ALLOWED[kind]]
    for key in unknown:
        if record[key] is True or _advice(str(key), kind):
            raise _unknown(key, kind)
    _check_nested(record, kind)
    return unknown


def warn_of_foreign_keys(record: Json, kind: str) -> None:
    for key in foreign_keys(record, kind):
        warnings.warn(f"the key {key!r} of a {kind} record is ignored", stacklevel=3)


def _check_nested(source: Json, kind: str) -> None:
    for key in _NESTED.intersection(source, _ALLOWED[kind]):
        for item in source[key] if isinstance(source[key], list) else [source[key]]:
            if not isinstance(item, dict):
                continue
            inner = str(item.get("type") or "deal") if key == "deals" else key
            # A type that does not exist is reported when the entry is read.
            if inner in _ALLOWED:
                if unknown := item.keys() - _ALLOWED[inner]:
                    raise _unknown(min(unknown), inner)
                _check_nested(item, inner)


def _unknown(key: str, kind: str) -> InputError:
    top = kind in ("hand", "settlement", "game")
    advice = _advice(str(key), kind) if top else None
    advice = advice or f"the keys are {', '.join(KEYS[kind])}, and note for your own data"
    return InputError(f"unknown key {reprlib.repr(key)}{'' if top else f' in {kind}'}: {advice}")


@functools.lru_cache(maxsize=1000)
def _advice(key: str, kind: str) -> str | None:
    """What to write, if the key or one of its words is, or nearly is, a word of the engine."""
    known = _ADVICE | {name: f'"{name}"' for name in KEYS[kind]}
    if kind == "settlement":
        known |= {name: f'"settle": {{"{name}": ...}}' for name in KEYS["settle"]}
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", key[:50])]
    near = get_close_matches("_".join(words), known, n=1, cutoff=0.8)
    near += (word for word in words if word in known)
    if near:
        return f"write {known[near[0]]}"
    if kind != "hand" and key in KEYS["hand"]:
        return "it belongs in a hand record"
    return "it belongs under settle" if key in KEYS["settle"] else None
