import json
from pathlib import Path

import click

from mjmodels.errors import RefusedError
from mjscoring.vectors import reference_vectors
from mjscoring.vectors.coverage import coverage


@click.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where to write them. By default to standard output, with the coverage on standard error.",
)
def command(out: Path | None) -> None:
    """Write the reference vectors, and print what they cover.

    \b
    Example:
      mjbuild vectors --out vectors.jsonl
    """
    vectors = reference_vectors()
    text = "".join(json.dumps(vector, separators=(",", ":")) + "\n" for vector in vectors)
    if out is None:
        click.echo(text, nl=False)
    else:
        try:
            out.parent.mkdir(parents=True, exist_ok=True)
            out.write_bytes(text.encode())
        except OSError as error:
            raise RefusedError(f"{out} cannot be written: {error.strerror}") from error
    rows = coverage(vectors)
    click.echo(f"Coverage of {len(vectors)} vectors", err=out is None)
    for topic, wanted, missing in rows:
        gap = f"  missing: {'; '.join(missing)}" if missing else ""
        click.echo(f"  {topic:<36}{wanted - len(missing):>3} of {wanted}{gap}", err=out is None)
    if any(row.missing for row in rows):
        raise RefusedError("the vectors leave cases uncovered")
