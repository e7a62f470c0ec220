"""Seeded evenings on two devices: after each step, the app's scores are the reference's."""

import json
import subprocess
from collections import Counter

import pytest

from mjbuild.node.process import PWA, node_executable
from mjscoring.games import play
from tests.stored_games import reference_game

EVENINGS = 12


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    """The script fails if an undo does not restore a game, or an import multiplies one."""
    script = tmp_path_factory.mktemp("evening") / "evening.mjs"
    bundler = PWA / "node_modules" / "rolldown" / "bin" / "cli.mjs"
    bundle = [bundler, "tests/games/evening.ts", "--platform", "node", "--file", script]
    subprocess.run([node_executable(), *bundle], cwd=PWA, check=True)
    run = [node_executable(), script, str(EVENINGS)]
    printed = subprocess.run(run, check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in printed.splitlines()]


def test_after_each_step_the_scores_are_the_references(steps):
    seen = Counter()
    for step in steps:
        game, unresolved = reference_game(step["game"])
        state = play(game)
        lines = [list(deal.scores) for deal in state.deals]
        if unresolved:
            assert step["lines"][: len(lines) + 1] == [*lines, None], step
            assert step["game"]["result"] is None
        else:
            assert (step["lines"], step["ending"]) == (lines, state.ending), step
            assert step["standings"] == [each._asdict() for each in state.standings], step
        seen.update([step["step"], "unresolved" if unresolved else state.ending])
    assert min(seen[each] for each in ("undo", "redo", "import", "unresolved", "last-round")) > 30
