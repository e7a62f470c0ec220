"""Rule sets: presets over named options. `data/options.json` describes each option."""

import difflib
import json
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from mjscoring.errors import InputError
from mjscoring.tables import OPTIONS, PRESETS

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

    def red_fives(self, suit: str) -> int:
        """How many fives of the suit `m`, `p` or `s` are red."""
        return self.red_man if suit == "m" else self.red_pin if suit == "p" else self.red_sou


def resolve_rules(preset: str = "tenhou", options: Mapping[str, object] | None = None) -> Rules:
    """A preset with some options changed. Game settings are checked, but only the app uses them."""
    if preset not in PRESETS:
        raise InputError(f"there are no rules {reprlib.repr(preset)}: use {', '.join(PRESETS)}")
    for name, value in (options or {}).items():
        _check_option(name, value)
    values: dict[str, Any] = {**preset_options(preset), **(options or {})}
    if "return_points" not in (options or {}):
        # Otherwise raising only the starting points would make first place pay the oka.
        values["return_points"] = max(values["return_points"], values["start_points"])
    _check_together(values)
    return Rules(**{name: values[name] for name in OPTIONS if OPTIONS[name]["group"] != "game"})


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
            fits, wanted = _is_uma(value), "whole thousands by place, such as [15, 5, -5, -15]"
        case _:
            fits = isinstance(value, list | tuple) and all(_is_uma(row) for row in value)
            wanted = "a list of umas"
    if not fits:
        raise InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def _is_uma(value: object) -> bool:
    return isinstance(value, list | tuple) and all(
        type(each) is int and abs(each) <= MAX_UMA for each in value
    )


def _check_together(values: Mapping[str, Any]) -> None:
    players = values["players"]
    # Every share must be a whole hundred, however many players split the sum.
    steps = {"honba_value": 100 * (players - 1), "noten_payment": 600 if players == 4 else 200}
    for name, step in steps.items():
        if values[name] % step:
            raise InputError(f"with {players} players {name} must be a multiple of {step}")
    if len(values["uma"]) != players:
        raise InputError(f"with {players} players uma must have {players} numbers")
    table = values["floating_uma"]
    if table and [len(row) for row in table] != [players] * (players - 1):
        raise InputError(f"floating_uma must be empty, or {players - 1} umas of {players} numbers")
