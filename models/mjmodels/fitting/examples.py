"""What the layout network learns from: the reader's graphs of scenes, with their true roles."""

import base64
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mjmodels.arrays import Floats
from mjmodels.classes import BACK, OTHER
from mjmodels.data.coco import ANNOTATIONS, CATEGORIES
from mjmodels.data.photos import Photo, views_of_corners
from mjmodels.evaluation.boxes import match_centres
from mjmodels.evaluation.labels import LABELS
from mjmodels.nets.layout import EDGE_FEATURES, NEIGHBOURS, NODE_FEATURES, ROLES

# A label is a row: the role, the meld's number, and 1 for a marked winning tile. −1 is "unknown".
FALSE_TILE = (ROLES.index("none"), -1, -1)
# In tile heights: how far from their line the tiles of a real row may lie.
ROW_DEPTH = 1.2

Example = dict[str, Floats]


@dataclass(frozen=True)
class Truth:
    views: Floats
    labels: Floats

    @property
    def subject(self) -> Floats:
        """The views that a reader would look closer at: the hand's, or else the indicators'."""
        roles = self.labels[:, 0]
        hand = (roles >= ROLES.index("hand")) & (roles <= ROLES.index("down"))
        return np.asarray(self.views[hand if hand.any() else roles == ROLES.index("indicator")])


def scene_truths(folder: Path) -> Iterator[tuple[Path, Truth]]:
    """Of a folder that `render` wrote."""
    document, boxes = json.loads((folder / ANNOTATIONS).read_bytes()), defaultdict(list)
    for box in document["annotations"]:
        boxes[box["image_id"]].append(box)
    hands = map(json.loads, (folder / LABELS).read_bytes().splitlines())
    for image, hand in zip(document["images"], hands, strict=True):
        own = boxes[image["id"]]
        corners = np.array([box["corners"] for box in own]).reshape(-1, 4, 2)
        kinds = [meld["kind"] for meld in hand.get("melds", [])]
        labels = [
            label_of(b["role"], CATEGORIES[b["category_id"] - 1], b["meld"], b["winning"], kinds)
            for b in own
        ]
        truth = Truth(views_of_corners(corners), np.array(labels, int).reshape(-1, 3))
        yield folder / image["file_name"], truth


def label_of(
    role: str, tile: str, meld: int | None, winning: bool, meld_kinds: Sequence[str]
) -> tuple[int, int, int]:
    if meld is None:
        return ROLES.index(role), -1, winning if role == "hand" else -1
    role = "down" if tile == BACK else "closed" if meld_kinds[meld] == "ankan" else "called"
    return ROLES.index(role), meld, -1


def row_truths(photos: Sequence[Photo]) -> Iterator[tuple[Path, Truth]]:
    """Real photos of 13 or 14 tiles in one row, which are taken for concealed hands."""
    for photo in photos:
        if photo.exhaustive and len(photo.tiles) in (13, 14) and OTHER not in photo.tiles:
            offsets = photo.views[:, :2] - photo.views[:, :2].mean(0)
            across = offsets @ np.linalg.svd(offsets)[2][1]
            if np.ptp(across) < ROW_DEPTH * 2 * np.median(photo.views[:, 5]):
                labels = np.tile([ROLES.index("hand"), -1, -1], (len(photo.tiles), 1))
                yield photo.path, Truth(photo.views, labels)


def example(graph: Mapping[str, str], truth: Truth) -> Example:
    """`graph` is as `pwa/src/node/graphs.ts` gives it."""

    def array(name: str, *shape: int, kind: type = np.float32) -> Floats:
        return np.frombuffer(base64.b64decode(graph[name]), kind).reshape(-1, *shape)

    centres = array("centres", 2)
    labels = np.tile(np.array(FALSE_TILE, np.int8), (len(centres), 1))
    for true, found in match_centres(truth.views, centres).items():
        labels[found] = truth.labels[true]
    return {
        "nodes": array("nodes", NODE_FEATURES),
        "neighbours": array("neighbours", NEIGHBOURS, kind=np.int32),
        "pairs": array("pairs", EDGE_FEATURES).astype(np.float16),
        "labels": labels,
    }


def save_examples(examples: Sequence[Example], file: Path) -> None:
    joined = {name: np.concatenate([one[name] for one in examples]) for name in examples[0]}
    np.savez(file, allow_pickle=False, sizes=[len(one["nodes"]) for one in examples], **joined)
