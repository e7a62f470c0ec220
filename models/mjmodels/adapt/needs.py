"""Which models must learn. One that is left alone costs no size, and makes no other set worse."""

from collections.abc import Sequence

from mjmodels.adapt.samples import Sample
from mjmodels.classes import FIVES, plain
from mjmodels.manifest import ROLES

# A design of which more than this share is missed or misnamed is strange to every model.
STRANGE = 0.25


def roles_to_tune(samples: Sequence[Sample]) -> list[str]:
    """Empty where the starting models read every tile as it is labelled."""
    pairs = [pair for s in samples for pair in zip(s.photo.tiles, s.read, strict=True)]
    faults = [(tile, read) for tile, read in pairs if tile != read]
    if len(faults) > STRANGE * len(pairs):
        return list(ROLES)
    # A face is not reported if the detector misses it, or if the classifier says "not a tile".
    needed = {
        "detector": any(read is None for _, read in faults),
        "tile": any(plain(tile) != plain(read or "") for tile, read in faults),
        "red": any(plain(tile) == plain(read or "") in FIVES for tile, read in faults),
    }
    return [role for role in ROLES if needed.get(role)]
