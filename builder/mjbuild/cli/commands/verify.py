import gc
from pathlib import Path

import click

from mjbuild.cli.mismatches import report
from mjbuild.files.json_lines import HAND_RECORDS, read_lines
from mjbuild.node.twin import vector_lines, verify_hands


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@click.option("--json", "as_json", is_flag=True, help="A JSON line a failure, then a summary.")
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Check both scoring engines against hand records.

    Without a file it checks the reference vectors. A mismatch makes the status 1, and the first 20
    are printed with their records' ids.

    \b
    Examples:
      mjbuild verify
      mjbuild verify hands/*.jsonl
    """
    # Records hold no cycles, and searching them for some takes a third of the time.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    lines = [line for file in files for line in read_lines(file, HAND_RECORDS)]
    report(verify_hands(lines if files else vector_lines()), "record", as_json)
