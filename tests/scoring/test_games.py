"""Constructed games, worked out from the rules, replayed by both engines."""

import copy
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.files.json_lines import Line, read_lines
from mjbuild.node.process import run_node
from mjbuild.node.twin import replay_games
from mjscoring.rules import preset_options
from mjscoring.vectors.shorthand import draw, win


def game(rules, deals, results, *, sticks_to=(), length="east", rounded=False, **options):
    """A deal is (`"round honba sticks"` before it, its outcome, each player's change).

    Any other entry is given as it stands in a record.
    """
    start = options.get("start_points", preset_options(rules)["start_points"])
    scores = [start] * len(results)
    records = []
    for entry in deals:
        if isinstance(entry, dict):
            changes = entry.get("points", [0] * len(scores))
            scores = entry.get("scores") or [
                sum(each) for each in zip(scores, changes, strict=True)
            ]
            records.append(entry)
            continue
        before, outcome, changes = entry
        name, honba, sticks = before.split()
        scores = [score + change for score, change in zip(scores, changes, strict=True)]
        state = {"round": name, "honba": int(honba), "sticks": int(sticks), "scores": scores}
        records.append(state | outcome)
    final = [score + dict(sticks_to).get(player, 0) for player, score in enumerate(scores)]
    return {
        "rules": rules,
        "options": options,
        "length": length,
        "start": start,
        "rounded": rounded,
        "deals": records,
        "final": {"scores": final, "results": results},
    }


def won(*wins, riichi=()):
    return {"wins": list(wins), "riichi": list(riichi)}


def drawn(*tenpai, riichi=()):
    return {"draw": draw("exhaustive", *tenpai), "riichi": list(riichi)}


def passed(rounds, honba=0, players=4):
    """Deals in which nobody is tenpai."""
    return [(f"{r} {honba + n} 0", drawn(), [0] * players) for n, r in enumerate(rounds.split())]


EAST = [
    ("E1 0 0", won(win(1, 2, 5)), [0, 8000, -8000, 0]),
    ("E2 0 0", won(win(0, 3, 1, 30)), [1000, 0, 0, -1000]),
    ("E3 0 0", drawn(), [0, 0, 0, 0]),
    ("E4 1 0", won(win(2, 3, 2, 30)), [0, 0, 2300, -2300]),
]
CHOMBO = {"chombo": [3], "riichi": [0]}
DEALER_LEADS = [*passed("E1 E2 E3"), ("E4 3 0", won(win(3, 0, 5)), [-12900, 0, 0, 12900])]
BUST = [("E1 0 0", won(win(1, 2, yakuman=1)), [0, 32000, -32000, 0])]
STICK_LEFT = [*passed("E1 E2 E3"), ("E4 3 0", drawn(1, riichi=[1]), [-1000, 2000, -1000, -1000])]
TIED_WITH_STICK = [
    ("E1 0 0", won(win(1, 3, 2, 30)), [0, 2000, 0, -2000]),
    ("E2 0 0", won(win(0, 3, 4, 30)), [8000, 0, 0, -8000]),
    ("E3 0 0", won(win(1, 3, 5)), [0, 8000, 0, -8000]),
    ("E4 0 0", drawn(0, 2, riichi=[2]), [1500, -1500, 500, -1500]),
]
TWO_RONS = won(win(0, 2, 1, 30), win(3, 2, 2, 30))
THREE_RONS = won(win(0, 2, 1, 30), win(1, 2, 1, 30), win(3, 2, 5))
SANMA = [
    ("E1 0 0", won(win(1, None, 5)), [-4000, 6000, -2000]),
    ("E2 0 0", drawn(2), [-1000, -1000, 2000]),
    ("E3 1 0", won(win(1, 2, 3, 30)), [0, 4100, -4100]),
]

LATE = {"type": "adjustment", "reason": "late", "results": [0, -2.5, 0, 0]}
DEALER_WINS = ("E1 0 0", won(win(0, 1, 1, 30)), [1500, -1500, 0, 0])
DEALER_TENPAI = ("E1 0 0", drawn(0), [3000, -1000, -1000, -1000])
TWO_STICKS_LEFT = [
    ("E1 0 0", won(win(3, 2, 1, 30)), [0, 0, -1000, 1000]),
    ("E2 0 0", drawn(0, 1, 2, riichi=[0, 1]), [0, 0, 1000, -3000]),
    {"type": "end"},
]

