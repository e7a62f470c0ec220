import json
import sys
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Table

from mjbuild.bench.scan import measure_scan
from mjbuild.bench.scoring import PASSES, measure_scoring
from mjbuild.cli.options import FOLDER
from mjmodels.errors import RefusedError
from mjmodels.manifest import RELEASED


@click.group(invoke_without_command=True)
@click.option("--models", type=FOLDER, help="A models folder.  [default: the released models]")
@click.option("--rounds", type=click.IntRange(1, 200), default=15, show_default=True)
@click.option(
    "--chromium",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The browser's executable.  [default: the one on the PATH]",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.pass_context
def command(
    context: click.Context, models: Path | None, rounds: int, chromium: Path | None, as_json: bool
) -> None:
    """Time frames, a stream, a photo and a cold start in Chromium.

    The yardstick is our reconstruction of mjtensu's networks, on onnxruntime-web.
    One thread. The sides take turns, and each time is the median of the rounds.

    \b
    Examples:
      mjbuild bench
      mjbuild bench --models my-models --json
      mjbuild bench scoring
    """
    if context.invoked_subcommand:
        return
    from mjbuild.bench.frame import measure_frame

    result = measure_frame(models or RELEASED, rounds, chromium)
    if as_json:
        click.echo(json.dumps(result))
    else:
        show(result)


@command.command("scan")
@click.argument(
    "photos",
    nargs=-1,
    required=True,
    metavar="PHOTO...",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def scan_command(photos: tuple[Path, ...], as_json: bool) -> None:
    """Scan the photos once and then ten times over, and compare the time and the memory.

    \b
    mjbuild bench scan ../shared/photos/dev/*.jpg
    """
    result = measure_scan([sys.executable, "-m", "mjbuild.cli.peak_memory"], photos)
    if as_json:
        click.echo(json.dumps(result))
        return
    for run in (result["few"], result["many"]):
        click.echo("{photos:5} photos: {seconds:6.1f} s, {megabytes:4.0f} MB".format(**run))
    click.echo("{seconds_ratio:.1f}× the time, {megabytes_ratio:.2f}× the memory".format(**result))


@command.command("scoring")
@click.option(
    "--data",
    envvar="MJBUILD_DATA",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A data folder with hands/*.jsonl; by default $MJBUILD_DATA.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line.")
def scoring_command(data: Path, as_json: bool) -> None:
    """Time both scoring engines against the `mahjong` library, on real hands.

    The status is 1 if the Python engine is the slower. It needs `pip install mahjong`.

    \b
    Example:
      mjbuild bench scoring --data data/
    """
    hands, rates = measure_scoring(data)
    ratio = rates["python"] / rates["mahjong"]
    if as_json:
        click.echo(json.dumps({"hands": hands, "hands_per_second": rates, "ratio": ratio}))
    else:
        click.echo(f"{hands} hands, best of {PASSES} passes, by CPU time")
        for name, rate in rates.items():
            click.echo(f"  {name:<11}{rate:>9} hands a second{rate / rates['mahjong']:>7.2f} x")
    if ratio < 1:
        raise RefusedError("the Python engine is slower than the mahjong library")


def show(result: dict[str, Any]) -> None:
    console, crops = Console(highlight=False), result["crops"]
    stages = numbers_table("A whole 1280×720 frame, ms", *result["stages_ms"])
    for name, key in (("clean", "stages"), ("cluttered", "cluttered"), ("tracked", "tracked")):
        stages.add_row(name, *(f"{time:.2f}" for time in result[f"{key}_ms"].values()))
    console.print(stages)
    counts = f"{crops['tile']:g} crops for the tile model and {crops['red']:g} for the red"
    console.print(f"The clean frame read {result['reading']['hand'] or 'nothing'}, from {counts}.")
    tables = result["tables"]
    right, sure = (sum(table[key] for table in tables) for key in ("right", "sure"))
    console.print(f"Of {len(tables)} tracked tables, {right} ended right and {sure} sure.")
    photo = "A photo takes {total:.0f} ms from file to result, {decode:.0f} of them to decode."
    console.print(photo.format(**result["photo_ms"]))
    cold = "A cold start takes {total:.0f} ms to the first reading, {load:.0f} of them to load."
    console.print(cold.format(**result["cold_start_ms"]))
    console.print(f"The camera's readback adds {result['readback_ms']:.1f} ms to each frame.\n")

    headings = ("yardstick", "ours, ORT fp32", "ORT int8", "compiled", "ratio", "of peak")
    models = numbers_table("Inference only, ms", *headings)
    for role, times in result["inference_ms"].items():
        ratios = f"{result[f'{role}_ratio']:.1f}×", f"{result['share_of_peak'][role]:.0%}"
        models.add_row(role, *(f"{time:.2f}" for time in times.values()), *ratios)
    console.print(models)
    peak = result["peak_multiply_adds_per_second"] / 1e9
    console.print(f"The peak is {peak:.1f} G multiply-adds a second in {result['browser']}.")
    ratios_text = (
        "The yardstick, our reconstruction of mjtensu's inference, takes {yardstick_ms:.1f} ms.\n"
        "A clean frame is [bold]{frame_ratio:.1f}×[/] as fast: {networks:.1f} from the networks, "
        "times {runtime:.1f} from the runtime, times {rest_of_frame:.2f} for the rest of a frame.\n"
        "A cluttered one is {cluttered_ratio:.1f}× as fast, and [bold]{tracked_ratio:.1f}×[/] "
        "once it is tracked."
    )
    console.print(ratios_text.format(**result, **result["frame_ratio_factors"]))


def numbers_table(title: str, *headings: str) -> Table:
    table = Table("", title=title, title_justify="left")
    for heading in headings:
        table.add_column(heading, justify="right")
    return table
