"""Stages for the runner's tests. They are in a module of their own, which a worker can import."""

import os


def note(out, advance, text, *needed):
    """Writes its text after those of the stages that it needs, and logs that it ran."""
    with (out.parent / "log").open("a") as log:
        log.write(f"{text}\n")
    advance(1, 2)
    (out / "text").write_text("".join((folder / "text").read_text() for folder in needed) + text)


def die_once(out, advance, needed):
    if not (out / "half").exists():
        (out / "half").write_text("begun, ")
        os._exit(1)
    (out / "text").write_text((out / "half").read_text() + (needed / "text").read_text())