GAMES = {
    "raising only the start leaves no oka to pay": game(
        "majsoul", EAST, [6, 23, -20.7, -8.3], start_points=30000
    ),
    "a game stored with a negative oka keeps it": game(
        "majsoul", EAST, [11, 8, -15.7, -3.3], start_points=30000, return_points=25000
    ),
    "three share first place, and each of two sticks": game(
        "mleague", TWO_STICKS_LEFT, [12.5, 12.3, 12.2, -37], sticks_to={0: 800, 1: 600, 2: 600}
    ),
    "a game stored with the sum of the sticks split keeps that": game(
        "mleague",
        TWO_STICKS_LEFT,
        [12.4, 12.4, 12.2, -37],
        sticks_to={0: 700, 1: 700, 2: 600},
        leftover_sticks="first",
    ),
    "uma in halves": game("wrc", EAST, [3.5, 15.5, -13.2, -5.8], uma=[7.5, 2.5, -2.5, -7.5]),
    "the dealer repeats by a win only": game(
        "wrc", [DEALER_TENPAI, *passed("E2 E3 E4", 1)], [18, -6, -6, -6], dealer_repeats="win"
    ),
    "the dealer never repeats": game(
        "wrc", [DEALER_WINS, *passed("E2 E3 E4")], [16.5, -16.5, 0, 0], dealer_repeats="never"
    ),
    "the dealer chooses to stop": game(
        "majsoul", DEALER_LEADS, [-27.9, 5, -5, 27.9], dealer_stop_choice=True
    ),
    "the dealer's choice to stop is an entry": game(
        "majsoul", [*DEALER_LEADS, {"type": "end"}], [-27.9, 5, -5, 27.9], dealer_stop_choice=True
    ),
    "in an extension the dealer has no choice": game(
        "majsoul",
        [*passed("E1 E2 E3 E4"), ("S1 4 0", won(win(0, 1, 5)), [13200, -13200, 0, 0])],
        [28.2, -28.2, 5, -5],
        dealer_stop_choice=True,
    ),
    "the dealer chooses to play on": game(
        "majsoul", [*DEALER_LEADS, *passed("E4", 4)], [-27.9, 5, -5, 27.9], dealer_stop_choice=True
    ),
    "yakitori": game("wrc", EAST, [9.4, 26.3, -17.4, -18.3], yakitori=10),
    "no yakitori where nobody won": game("wrc", passed("E1 E2 E3 E4"), [0] * 4, yakitori=10),
    "bust penalty": game("majsoul", BUST, [5, 57, -57, -5], bust_penalty=10),
    "two winners share the bust penalty": game(
        "majsoul",
        [("E1 0 0", won(win(1, 2, 8), win(3, 2, 6)), [0, 16000, -28000, 12000])],
        [-5, 36, -53, 22],
        bust_penalty=10,
    ),
    "a penalty after the end counts, and moves no place": game(
        "wrc", [*EAST, LATE], [6, 20.5, -20.7, -8.3]
    ),
    "an adjustment of points moves places": game(
        "wrc",
        [{"type": "adjustment", "reason": "sticks", "points": [0, -8000, 8000, 0]}, *EAST],
        [6, -5, 17.3, -18.3],
    ),
    "time: finish this deal": game("wrc", [{"type": "time"}, EAST[0]], [0, 23, -23, 0]),
    "time: play one more, and a chombo is no deal": game(
        "ema",
        [{"type": "time", "more": 1}, ("E1 0 0", CHOMBO, [0] * 4), *EAST[:2]],
        [6, 23, -23, -26],
    ),
    "final scores only": game(
        "tenhou",
        [{"type": "final-scores", "scores": [41200, 30000, 28800, -1000], "sticks": 1}],
        [52.2, 10, -11.2, -51],
        sticks_to={0: 1000},
    ),
    "east only": game("tenhou", EAST, [6, 43, -31, -18], rounded=True),
    "decimal results": game("tenhou", EAST, [6, 43, -30.7, -18.3]),
    "majsoul uma": game("majsoul", EAST, [6, 23, -20.7, -8.3]),
    "mleague uma and oka": game("mleague", EAST, [6, 53, -40.7, -18.3]),
    "wrc uma": game("wrc", EAST, [6, 23, -20.7, -8.3]),
    "jpml-a, two afloat": game("jpml-a", EAST, [5, 16, -13.7, -7.3]),
    "jpml-a, three afloat": game("jpml-a", [EAST[0], *passed("E2 E3 E4")], [2, 16, -20, 2]),
    "jpml-a, one afloat, and its last stick lost": game("jpml-a", STICK_LEFT, [-5, 14, -5, -5]),
    "the last stick goes to first place": game(
        "ema", STICK_LEFT, [-6, 18, -6, -6], sticks_to={1: 1000}
    ),
    "kiriage": game("ema", TIED_WITH_STICK, [25.5, 13.5, -4.5, -34.5], sticks_to={0: 1000}),
    "three share first place, and its stick": game(
        "mleague",
        [
            *passed("E1 E2"),
            ("E3 2 0", drawn(0, 1, 2, 3, riichi=[3]), [0, 0, 0, -1000]),
            ("E3 3 1", drawn(), [0, 0, 0, 0]),
            ("E4 4 1", drawn(), [0, 0, 0, 0]),
        ],
        [12.1, 12, 11.9, -36],
        sticks_to={0: 400, 1: 300, 2: 300},
    ),
    "all tied, shared": game("wrc", passed("E1 E2 E3 E4"), [0, 0, 0, 0]),
    "an east game extends through south only, and ties go by seat": game(
        "tenhou", passed("E1 E2 E3 E4 S1 S2 S3 S4"), [35, 5, -15, -25]
    ),
    "an extension ends once someone has the goal": game(
        "majsoul",
        [*passed("E1 E2 E3 E4"), ("S1 4 0", won(win(2, 1, 3, 30)), [0, -5100, 5100, 0])],
        [5, -20.1, 20.1, -5],
    ),
    "a south game extends through west": game(
        "majsoul", passed("E1 E2 E3 E4 S1 S2 S3 S4 W1 W2 W3 W4"), [15, 5, -5, -15], length="south"
    ),
    "no extension": game("mleague", passed("E1 E2 E3 E4 S1 S2 S3 S4"), [0] * 4, length="south"),
    "the leading dealer stops": game("majsoul", DEALER_LEADS, [-27.9, 5, -5, 27.9]),
    "the leading dealer plays on": game(
        "wrc", [*DEALER_LEADS, *passed("E4", 4)], [-27.9, 0, 0, 27.9]
    ),
    "an abortive draw never ends a game": game(
        "jpml-a",
        [*passed("E1 E2 E3"), ("E4 3 0", {"draw": draw("abortive")}, [0] * 4), *passed("E4", 4)],
        [0, 0, 0, 0],
        abortive_draws=True,
    ),
    "busting": game("majsoul", BUST, [5, 47, -47, -5]),
    "no busting": game("ema", [*BUST, *passed("E2 E3 E4")], [0, 47, -47, 0]),
    "chombo as a reverse mangan": game(
        "tenhou",
        [("E1 0 0", CHOMBO, [4000, 2000, 2000, -8000]), *EAST],
        [10, 45, -18.7, -36.3],
    ),
    **{
        f"chombo after uma, {rules}": game(rules, [("E1 0 0", CHOMBO, [0] * 4), *EAST], results)
        for rules, results in {
            "mleague": [6, 53, -40.7, -38.3],
            "wrc": [6, 23, -20.7, -38.3],
            "ema": [6, 23, -20.7, -28.3],
            "jpml-a": [5, 16, -13.7, -27.3],
        }.items()
    },
    "chombo keeps the honba and the old sticks": game(
        "wrc",
        [
            ("E1 0 0", drawn(1, riichi=[1]), [-1000, 2000, -1000, -1000]),
            ("E2 1 1", CHOMBO, [0, 0, 0, 0]),
            ("E2 1 1", won(win(0, 2, 1, 30)), [2300, 0, -1300, 0]),
            *passed("E3 E4"),
        ],
        [6.3, 17, -17.3, -36],
    ),
    "the head bump passes the dealer by": game(
        "wrc", [("E1 0 0", TWO_RONS, [0, 0, -2000, 2000]), *passed("E2 E3 E4")], [0, 0, -17, 17]
    ),
    "a dealer among the winners repeats": game(
        "ema",
        [("E1 0 0", TWO_RONS, [1500, 0, -3500, 2000]), *passed("E1 E2 E3 E4", 1)],
        [6.5, -5, -18.5, 17],
    ),
    "three rons abort": game(
        "tenhou",
        [("E1 0 0", THREE_RONS, [0] * 4), *passed("E1 E2 E3 E4", 1)],
        [35, 5, -15, -25],
        extension=False,
    ),
    "three rons are paid": game(
        "majsoul",
        [("E1 0 0", THREE_RONS, [1500, 1000, -10500, 8000]), *passed("E1 E2 E3 E4", 1)],
        [6.5, -4, -25.5, 23],
    ),
    "tenhou-sanma": game("tenhou-sanma", SANMA, [-30, 39, -9], rounded=True),
    "majsoul-sanma": game("majsoul-sanma", SANMA, [-20, 24.1, -4.1]),
}


