"""The thresholds that a new manifest entry starts with. `docs/models.md` says how they were set."""

DEFAULT_THRESHOLDS: dict[str, dict[str, float]] = {
    "detector": {
        # The least score at which a face or a back is looked at.
        "candidate": 0.25,
        # The least probability, for each tile of a sure hand, that it is a tile at all.
        "sure": 0.9,
        "covered": 0.5,
        # The width in pixels at which a closer look shows the detector a tile.
        "tile_width": 28,
    },
    "tile": {
        # In a sure hand, the least probability of each tile: by the classifier alone,
        "clear": 0.7,
        # after the rules have had their say,
        "sure": 0.95,
        # and of the whole hand with its calls.
        "hand": 0.9,
    },
    "red": {"sure": 0.9},
    "turn": {},
}
