"""Plants single faults in a copy of the TypeScript twin; the vectors or the games must catch each.

python -m tests.scoring.planted_faults
"""

import functools
import json
import shutil
import sys
import tempfile
from pathlib import Path

from mjbuild.node.process import PWA, ROOT, node_executable, npm_project, run_tool
from mjscoring.records import differences
from mjscoring.vectors import reference_vectors, site_vectors
from tests.scoring.needs import check_needs, unfinished
from tests.scoring.random_games import RECORDS, comparable, in_python

SOURCES = Path("pwa/src")

# A file of the twin, a text that stands in it once, and what replaces that text.
FAULTS = [
    ("tiles.ts", "if (kind === CHUN) return kindName(HAKU);", "if (kind === CHUN) return '1z';"),
    ("tiles.ts", "if (kind === NORTH) return kindName(EAST);", ""),
    ("tiles.ts", "kind === 0 && players === 3", "false"),
    ("tiles.ts", "kind < EAST && kind % 9 < 7", "kind % 9 < 7"),
    ("shapes.ts", "counts[kind] !== 0 && counts[kind] !== 2", "counts[kind] % 2 !== 0"),
    ("view.ts", 'wait === "shanpon" && !hand.tsumo', "false"),
    ("view.ts", 'win % 9 === 6 ? "penchan" : "ryanmen"', '"ryanmen"'),
    ("view.ts", 'win % 9 === 2 ? "penchan" : "ryanmen"', '"ryanmen"'),
    ("view.ts", "return rules.double_wind_fu;", "return 4;"),
    ("view.ts", ' && v.wait === "ryanmen"', ""),
    ("yaku.ts", "v.rules.ippatsu && ", ""),
    ("yaku.ts", "(v.hand.closed || v.rules.open_tanyao)", "true"),
    ("yaku.ts", ".length % 2).length", ".length).length"),
    ("yaku.ts", "v.runs.length > 0 &&", ""),
    ("yaku.ts", "r % 9 === 0 && ", ""),
    ("yaku.ts", '"23468s6z"', '"23468s56z"'),
    ("yaku.ts", "v.counts[v.win] > NINE_GATES[v.win % 9]", "v.counts[v.win] === 2"),
    ("yaku.ts", "DRAGONS.includes(v.pair) && ", ""),
    ("yaku.ts", "v.hand.closed ? YAKU[id].closed : YAKU[id].open", "YAKU[id].closed"),
    ("yaku.ts", "v.rules.double_yakuman ? value : 1", "value"),
    ("yaku.ts", "counts[NORTH] += hand.kita;", ""),
    ("yaku.ts", "rules.kan_dora ? indicators : indicators.slice(0, 1)", "indicators"),
    ("yaku.ts", "hand.riichi && rules.ura_dora", "rules.ura_dora"),
    ("yaku.ts", " && redFives(tile[1], rules) > 0", ""),
    ("fu.ts", "(isOrphan(kind) ? 2 : 1)", "(kind >= 27 ? 2 : 1)"),
    ("fu.ts", "(closed && isPinfuShape(v))", "isPinfuShape(v)"),
    ("fu.ts", " && !v.rules.rinshan_fu", ""),
    ("fu.ts", "lines.length === 1 && !closed", "false"),
    ("fu.ts", "exact === 25 ? 25", "exact === 25 ? 30"),
    ("payments.ts", "rules.kiriage ? 1920 : MANGAN", "MANGAN"),
    ("payments.ts", '[11, "sanbaiman"', '[10, "sanbaiman"'),
    ("payments.ts", "Math.floor(han / 13) : 1", "1 : 1"),
    ("payments.ts", "roundUp(basic * multiples.dealer)", "roundUp(basic) * multiples.dealer"),
    ("payments.ts", "honba * rules.honba_value", "honba * 300"),
    ("payments.ts", " && !rules.tsumo_loss", ""),
    ("engine.ts", "advantage(b, a, rules) > 0", "false"),
    ("engine.ts", "a.han - b.han ||", ""),
    ("engine.ts", "exactFu(a.fuLines) - exactFu(b.fuLines)", "a.fu - b.fu"),
    ("engine.ts", "rules.dealt_best_wait && ", ""),
    ("engine.ts", "view.rules.stack_yakuman ? total(found) : greatest", "total(found)"),
    ("engine.ts", "total(ordinary) >=", "total(ordinary) + total(bonuses) >="),
    ("engine.ts", "hanNeeded(view.hand.honba,", "hanNeeded(0,"),
    ("rules.ts", "honba >= 5", "honba >= 4"),
    ("rules.ts", " && rules.players === 3", ""),
    ("yaku.ts", "v.rules.open_riichi && ", ""),
    ("view.ts", " || north ?", " ?"),
    ("hand.ts", '.fill("4z"), dora, ura)', '.fill("4z"), dora)'),
    ("checks.ts", '["rinshan", "haitei"],', ""),
    ("checks.ts", "hand.kita === 0 && ", ""),
    ("checks.ts", "if (most > 4)", "if (most > 5)"),
    ("waits.ts", "counts[kind] < limits[kind] && ", ""),
    ("waits.ts", "if (copies > limits[kind]) continue;", ""),
    ("waits.ts", "const win = red ? `0${tile[1]}` : tile;", "const win = tile;"),
    ("settlement.ts", "turn(a) - turn(b)", "a - b"),
    ("settlement.ts", 'order === 0 || rules.multiple_ron_honba === "all"', "true"),
    ("settlement.ts", 'rules.liability === "whole" ? win.yakuman', "true ? win.yakuman"),
    ("settlement.ts", "[liable, winner, points + bonus]", "[liable, winner, points]"),
    ("settlement.ts", "outcome.chombo?.length ? [] :", "false ? [] :"),
    ("settlement.ts", "rules.noten_payment /", "3000 /"),
]