@pytest.fixture(scope="module")
def checked():
    lines = [Line(name, record) for name, record in GAMES.items()]
    return dict(zip(GAMES, replay_games(lines), strict=True))


@pytest.mark.parametrize("name", GAMES)
def test_constructed_game(checked, name):
    assert (checked[name].error, checked[name].mismatches) == ("", ())


@pytest.mark.parametrize(("command", "file"), [("verify", "hands"), ("replay", "games")])
def test_the_corrections_of_the_presets(command, file):
    path = Path(__file__).parent / "faults" / f"{file}.jsonl"
    result = CliRunner().invoke(main, [command, str(path)])
    assert (result.exit_code, result.stdout.split(": ")[-1]) == (0, "no mismatch\n")


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([{"type": "final-scores", "scores": [30000] * 3 + [29900]}], "119900, not 120000"),
        ([{"type": "final-scores", "scores": [30000] * 4}, drawn()], "either deals or final"),
        ([LATE | {"reason": " "}], "needs a reason"),
        ([LATE | {"results": [0, 0, 0, 0]}], "must change"),
        ([LATE | {"results": [0.25, 0, 0, 0]}], "tenths"),
        ([LATE | {"results": ["1", 0, 0, 0]}], "tenths"),
        ([LATE | {"points": [50, 0, 0, 0]}], "multiples of 100"),
        ([{"type": "time", "more": 2}], "0 or 1"),
        ([{"type": "bonus"}], "type must be"),
        ([drawn() | {"tenpai": [1]}], "unknown key 'tenpai' in deal"),
        ([won({"winner": 1, "loser": 2, "han": 5})], "unknown key 'loser' in wins"),
    ],
)
def test_both_engines_refuse_an_impossible_entry(entries, words):
    record = {"rules": "wrc", "deals": entries, "final": {"scores": [], "results": []}}
    assert words in replay_games([Line("", record)])[0].error
    assert "error" in json.loads(run_node("replay", json.dumps([record])))[0]


