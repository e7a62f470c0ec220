"""Hand records in one line, for tables of cases."""

from typing import Any

from mjscoring.definitions import PRESETS
from mjscoring.hand import FLAGS, MELD_KINDS


def case(line: str, **options: object) -> dict[str, Any]:
    """`"123m456p11789s +9s pon:555z tsumo seat=E dora=4m honba=1 wrc"`, with rule options.

    The concealed tiles come first, and `+` names the winning tile among them. The word
    `tenhou` is the flag; the rules of that name are the default.
    """
    hand, *words = line.split()
    record: dict[str, Any] = {"rules": "tenhou", "hand": hand}
    for word in words:
        kind, _, tiles = word.partition(":")
        key, _, value = word.partition("=")
        if word.startswith("+"):
            record["win"] = word[1:]
        elif kind in MELD_KINDS:
            record.setdefault("melds", []).append({"kind": kind, "tiles": tiles})
        elif word in FLAGS:
            record.setdefault("flags", []).append(word)
        elif word in PRESETS:
            record["rules"] = word
        elif word == "tsumo":
            record["tsumo"] = True
        elif key in ("honba", "sticks", "kita"):
            record[key] = int(value)
        elif key in ("seat", "round", "dora", "ura"):
            record[key] = value
        else:
            raise ValueError(f"unknown word {word!r} in {line!r}")
    return record | ({"options": options} if options else {})


def deal(rules: str = "tenhou", **outcome: object) -> dict[str, Any]:
    """A settlement record."""
    return {"rules": rules, "settle": outcome}


def win(
    winner: int, discarder: int | None, han: int = 0, fu: int = 0, **more: int
) -> dict[str, Any]:
    return {"winner": winner, "from": discarder, "han": han, "fu": fu, **more}


def draw(kind: str, *tenpai: int, nagashi: tuple[int, ...] = ()) -> dict[str, Any]:
    return {"kind": kind, "tenpai": list(tenpai), "nagashi": list(nagashi)}
