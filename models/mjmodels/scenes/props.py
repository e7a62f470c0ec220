"""Things that are no tiles, many of them pale and square enough to pass for one."""

from dataclasses import replace
from random import Random

import numpy as np

from mjmodels.scenes.blocks import Block, Colour, TileMould, about_z, moved

KINDS = ("sticks", "sticks", "dice", "card", "card", "box", "keys", "paper", "marker")


def any_colour(rng: Random) -> Colour:
    grey, spread = rng.uniform(0.05, 0.9), rng.choice([0.03, 0.1, 0.5])
    red, green, blue = (min(max(grey + rng.uniform(-spread, spread), 0.02), 1) for _ in range(3))
    return red, green, blue


def thing(size: tuple[float, float, float], colour: Colour, face: str, bevel: float) -> Block:
    centre = np.array([0, 0, size[2] / 2])
    return Block(centre, about_z(0), size, colour, colour, 0.5, bevel, face, "prop")


def raised(blocks: list[Block], height: float) -> list[Block]:
    return [replace(block, centre=block.centre + np.array([0, 0, height])) for block in blocks]


def prop(rng: Random, mould: TileMould, kind: str | None = None) -> list[Block]:
    pale = rng.choice([mould.blank.colour, (0.95, 0.95, 0.95), (0.85, 0.85, 0.8)])
    kind = kind or rng.choice(KINDS)
    if kind == "sticks":
        colour = rng.choice([pale, pale, any_colour(rng), mould.blank.back_colour])
        width, loose = rng.uniform(0.3, 0.42), rng.choice([0.03, 0.4])
        stick = thing((width, 3.4, 0.15), colour, "stick", 0.05)
        places = [(i * (width + loose / 2), rng.gauss(0, loose)) for i in range(rng.randint(1, 5))]
        return [b for x, y in places for b in moved([stick], x, y)]
    if kind == "dice":
        side = rng.uniform(0.5, 0.8)
        die = thing((side, side, side), pale, "die", 0.1)
        return [die, *moved([die], rng.uniform(1, 2), rng.uniform(-1, 1), rng.random())]
    if kind == "keys":
        side, across = rng.uniform(0.7, 1.1), rng.randint(3, 12)
        key = thing((side, side, 0.25), rng.choice([pale, any_colour(rng)]), "letter", 0.08)
        places = [(i % across, i // across) for i in range(across * rng.randint(2, 4))]
        keys = [replace(key, face=f"letter-{rng.randrange(8)}") for _ in places]
        return [
            moved([one], x * side * 1.15, y * side * 1.15)[0]
            for one, (x, y) in zip(keys, places, strict=True)
        ]
    if kind == "paper":
        width = rng.uniform(3, 9)
        return [thing((width, width * rng.uniform(1.2, 2.4), 0.02), (0.95,) * 3, "receipt", 0.01)]
    if kind == "marker":
        size = (rng.uniform(2.2, 3.2), rng.uniform(1.3, 1.8), 0.2)
        return [thing(size, rng.choice([pale, (0.9, 0.45, 0.1), any_colour(rng)]), "sign", 0.06)]
    # Pale and rectangular, but of no tile's size or shape.
    width = rng.choice([rng.uniform(0.8, 1.4), rng.uniform(1.7, 5)])
    length = width * (rng.uniform(1.9, 3) if width < 1.5 else rng.uniform(1, 1.8))
    height = 0.02 if kind == "card" else rng.uniform(0.2, 0.6)
    colour = pale if rng.random() < 0.7 else any_colour(rng)
    return [thing((width, length, height), colour, rng.choice(["blank", "text", "panel"]), 0.06)]