def test_real_games(data_dir):
    lines = [line for file in (data_dir / "games").glob("*.jsonl") for line in read_lines(file)]
    assert lines
    assert [each for each in replay_games(lines) if each.error or each.mismatches] == []


def test_replay_names_each_altered_game(tmp_path):
    alterations = {
        "deal 2: scores": lambda g: g["deals"][1].update(scores=[25000] * 4),
        "deal 4: honba": lambda g: g["deals"][3].update(honba=0),
        "deal 3: sticks": lambda g: g["deals"][2].update(sticks=1),
        "deal 3: round": lambda g: g["deals"][2].update(round="E2"),
        "final: results": lambda g: g["final"].update(results=[6, 43, -31, -18.1]),
        "final: scores": lambda g: g["final"].update(scores=[25000] * 4),
        "the game is not over": lambda g: g["deals"].pop(),
        "deal 5: the game is already over": lambda g: g["deals"].append(g["deals"][-1]),
        "deal 1: wins must name": lambda g: g["deals"][0]["wins"][0].update(winner=4),
        "final is missing": lambda g: g.pop("final"),
    }
    records = [GAMES["east only"]]
    for number, alter in enumerate(alterations.values()):
        records.append(copy.deepcopy(GAMES["east only"]) | {"id": f"altered-{number}"})
        alter(records[-1])
    file = tmp_path / "games.jsonl"
    file.write_text("\n".join(map(json.dumps, records)))
    result = CliRunner().invoke(main, ["replay", str(file)])
    *lines, summary = result.stdout.splitlines()
    assert result.exit_code == 1
    assert summary == "9 games checked: 8 with a mismatch, 2 unreadable"
    for number, (line, words) in enumerate(zip(lines, alterations, strict=True)):
        assert line.startswith(f"altered-{number}, {file} line {number + 2}: {words}")
