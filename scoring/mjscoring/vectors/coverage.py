"""What a set of vectors exercises, measured from its records and their results."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from mjscoring.definitions import FU_REASONS, OPTIONS, PRESETS, REFUSALS, YAKU
from mjscoring.fields import Json
from mjscoring.records import evaluate, rules_from_record
from mjscoring.shapes import Wait
from mjscoring.vectors.constructed import option_values

Feature = tuple[str, str]

LIMITS = ("no limit", "mangan", "haneman", "baiman", "sanbaiman", "counted-yakuman", "yakuman")
# These change no result of a record. They allow a kind of draw, or are covered by the presets.
UNSEEN_OPTIONS = ("players", "nagashi_mangan", "abortive_draws")

WANTED: dict[str, list[str]] = {
    "presets": list(PRESETS),
    "yaku, closed": list(YAKU),
    "yaku, open": [name for name, row in YAKU.items() if row["open"]],
    "waits won on": list(get_args(Wait)),
    # More than 140 needs four kans or four concealed triplets, which are yakuman.
    "fu": [str(fu) for fu in (20, 25, *range(30, 141, 10))],
    "fu reasons": list(FU_REASONS),
    "limits": [
        f"{limit}, {seat} {how}"
        for limit in LIMITS
        for seat in ("dealer", "non-dealer")
        for how in ("ron", "tsumo")
    ],
    "yakuman multiples": [str(multiple) for multiple in range(1, 7)],
    "option values that change a result": [
        f"{name}={json.dumps(value)}"
        for name, spec in OPTIONS.items()
        if spec["group"] != "game" and name not in UNSEEN_OPTIONS
        for value in option_values(name)
    ],
    # A record without `win` asks for waits, so none can lack the winning tile.
    "refusals": [detail for detail in REFUSALS if detail != "win-missing"],
    "shanten": [str(shanten) for shanten in range(7)],
    "number of waits": ["1", "2", "3", "9", "13"],
    "settlements": [
        *(
            f"{kind}, {players} players"
            for players in (3, 4)
            for kind in (
                *("ron", "tsumo", "ron with liability", "tsumo with liability", "2 rons"),
                *("abortive", "nagashi", "chombo"),
                *(f"{ready} tenpai" for ready in range(players + 1)),
            )
        ),
        "3 rons, 4 players",
    ],
}


class Row(NamedTuple):
    topic: str
    wanted: int
    missing: list[str]


def coverage(records: Iterable[Json]) -> list[Row]:
    seen = {feature for record in records for feature in features(record)}
    return [
        Row(topic, len(wanted), [each for each in wanted if (topic, each) not in seen])
        for topic, wanted in WANTED.items()
    ]


def features(record: Json) -> Iterator[Feature]:
    """The record's `expect` must be a whole result."""
    result = record["expect"]
    yield "presets", record["rules"]
    for name, value in record.get("options", {}).items():
        others = (record["options"] | {name: other} for other in option_values(name))
        if any(evaluate({**record, "options": options}) != result for options in others):
            yield "option values that change a result", f"{name}={json.dumps(value)}"
    if "error" in result:
        yield "refusals", result["detail"]
    elif "waits" in result:
        yield "shanten", str(result["shanten"])
        yield "number of waits", str(len(result["wait_values"]))
    elif "changes" in result:
        players = rules_from_record(record).players
        yield "settlements", f"{_settlement_kind(record['settle'])}, {players} players"
    else:
        yield from _score_features(record, result)


def _score_features(record: Json, result: Json) -> Iterator[Feature]:
    closed = all(meld["kind"] == "ankan" for meld in record.get("melds", ()))
    for name in result["yaku"]:
        yield "yaku, closed" if closed else "yaku, open", name
    for reason, _, _ in result["fu_lines"]:
        yield "fu reasons", reason
    seat = "dealer" if record.get("seat") == "E" else "non-dealer"
    how = "tsumo" if record.get("tsumo") else "ron"
    yield "limits", f"{result['limit'] or 'no limit'}, {seat} {how}"
    yield "waits won on", result["wait"]
    yield "fu", str(result["fu"])
    yield "yakuman multiples", str(result["yakuman"])


def _settlement_kind(deal: Json) -> str:
    if "chombo" in deal:
        return "chombo"
    if draw := deal.get("draw"):
        return f"{len(draw['tenpai'])} tenpai" if draw["kind"] == "exhaustive" else draw["kind"]
    first, *others = deal["wins"]
    if others:
        return f"{len(others) + 1} rons"
    how = "tsumo" if first["from"] is None else "ron"
    return f"{how} with liability" if "liable" in first else how