# The same for the table logic, which seeded games hold to the reference.
TABLE_FAULTS = [
    ("flow.ts", ' && repeats !== "never"', ""),
    ("flow.ts", ' && repeats === "tenpai"', ' && repeats !== "never"'),
    ("flow.ts", " && !rules.dealer_stop_choice", ""),
    ("flow.ts", "extra > 0 || ", ""),
    ("flow.ts", 'fate === "redeal" || ', ""),
    ("state.ts", "event.more + 1", "1"),
    ("state.ts", " && !event.chombo?.length", ""),
    ("state.ts", 'mayStop ? "dealer-stop" : "stopped"', '"stopped"'),
    (
        "state.ts",
        'if (event.type === "adjustment") {',
        'if (event.type === "adjustment" && !ending) {',
    ),
    ("state.ts", "sticks: event.sticks ?? 0", "sticks: 0"),
    ("results.ts", 'rules.leftover_sticks === "first-by-stick"', "false"),
    ("results.ts", 'rules.leftover_sticks === "lost" ? 0', "false ? 0"),
    ("results.ts", "owed[player].length > 0", "owed[player]"),
    ("results.ts", "payees(player, last.deal, last.before, rules)", "[...last.winners]"),
    ("results.ts", "last && rules.busting && ", "last && "),
    ("results.ts", "Math.round(thousands * 1000)", "Math.round(thousands) * 1000"),
    ("results.ts", "score >= rules.return_points", "score > rules.return_points"),
    ("season.ts", "[each.id, each]", "[each, each]"),
    ("season.ts", "!deal.chombo?.length", "true"),
    ("season.ts", "winners.length && ", "deal.wins?.length && "),
    ("season.ts", "if (!state.ending) continue;", ""),
    ("season.ts", "name && !seats.has(name)", "!seats.has(name)"),
    ("needs.ts", "riichi: game.riichi, wins", "wins"),
    ("needs.ts", "game.riichi.includes(each) ? STICK : 0", "0"),
    ("needs.ts", "hanNeeded(position.honba, rules)", "1"),
    ("needs.ts", "[5, 6, 8, 11]", "[5, 8, 11]"),
    ("needs.ts", "basicPoints(a, rules)[0] - basicPoints(b, rules)[0]", "a.han - b.han"),
]


def file_of(fault):
    return SOURCES / ("table" if fault in TABLE_FAULTS else "scoring") / fault[0]


def with_fault(fault):
    name, sound, faulty = fault
    source = (ROOT / file_of(fault)).read_text(encoding="utf-8")
    if source.count(sound) != 1:
        raise LookupError(f"{name} no longer holds {sound!r} exactly once")
    return source.replace(sound, faulty)


def run_twin(fault, entry, given):
    """Runs a Node entry with that fault, or with None as it is."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for part in (SOURCES, "scoring/mjscoring/data"):
            shutil.copytree(ROOT / part, root / part)
        script = shutil.copy(PWA / "bundle-node.mjs", root / "pwa")
        if fault:
            (root / file_of(fault)).write_text(with_fault(fault), encoding="utf-8")
        node = node_executable()
        bundled = run_tool(
            "bundling",
            [node, "--input-type=module", "-", str(root), entry],
            stdin=Path(script).read_text(encoding="utf-8"),
            cwd=npm_project(),
        )
        program = root / "twin.mjs"
        program.write_text(json.loads(bundled)["code"], encoding="utf-8")
        return json.loads(run_tool(entry, [node, str(program)], stdin=json.dumps(given)))


@functools.cache
def expected_games():
    return in_python(RECORDS)


def games_catch(fault):
    run = functools.partial(run_twin, fault, "games")
    try:
        if fault is None or fault[0] != "needs.ts":
            assert comparable(run([{"record": each} for each in RECORDS])) == expected_games()
        if fault is None or fault[0] == "needs.ts":
            games = unfinished(RECORDS)
            check_needs(games, run(games)["states"])
    except AssertionError:
        return True
    return False


def failing_ids(fault, vectors):
    """The vectors on which the twin fails with that fault."""
    results = run_twin(fault, "verify", vectors)
    if any(result.get("error") == "exception" for result in results):
        raise RuntimeError(f"{fault} makes the twin throw, which any test would catch")
    pairs = zip(vectors, results, strict=True)
    return [vector["id"] for vector, result in pairs if differences(vector["expect"], result)]


def main():
    vectors = reference_vectors()
    on_site = {vector["id"] for vector in site_vectors()}
    if failing_ids(None, vectors) or games_catch(None):
        return "the twin fails without a fault"
    caught = caught_on_site = 0
    for fault in FAULTS:
        failing = failing_ids(fault, vectors)
        caught += bool(failing)
        caught_on_site += not on_site.isdisjoint(failing)
        print(
            f"{len(failing):>5} vectors, {len(on_site & set(failing)):>3} on the site", *fault[:2]
        )
    print(f"Of {len(FAULTS)} faults the vectors catch {caught}, and the site's {caught_on_site}")
    missed = [fault for fault in TABLE_FAULTS if not games_catch(fault)]
    for fault in missed:
        print("missed:", *fault[:2])
    print(f"Of {len(TABLE_FAULTS)} in the table the games catch {len(TABLE_FAULTS) - len(missed)}")
    return caught < len(FAULTS) or bool(missed)


if __name__ == "__main__":
    sys.exit(main())
