from pathlib import Path

import click

from mjbuild.cli.mismatches import report
from mjbuild.files.json_lines import read_lines
from mjbuild.node.twin import replay_games


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--json", "as_json", is_flag=True, help="A JSON line a failure, then a summary.")
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Check the app's table logic against game records.

    From each deal's outcome it predicts the round, honba, sticks and scores, the end of the game
    and the results. A game's first mismatch is printed with its id, and makes the status 1.

    \b
    Example:
      mjbuild replay games/*.jsonl
    """
    report(replay_games([line for file in files for line in read_lines(file)]), "game", as_json)
