"""Prints what `verify` and `replay` found."""

import json
from collections.abc import Sequence

import click

from mjbuild.node.twin import CheckedRecord

# More than this scrolls the first failure, which is usually the telling one, off the screen.
MOST_SHOWN = 20
LONGEST_LINE = 600


def report(records: Sequence[CheckedRecord], noun: str, as_json: bool) -> None:
    """Prints the failures and a summary; exits with status 1 if there is a failure."""
    if ignored := sorted({key for record in records for key in record.ignored_keys}):
        click.echo(_one_line(f"Warning: these keys are ignored: {', '.join(ignored)}"), err=True)
    failures = [record for record in records if record.error or record.mismatches]
    unreadable = sum(bool(record.error) for record in failures)
    wrong, checked = len(failures) - unreadable, len(records) - unreadable
    if as_json:
        for line, error, mismatches, _ in failures:
            problem = {"error": error} if error else {"mismatches": mismatches}
            click.echo(json.dumps({"id": line.record.get("id"), "place": line.place, **problem}))
        click.echo(json.dumps({"checked": checked, "mismatched": wrong, "unreadable": unreadable}))
    else:
        for line, error, mismatches, _ in failures[:MOST_SHOWN]:
            name = f"{line.record['id']}, " if "id" in line.record else ""
            click.echo(_one_line(f"{name}{line.place}: {error or '; '.join(mismatches)}"))
        if len(failures) > MOST_SHOWN:
            click.echo(f"... and {len(failures) - MOST_SHOWN} more; --json lists them all")
        if checked or unreadable > 1:
            summary = f"{wrong} with a mismatch" if wrong else "no mismatch"
            summary += f", {unreadable} unreadable" if unreadable else ""
            click.echo(f"{checked} {noun}{'' if checked == 1 else 's'} checked: {summary}")
    if failures:
        raise click.exceptions.Exit(1)


def _one_line(text: str) -> str:
    """A record's own text must not move the cursor or fill the screen."""
    shown = "".join(
        each if each.isprintable() else ascii(each)[1:-1] for each in text[:LONGEST_LINE]
    )
    return shown + ("..." if len(text) > LONGEST_LINE else "")
