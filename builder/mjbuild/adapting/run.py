"""One run of `mjbuild adapt`."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from mjbuild.adapting.stages import Advance, Setting, adapt_models
from mjbuild.files.models_folder import read_card, replacing_models
from mjbuild.reading.reader import open_reader
from mjmodels import manifest
from mjmodels.adapt.album import open_album
from mjmodels.adapt.comparison import Comparison, compare, gained
from mjmodels.adapt.needs import roles_to_tune
from mjmodels.adapt.samples import Sample, hold_aside
from mjmodels.adapt.survey import pictured, survey
from mjmodels.classes import KINDS, RED_FIVES
from mjmodels.designs.fonts import missing_packages
from mjmodels.errors import RefusedError
from mjmodels.evaluation.results import Result


class Listener(Protocol):
    """Is told what happens, in this order."""

    def progress(self, title: str, total: int) -> AbstractContextManager[Advance]: ...

    def fitted(self, photos: int, labels: Result, unseen: Sequence[str]) -> None:
        """`labels` has a failure for each photo that is left out. No photo shows the `unseen`."""

    def measured(self, results: dict[str, list[Result]]) -> None:
        """All results so far: after the labels are fitted, and again after training."""

    def planned(self, held: Sequence[str], roles: Sequence[str], designs: bool) -> None:
        """The photos held aside, the models to tune, and whether generated designs are used."""

    def compared(self, comparisons: Sequence[Comparison]) -> None: ...


@dataclass(frozen=True)
class Outcome:
    left_out: int
    # The starting models read every tile of the accepted photos.
    already_read: bool
    # The models that were written are better. Otherwise they are a copy of the starting ones.
    improved: bool


def adapt(
    source: Path, out: Path | None, models: Path, effort: float, seed: int, listener: Listener
) -> Outcome:
    """Without `out`, it only checks the labels."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        album = open_album(source, scratch)
        with open_reader(models) as reader, listener.progress("Fitting labels", len(album)) as bar:
            samples, labels = survey(reader, album, scratch, bar)
        shown = {tile for sample in samples for tile in sample.photo.tiles}
        unseen = [tile for tile in (*KINDS, *RED_FIVES) if samples and tile not in shown]
        listener.fitted(len(album), labels, unseen)
        results = {str(source): [labels, pictured(samples)]}
        listener.measured(results)
        if not samples:
            raise RefusedError("no label fits its photo, so there is nothing to learn from")
        roles, improved = roles_to_tune(samples), False
        if out:
            with replacing_models(out, read_card(models)) as new:
                adapted = scratch / "models"
                if roles:
                    _copy(models, adapted)
                    setting = Setting(
                        models, scratch, effort, seed, not missing_packages(), listener.progress
                    )
                    comparisons = _train(samples, roles, setting, adapted, results, listener)
                    _refuse_worse(comparisons, out)
                    improved = gained(comparisons)
                _copy(adapted if improved else models, new)
    return Outcome(len(labels.failures), not roles, improved)


def _train(
    samples: Sequence[Sample],
    roles: Sequence[str],
    setting: Setting,
    adapted: Path,
    results: dict[str, list[Result]],
    listener: Listener,
) -> list[Comparison]:
    """Adds what it measures to `results`."""
    learnt, held = hold_aside([sample.photo for sample in samples])
    names = {sample.photo.path.name: sample.name for sample in samples}
    listener.planned([names[photo.path.name] for photo in held], roles, setting.designs)
    before, after = adapt_models(learnt, held, roles, setting, adapted)
    for subject, result in after.items():
        result.failures = [replace(f, name=names.get(f.name, f.name)) for f in result.failures]
        results[f"{subject}, before"] = [replace(before[subject], failures=[])]
        results[f"{subject}, after"] = [result]
    listener.measured(results)
    comparisons = list(compare(before, after))
    listener.compared(comparisons)
    return comparisons


def _copy(models: Path, out: Path) -> None:
    out.mkdir(exist_ok=True)
    for name in (manifest.FILE_NAME, *(model.file for model in manifest.load(models).files())):
        shutil.copyfile(models / name, out / name)


def _refuse_worse(comparisons: Sequence[Comparison], out: Path) -> None:
    for row in comparisons:
        if row.loss:
            raise RefusedError(
                f"the adapted models are worse, so {out} was not written: on {row.subject}, "
                f"'{row.what}' went from {row.before} to {row.after} of {row.total}. "
                "Check the labels, add photos, or raise --effort"
            )
