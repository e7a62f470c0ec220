"""Prints what `verify` and `replay` found."""

import json
from collections.abc import Sequence

import click

from mjbuild.node.twin import Verdict


def report(verdicts: Sequence[Verdict], noun: str, as_json: bool) -> None:
    """Prints each failure and a summary; exits with status 1 if there is a failure."""
    for line, error, mismatches in verdicts:
        if as_json and (error or mismatches):
            problem = {"error": error} if error else {"mismatches": mismatches}
            click.echo(json.dumps({"id": line.record.get("id"), "place": line.place, **problem}))
        elif error or mismatches:
            name = f"{_printable(line.record['id'])}, " if "id" in line.record else ""
            click.echo(f"{name}{line.place}: {error or '; '.join(mismatches)}")
    bad = sum(bool(verdict.error) for verdict in verdicts)
    wrong = sum(bool(verdict.mismatches) for verdict in verdicts)
    checked = len(verdicts) - bad
    if as_json:
        click.echo(json.dumps({"checked": checked, "mismatched": wrong, "unreadable": bad}))
    else:
        summary = f"{wrong} with a mismatch" if wrong else "no mismatch"
        unreadable = f", {bad} unreadable" if bad else ""
        click.echo(f"{checked} {noun}{'' if checked == 1 else 's'} checked: {summary}{unreadable}")
    if bad or wrong:
        raise click.exceptions.Exit(1)


def _printable(value: object) -> str:
    return str(value) if str(value).isprintable() else ascii(value)
