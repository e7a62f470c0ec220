"""Puts a study's findings into a Markdown page, between two comments that bear its name."""

import shutil
from pathlib import Path

from mjmodels.errors import RefusedError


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


def fill_page(page: Path, name: str, findings: str, picture: Path) -> None:
    before, after = around_section(page, name)
    copy = f"images/study-{name}.png"
    (page.parent / copy).parent.mkdir(exist_ok=True)
    shutil.copyfile(picture, page.parent / copy)
    section = f"{findings}\n\n![Latency against worst-condition accuracy](<{copy}>)"
    partial = page.with_name(f"{page.name}.partial")
    partial.write_text(f"{before}\n\n{section}\n\n{after}", encoding="utf-8")
    partial.replace(page)
