import dataclasses
import json

import click
from rich.console import Console
from rich.table import Column, Table

from mjmodels.recipe import load_recipe, recipe_names


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
def command(as_json: bool) -> None:
    """List the recipes, with the size and cost of each network.

    Multiply-adds are for one crop, or one live frame. Weights are counted after steerable kernels
    are expanded.
    """
    from mjmodels.nets.build import cost

    costs = {name: cost(load_recipe(name)) for name in recipe_names()}
    if as_json:
        for name, counted in costs.items():
            click.echo(json.dumps({"name": name, **dataclasses.asdict(counted)}))
        return
    headings = ("parameters", "weights", "multiply-adds")
    table = Table("name", *(Column(heading, justify="right") for heading in headings))
    for name, counted in costs.items():
        table.add_row(name, *(f"{number:,}" for number in dataclasses.astuple(counted)))
    Console().print(table)
