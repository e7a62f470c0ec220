import gzip
import json

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
from mjbuild.node.process import run_node
from mjscoring.vectors.shorthand import case

GOOD = case("234567m345p22678s +8s") | {"id": "good", "note": "\u2028", "expect": {"points": 2000}}


@pytest.fixture
def verify(tmp_path):
    def run(content, *options):
        file = tmp_path / "hands.jsonl"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(main, ["verify", str(file), *options], catch_exceptions=False)

    return run


def test_takes_a_bom_crlf_and_blank_lines(verify):
    line = json.dumps(GOOD, ensure_ascii=False)
    result = verify(f"\ufeff{line}\r\n\r\n  \r\n{line}")
    assert (result.exit_code, result.stdout) == (0, "2 records checked: no mismatch\n")


def test_an_altered_value_is_named_for_both_engines(verify):
    altered = GOOD | {"id": "altered", "expect": {"han": 2, "points": 3900}}
    content = f"{json.dumps(GOOD)}\n{json.dumps(altered)}\n"
    result = verify(content)
    assert result.exit_code == 1
    assert result.stdout.startswith("altered, ")
    for engine in ("Python", "TypeScript"):
        assert f"{engine}: points is 2000, expected 3900" in result.stdout
    failure, summary = map(json.loads, verify(content, "--json").stdout.splitlines())
    assert (failure["id"], summary) == ("altered", {"checked": 2, "mismatched": 1, "unreadable": 0})


def test_a_refusal_and_a_score_do_not_pass_for_each_other(verify):
    records = [GOOD | {"expect": {"error": "no-yaku"}}, GOOD | {"flags": ["ippatsu"]}]
    assert "2 with a mismatch" in verify("\n".join(map(json.dumps, records))).stdout


def test_each_bad_line_is_named_and_the_rest_are_checked(verify):
    changes = {
        "expect is empty": {"expect": {}},
        "expect has the unknown key 'point'": {"expect": {"point": 1}},
        "expect is missing": {"expect": None},
        "there are no rules": {"rules": "house"},
        "there is no option": {"options": {"kiriagi": True}},
        "tsumo must be true or false": {"tsumo": "false"},
        "honba must be a whole number": {"honba": 1.5},
        "'12' is not in mpsz": {"dora": "12"},
        "each of melds must be an object": {"melds": ["111z"]},
        "seat must be": {"seat": "East"},
        "unknown key 'hand'": {"settle": {}},
        "not JSON: NaN": {"honba": float("nan")},
    }
    lines = {words: json.dumps(GOOD | change) for words, change in changes.items()}
    lines |= {"not JSON": "{", "a record must be": "[]", "nested too deeply": "[" * 10**6}
    result = verify("\n".join([*lines.values(), json.dumps(GOOD)]))
    *reports, summary = result.stdout.splitlines()
    assert result.exit_code == 1
    assert summary == f"1 record checked: no mismatch, {len(lines)} unreadable"
    for number, (report, words) in enumerate(zip(reports, lines, strict=True), 1):
        assert f"line {number}: {words}" in report


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\n\n", "no record"),
        (json.dumps(GOOD).encode("utf-16"), "not UTF-8"),
        (b'{"\xe9', "not UTF-8"),
    ],
)
def test_a_file_without_records_fails(verify, content, words):
    result = verify(content)
    assert result.exit_code == 1
    assert words in result.stdout


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"riichi": True}, 'write "flags": ["riichi"]'),
        ({"isRiichi": 1}, 'write "flags": ["riichi"]'),
        ({"double_riichi": 1}, 'write "flags": ["double-riichi"]'),
        ({"dora_indicators": "1s"}, 'write "dora"'),
        ({"Tsumo": False}, 'write "tsumo"'),
        ({"meld": []}, 'write "melds"'),
        ({"kiriage": True}, 'write "options": {"kiriage"'),
        ({"reach": True}, "the keys are"),
        ({"melds": [{"kind": "kan", "tiles": "1111z", "closed": True}]}, "'closed' in melds"),
        ({"settle": {"chombo": [1]}}, "it belongs in a hand record"),
    ],
)
def test_a_key_that_may_bear_on_the_score_is_refused_by_both_engines(verify, change, words):
    result = verify(json.dumps(GOOD | change))
    assert (result.exit_code, words in result.stdout) == (1, True), result.stdout
    assert "unknown key" in run_node("verify", json.dumps([GOOD | change]))


def test_a_key_of_ones_own_is_ignored_and_named_once(verify):
    result = verify(f"{json.dumps(GOOD | {'source': 'a book', 'file': 'a.jpg'})}\n" * 3)
    assert (result.exit_code, result.stderr) == (0, "Warning: these keys are ignored: source\n")


@pytest.mark.parametrize("document", [GOOD, [GOOD, GOOD]])
def test_takes_an_indented_record_or_a_list(verify, document):
    assert "checked: no mismatch" in verify(json.dumps(document, indent=2)).stdout


TENHOU_JSON = {"title": [], "name": [*"ABCD"], "log": [[[0, 0, 0], list(range(2000))]]}


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize(
    ("content", "seems"),
    [
        (b'<mjloggm ver="2.3">\n' + b"<T1/>\n" * 2000, "a Tenhou log"),
        (json.dumps(TENHOU_JSON).encode(), "a Tenhou log"),
        (json.dumps(TENHOU_JSON, indent=1).encode(), "a Tenhou log"),
        (gzip.compress(b"<mjloggm>", mtime=0), "a gzip file"),
        (b'{"type": "start_game"}\n' * 2000, "an mjai log"),
        (b'{"format": "mjbuild-backup", "games": []}', "a backup of the app"),
        (b"hand,win\n" * 2000, "text of another kind"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_gets_one_line(tmp_path, command, content, seems):
    (tmp_path / "log").write_bytes(content)
    result = CliRunner().invoke(main, [command, str(tmp_path / "log")])
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert f"seems to be {seems}" in result.output
    assert "records are wanted" in result.output


def test_game_records_are_sent_to_replay(verify):
    assert "`mjbuild replay`" in verify('{"rules": "wrc", "deals": []}').stdout


def test_many_failures_give_a_short_list(verify):
    content = f"{json.dumps(GOOD | {'expect': {'han': 9}})}\n" * 500
    *shown, more, summary = verify(content).stdout.splitlines()
    assert (len(shown), more[:16]) == (20, "... and 480 more")
    assert summary == "500 records checked: 500 with a mismatch"
    assert len(verify(content, "--json").stdout.splitlines()) == 501


def test_a_missing_file_does_not_stop_the_others(verify, tmp_path):
    result = verify(json.dumps(GOOD), str(tmp_path / "absent.jsonl"))
    assert result.exit_code == 1
    assert "absent.jsonl: cannot be read" in result.stdout
    assert "1 record checked" in result.stdout
