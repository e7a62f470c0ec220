"""Rule sets: presets over named options. `data/options.json` describes each option."""

import difflib
import functools
import json
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from mjscoring.definitions import OPTIONS, PRESETS, PROBLEMS
from mjscoring.errors import InputError
from mjscoring.fields import is_tenths, whole

MAX_UMA = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    players: int
    red_man: int
    red_pin: int
    red_sou: int
    open_tanyao: bool
    ippatsu: bool
    ura_dora: bool
    kan_dora: bool
    kiriage: bool
    counted_yakuman: Literal["sanbaiman", "single", "multiple"]
    double_yakuman: bool
    stack_yakuman: bool
    dealt_best_wait: bool
    double_wind_fu: int
    rinshan_fu: bool
    renhou: Literal["none", "mangan", "yakuman"]
    least_han: Literal["one", "two", "two-from-five-honba"]
    open_riichi: bool
    north_value: bool

    honba_value: int
    tsumo_loss: bool
    liability: Literal["none", "yakuman", "whole"]
    liability_suukantsu: bool
    liability_honba: Literal["liable", "discarder"]
    multiple_ron: Literal["first", "double", "all"]
    multiple_ron_honba: Literal["first", "all"]
    multiple_ron_sticks: Literal["first", "own"]
    noten_payment: int
    nagashi_mangan: bool
    abortive_draws: bool
    chombo: Literal["mangan", "penalty"]

    length: Literal["east", "south"]
    start_points: int
    return_points: int
    goal_points: int
    uma: tuple[float, ...]
    floating_uma: tuple[tuple[float, ...], ...]
    rounded: bool
    busting: bool
    extension: bool
    dealer_repeats: Literal["tenpai", "win", "never"]
    dealer_stop: bool
    dealer_stop_choice: bool
    ties: Literal["seat", "shared"]
    leftover_sticks: Literal["first", "first-by-stick", "lost"]
    chombo_penalty: int
    yakitori: int
    bust_penalty: int

    @property
    def north_is_value(self) -> bool:
        return self.north_value and self.players == 3

    def han_needed(self, honba: int) -> int:
        """The least han that a win needs, without dora."""
        two = self.least_han == "two" or (self.least_han == "two-from-five-honba" and honba >= 5)
        return 2 if two else 1

    def red_fives(self, suit: str) -> int:
        """How many fives of the suit `m`, `p` or `s` are red."""
        return self.red_man if suit == "m" else self.red_pin if suit == "p" else self.red_sou


def rules_of(preset: str, options: Mapping[str, object] | None = None) -> Rules:
    """A preset with some options changed."""
    if preset not in PRESETS:
        raise InputError(f"there are no rules {reprlib.repr(preset)}: use {', '.join(PRESETS)}")
    return _with_options(preset, options) if options else _unchanged(preset)


def rule_warnings(rules: Rules) -> list[str]:
    """What is allowed, since a club or a stored game may have it, but is more likely a slip."""
    umas = [("uma", rules.uma), *(("floating_uma", uma) for uma in rules.floating_uma)]
    found = [
        PROBLEMS["uma-sum"]["en"].format(field=name, sum=f"{total:g}")
        for name, uma in umas
        if (total := round(sum(uma), 1))
    ]
    if rules.return_points < rules.start_points:
        found.append(PROBLEMS["negative-oka"]["en"])
    return found


@functools.cache
def _unchanged(preset: str) -> Rules:
    return _with_options(preset, {})


def _with_options(preset: str, options: Mapping[str, object]) -> Rules:
    values = preset_options(preset)
    for name, given in options.items():
        values[name] = whole(given)
        _check_option(name, values[name])
    if "return_points" not in options:
        # Otherwise raising only the starting points would make first place pay the oka.
        values["return_points"] = max(values["return_points"], values["start_points"])
    _check_together(values)
    values["uma"] = tuple(values["uma"])
    values["floating_uma"] = tuple(map(tuple, values["floating_uma"]))
    return Rules(**values)


def preset_options(preset: str) -> dict[str, Any]:
    """Every option of a preset, game settings included."""
    base = PRESETS[preset]["base"]
    return {**(preset_options(base) if base else {}), **PRESETS[preset]["options"]}


def _check_option(name: str, value: object) -> None:
    if name not in OPTIONS:
        near = difflib.get_close_matches(name[:50], OPTIONS, n=1)
        hint = f": did you mean {near[0]}?" if near else ""
        raise InputError(f"there is no option {reprlib.repr(name)}{hint}")
    spec = OPTIONS[name]
    match spec["type"]:
        case "boolean":
            fits, wanted = isinstance(value, bool), "true or false"
        case "choice":
            fits = type(value) in (int, str) and value in spec["choices"]
            wanted = " or ".join(json.dumps(choice) for choice in spec["choices"])
        case "integer":
            fits = type(value) is int and value in range(spec["min"], spec["max"] + 1, spec["step"])
            what = "a whole number" if spec["step"] == 1 else f"a multiple of {spec['step']}"
            wanted = f"{what} from {spec['min']} to {spec['max']}"
        case "uma":
            fits, wanted = _is_uma(value), "thousands by place, such as [15, 5, -5, -15]"
        case _:
            fits = isinstance(value, list | tuple) and all(_is_uma(row) for row in value)
            wanted = "a list of umas"
    if not fits:
        raise InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def _is_uma(value: object) -> bool:
    return isinstance(value, list | tuple) and all(is_tenths(each, MAX_UMA) for each in value)


def _check_together(values: Mapping[str, Any]) -> None:
    players = values["players"]
    # Every share must be a whole hundred, however many players split the sum.
    steps = {"honba_value": 100 * (players - 1), "noten_payment": 600 if players == 4 else 200}
    for name, step in steps.items():
        if values[name] % step:
            raise InputError(f"with {players} players {name} must be a multiple of {step}")
    if len(values["uma"]) != players:
        raise InputError(f"with {players} players uma must have {players} numbers")
    umas = (values["uma"], *values["floating_uma"])
    if values["rounded"] and any(each % 1 for uma in umas for each in uma):
        raise InputError("rounded results need an uma in whole numbers")
    table = values["floating_uma"]
    if table and [len(row) for row in table] != [players] * (players - 1):
        raise InputError(f"floating_uma must be empty, or {players - 1} umas of {players} numbers")
