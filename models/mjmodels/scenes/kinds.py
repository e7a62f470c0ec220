"""The kinds of scene. The command line lists them, so this imports nothing."""

# How much of each "mixed" holds.
MIXTURE = {"wins": 44, "waiting": 14, "near": 6, "obscured": 20, "walls": 12, "empty": 4}
# The last two are for measuring one thing.
SCENE_KINDS = ("mixed", *MIXTURE, "melds", "obscured-walls")
