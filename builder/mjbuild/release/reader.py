"""The stages that fit the reader to the exported networks."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random

from mjbuild.export.folder import set_reader
from mjbuild.reading.reader import open_reader
from mjbuild.release.networks import MODELS, SCENES, Data
from mjbuild.release.plan import Reader
from mjbuild.release.runner import Advance
from mjmodels import manifest
from mjmodels.data.folders import load_photos
from mjmodels.evaluation.labels import Tiles, read_labels
from mjmodels.fitting import examples
from mjmodels.fitting.calibration import NEVER_SURE, calibrate
from mjmodels.fitting.layout import Examples, fit_layout
from mjmodels.fitting.simulation import simulate
from mjmodels.pictures import open_picture
from mjmodels.training.checkpoint import CHECKPOINT

GRAPHS, LOSSES, EVIDENCE = "graphs.npz", "losses.json", "evidence.json"
# How far a right reading of a hidden face counts as right. Few scenes hide a face so that another
# hand wins, so without this a winning shape would seem to answer every such doubt.
LUCKY = 0.7
# Risks under which a picture cannot tell, so that right is luck too: a fourteenth tile would lie
# outside it, a face was changed to fit the rules, or a back looks like a white dragon.
GUESSES = {"cut-off: fourteenth", "unclear: changed", "count: blank"}


def collect_graphs(out: Path, advance: Advance, exported: Path, source: Path | Data) -> None:
    """Of a stage's scenes, or of the rows among the data folder's training photos."""
    if isinstance(source, Data):
        truths = list(examples.row_truths(load_photos([source.path])))
    else:
        truths = list(examples.scene_truths(source / SCENES))
    found = []
    with open_reader(exported / MODELS) as reader:
        for number, (path, truth) in enumerate(truths):
            graphs = reader.graphs(open_picture(path), truth.subject.tolist())
            found += [examples.example(graph, truth) for graph in graphs]
            advance(number, len(truths))
    if found:
        examples.save_examples(found, out / GRAPHS)


def simulate_graphs(out: Path, advance: Advance, count: int, seed: int) -> None:
    found = []
    with open_reader() as reader:
        for number in range(count):
            sight, truth = simulate(Random(f"{seed}/{number}"))
            found.append(examples.example(reader.graph_of(sight), truth))
            advance(number, count)
    examples.save_examples(found, out / GRAPHS)


def train_layout(
    out: Path, advance: Advance, exported: Path, graphs: Sequence[Path], steps: int, seed: int
) -> None:
    files = [folder / GRAPHS for folder in graphs if (folder / GRAPHS).exists()]
    network, losses = fit_layout(
        Examples(files), steps, seed, out / CHECKPOINT, lambda step: advance(step, steps)
    )
    (out / LOSSES).write_text(json.dumps(losses))
    fitted = {"layout": network.stored(), "hand": NEVER_SURE, "indicators": NEVER_SURE}
    _with_reader(exported, fitted, out)


def collect_evidence(out: Path, advance: Advance, laid_out: Path, scenes: Path) -> None:
    """Reads each scene as the app would, and notes the doubts and whether it was right."""
    labels, found = read_labels(scenes / SCENES), []
    with open_reader(laid_out / MODELS) as reader:
        for number, label in enumerate(labels):
            wall = bool(label.dora) and not label.tiles.all
            reading, evidence = reader.evidence(open_picture(label.path), wall)
            right = label.has_indicators_of(reading) if wall else Tiles.of(reading) == label.tiles
            credit = right * (LUCKY if label.obscured or GUESSES & evidence.keys() else 1)
            found += [{"wall": wall, "evidence": evidence, "right": credit}]
            advance(number, len(labels))
    (out / EVIDENCE).write_text(json.dumps(found))


def fit_calibrators(
    out: Path, advance: Advance, laid_out: Path, parts: Sequence[Path], plan: Reader
) -> None:
    readings = [one for part in parts for one in json.loads((part / EVIDENCE).read_bytes())]
    fitted = json.loads(manifest.reader_file(laid_out / MODELS).read_bytes())
    shares = {"hand": plan.sure_and_wrong, "indicators": plan.walls_sure_and_wrong}
    for name, share in shares.items():
        own = [one for one in readings if one["evidence"] and one["wall"] == (name == "indicators")]
        fitted[name] = calibrate([r["evidence"] for r in own], [r["right"] for r in own], share)
    _with_reader(laid_out, fitted, out)


def _with_reader(source: Path, fitted: object, out: Path) -> None:
    shutil.rmtree(out / MODELS, ignore_errors=True)
    shutil.copytree(source / MODELS, out / MODELS)
    set_reader(out / MODELS, json.dumps(fitted, separators=(",", ":")).encode())
