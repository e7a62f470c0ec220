"""`--rules`, for a command that should remark on a likely slip in them."""

import click

from mjbuild.files.rules import load_rules
from mjscoring.rules import Rules, rule_warnings, rules_of


def rules_with_warnings(name_or_path: str) -> Rules:
    rules = rules_of(**load_rules(name_or_path))
    for warning in rule_warnings(rules):
        click.echo(f"Warning: {click.format_filename(name_or_path)}: {warning}", err=True)
    return rules
