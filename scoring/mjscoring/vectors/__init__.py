"""The reference vectors: the Python engine's answers, which the TypeScript twin must repeat."""

import itertools
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mjscoring.definitions import PRESETS
from mjscoring.generate import random_hand
from mjscoring.records import evaluate, hand_to_record
from mjscoring.rules import rules_of
from mjscoring.tiles import ORPHANS, kind_name, sort_tiles
from mjscoring.vectors import constructed
from mjscoring.vectors.constructed import Record
from mjscoring.vectors.coverage import features
from mjscoring.vectors.shorthand import case

SEED = 1
RANDOM_WINS = 4000
RANDOM_WAITS = 160


def reference_vectors() -> list[Record]:
    """The constructed cases, then seeded random ones."""
    rng = random.Random(SEED)
    groups: dict[str, Iterable[Record]] = {
        "yakuman": map(case, constructed.YAKUMAN),
        "hand": map(case, constructed.ORDINARY),
        "refusal": map(case, constructed.REFUSALS),
        "waits": map(case, constructed.WAITS),
        "option": constructed.option_records(),
        "settlement": constructed.settlement_records(),
        "random": _random_wins(rng),
        "random-waits": _random_waits(rng),
    }
    return [
        {"id": f"{group}-{number}", **record, "expect": evaluate(record)}
        for group, records in groups.items()
        for number, record in enumerate(records, 1)
    ]


def site_vectors() -> list[Record]:
    """Every constructed case, and each random one that covers something new."""
    chosen = []
    seen: set[tuple[str, str]] = set()
    for record in reference_vectors():
        covered = set(features(record))
        if not record["id"].startswith("random") or not covered <= seen:
            seen |= covered
            chosen.append(record)
    return chosen


def _random_wins(rng: random.Random) -> Iterator[Record]:
    presets = [(name, rules_of(name)) for name in PRESETS]
    for name, rules in itertools.islice(itertools.cycle(presets), RANDOM_WINS):
        yield {"rules": name, **hand_to_record(random_hand(rng, rules, rare=0.75))}


def _random_waits(rng: random.Random) -> Iterator[Record]:
    """A winning hand less one tile; every other one has some more exchanged for orphans."""
    for number in range(RANDOM_WAITS):
        name = rng.choice(list(PRESETS))
        hand = random_hand(rng, rules_of(name), rare=0.6)
        tiles = rng.sample(hand.hand, len(hand.hand) - 1)
        exchanged = min(len(tiles), rng.randint(1, 5)) * (number % 2)
        tiles[:exchanged] = map(kind_name, rng.sample(sorted(ORPHANS), exchanged))
        yield {"rules": name, **hand_to_record(replace(hand, hand=sort_tiles(tiles), win=None))}
