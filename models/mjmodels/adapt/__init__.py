"""From a few photos of one tile set, labelled without boxes, to networks that read that set."""
