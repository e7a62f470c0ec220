from pathlib import Path

import click

from mjbuild.cli.mismatches import report
from mjbuild.files.json_lines import GAME_RECORDS, read_lines
from mjbuild.node.twin import replay_games


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--json", "as_json", is_flag=True, help="A JSON line a failure, then a summary.")
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Check both engines against game records.

    From each deal's outcome they predict the round, honba, sticks and scores, the end of the game
    and the results. A mismatch makes the status 1. For the first 20 such games, the id and
    the first mismatch are printed.

    \b
    Example:
      mjbuild replay games/*.jsonl
    """
    lines = [line for file in files for line in read_lines(file, GAME_RECORDS)]
    report(replay_games(lines), "game", as_json)
