"""The order of each network's outputs."""

KINDS = tuple(f"{n}{suit}" for suit in "mpsz" for n in range(1, 8 if suit == "z" else 10))
RED_FIVES = ("0m", "0p", "0s")
FIVES = ("5m", "5p", "5s")
# Flowers, seasons and jokers: found by the detector, "not a tile" to the classifier.
OTHER = "other"
BACK = "back"
# A face whose kind the data does not give. It trains the detector alone.
UNNAMED = "tile"

TILE_CLASSES = (*KINDS, "none")
RED_CLASSES = ("plain", "red")
TURN_CLASSES = ("upright", "sideways")
# `mjmodels.shapes` explains the planes from "size" to "sin2".
DETECTOR_PLANES = (
    *("face", "back", "dx", "dy"),
    *("size", "stretch", "shear", "cos4", "sin4", "cos2", "sin2"),
    "covered",
)
# What a recipe may add to its role's outputs. A face is illegible under glare or a finger, and a
# five's colour in a grey picture. The planes are "the ink is pale" and "glare or a finger is here".
ILLEGIBLE = "illegible"
CONTEXT_PLANES = ("pale", "obstacle")

CLASSES = {
    "detector": DETECTOR_PLANES,
    "tile": TILE_CLASSES,
    "red": RED_CLASSES,
    "turn": TURN_CLASSES,
}


def plain(tile: str) -> str:
    """The tile's kind: a red five is a five."""
    return tile.replace("0", "5")
