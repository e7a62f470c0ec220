"""Puts a study's findings into a Markdown page, between two comments that bear its name."""

import shutil
from pathlib import Path

from mjmodels.errors import RefusedError
from mjmodels.files import write_atomically
from mjmodels.study.report import CAPTIONS, CURVES, MAP


def around_section(page: Path, name: str) -> tuple[str, str]:
    """The page's text up to the end of the first comment, and from the start of the second."""
    first, last = f"<!-- study {name} -->", f"<!-- end of study {name} -->"
    try:
        before, opened, rest = page.read_text(encoding="utf-8").partition(first)
    except UnicodeDecodeError as error:
        raise RefusedError(f"{page} is not UTF-8 text") from error
    _, closed, after = rest.partition(last)
    if not closed:
        raise RefusedError(f"{page} needs the lines {first} and {last}, to write between them")
    return before + opened, closed + after


def fill_page(page: Path, name: str, findings: str, out: Path) -> None:
    """The charts are copied from the study's folder `out`."""
    before, after = around_section(page, name)
    blocks = [before, findings]
    (page.parent / "images").mkdir(exist_ok=True)
    for file, copy in ((MAP, f"study-{name}.png"), (CURVES, f"study-{name}-curves.png")):
        shutil.copyfile(out / file, page.parent / "images" / copy)
        blocks.append(f"![{CAPTIONS[file]}](<images/{copy}>)")
    write_atomically(page, "\n\n".join([*blocks, after]).encode())
