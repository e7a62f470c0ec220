"""The thresholds that a new manifest entry starts with. The rest are fitted."""

DEFAULT_THRESHOLDS: dict[str, dict[str, float]] = {
    "detector": {
        # The least score at which a face or a back is looked at.
        "candidate": 0.25,
        # The width in pixels at which a closer look shows the detector a tile.
        "tile_width": 28,
    },
    "tile": {},
    "red": {},
    "turn": {},
}
