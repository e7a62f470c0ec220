"""One run of `mjbuild adapt`."""

import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from mjbuild.adapting.stages import Advance, Setting, adapt_models
from mjbuild.files.models_folder import read_card, replacing_models
from mjbuild.reading.reader import open_reader
from mjmodels.adapt.album import open_album
from mjmodels.adapt.comparison import Comparison, compare
from mjmodels.adapt.samples import hold_aside
from mjmodels.adapt.survey import survey
from mjmodels.classes import KINDS, RED_FIVES
from mjmodels.errors import RefusedError
from mjmodels.evaluation.results import Result


class Listener(Protocol):
    """Is told what happens, in this order."""

    def progress(self, title: str, total: int) -> AbstractContextManager[Advance]: ...

    def fitted(self, photos: int, labels: Result, unseen: Sequence[str]) -> None:
        """`labels` has a failure for each photo that is left out. No photo shows the `unseen`."""

    def measured(self, results: dict[str, list[Result]]) -> None:
        """All results so far: after the labels are fitted, and again after training."""

    def held_aside(self, names: Sequence[str]) -> None: ...

    def compared(self, comparisons: Sequence[Comparison]) -> None: ...


def adapt(
    source: Path, out: Path | None, models: Path, effort: float, seed: int, listener: Listener
) -> int:
    """Without `out`, it only checks the labels. Returns how many photos were left out."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        album = open_album(source, scratch)
        with open_reader(models) as reader, listener.progress("Fitting labels", len(album)) as bar:
            samples, labels = survey(reader, album, scratch, bar)
        shown = {tile for sample in samples for tile in sample.photo.tiles}
        unseen = [tile for tile in (*KINDS, *RED_FIVES) if samples and tile not in shown]
        listener.fitted(len(album), labels, unseen)
        results = {str(source): [labels]}
        listener.measured(results)
        if not samples:
            raise RefusedError("no label fits its photo, so there is nothing to learn from")
        if out is None:
            return len(labels.failures)
        learnt, held = hold_aside([sample.photo for sample in samples])
        names = {sample.photo.path.name: sample.name for sample in samples}
        listener.held_aside([names[photo.path.name] for photo in held])
        with replacing_models(out, read_card(models)) as new:
            setting = Setting(models, scratch, effort, seed, listener.progress)
            before, after = adapt_models(learnt, held, setting, new)
            for subject, result in after.items():
                result.failures = [
                    replace(f, name=names.get(f.name, f.name)) for f in result.failures
                ]
                results[f"{subject}, before"] = [replace(before[subject], failures=[])]
                results[f"{subject}, after"] = [result]
            listener.measured(results)
            comparisons = list(compare(before, after))
            listener.compared(comparisons)
            _refuse_worse(comparisons, out)
    return len(labels.failures)


def _refuse_worse(comparisons: Sequence[Comparison], out: Path) -> None:
    for row in comparisons:
        if row.loss:
            raise RefusedError(
                f"the adapted models are worse, so {out} was not written: on {row.subject}, "
                f"'{row.what}' went from {row.before} to {row.after} of {row.total}. "
                "Check the labels, add photos, or raise --effort"
            )
