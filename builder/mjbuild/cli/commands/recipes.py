import dataclasses
import json

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mjmodels.recipe import load_recipe, recipe_names


@click.command()
@click.argument("names", metavar="[RECIPE]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
def command(names: tuple[str, ...], as_json: bool) -> None:
    """List the recipes, with the size and cost of each network.

    RECIPE is a name or a TOML file; without any, all of ours are listed. Multiply-adds are for one
    crop, or one live frame. Weights are counted after steerable kernels are expanded.

    \b
    mjbuild recipes
    mjbuild recipes tile my-tile.toml
    """
    from mjmodels.nets.build import cost

    costs = {name: cost(load_recipe(name)) for name in names or recipe_names()}
    if as_json:
        for name, counted in costs.items():
            click.echo(json.dumps({"name": name, **dataclasses.asdict(counted)}))
        return
    headings = ("parameters", "weights", "multiply-adds")
    table = Table(
        Column("name", overflow="fold"), *(Column(heading, justify="right") for heading in headings)
    )
    for name, counted in costs.items():
        table.add_row(Text(name), *(f"{number:,}" for number in dataclasses.astuple(counted)))
    Console().print(table)
