import json

import pytest
from click.testing import CliRunner

from mjbuild.cli.main import main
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
        "a deal ends by exactly one": {"settle": {}},
        "not JSON: NaN": {"honba": float("nan")},
    }
    lines = {words: json.dumps(GOOD | change) for words, change in changes.items()}
    lines |= {"not JSON": "{", "a record must be": "[]", "not JSON: max": "[" * 100_000}
    result = verify("\n".join([*lines.values(), json.dumps(GOOD)]))
    *reports, summary = result.stdout.splitlines()
    assert result.exit_code == 1
    assert summary == f"1 record checked: no mismatch, {len(lines)} unreadable"
    for number, (report, words) in enumerate(zip(reports, lines, strict=True), 1):
        assert f"line {number}: {words}" in report


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"\n\n", "no record"), (json.dumps(GOOD).encode("utf-16"), "not UTF-8"), (b"\xe9", "UTF-8")],
)
def test_a_file_without_records_fails(verify, content, words):
    result = verify(content)
    assert result.exit_code == 1
    assert words in result.stdout


def test_a_missing_file_does_not_stop_the_others(verify, tmp_path):
    result = verify(json.dumps(GOOD), str(tmp_path / "absent.jsonl"))
    assert result.exit_code == 1
    assert "absent.jsonl: cannot be read" in result.stdout
    assert "1 record checked" in result.stdout
