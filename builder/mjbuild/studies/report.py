"""Joins a study's accuracy with what its networks cost once compiled."""

from pathlib import Path

from mjbuild.studies.footprints import measure_footprints
from mjmodels.errors import RefusedError
from mjmodels.study.chart import draw_curves, draw_map
from mjmodels.study.design import Study
from mjmodels.study.page import fill_page
from mjmodels.study.report import CURVES, MAP, REPORT, findings, write_report
from mjmodels.study.summary import shipped, summarise


def report_study(study: Study, out: Path, page: Path | None) -> Path:
    outcomes = summarise(study, out)
    if not outcomes:
        raise RefusedError(f"{out} holds no finished run of the study {study.name}")
    footprints = measure_footprints({o.name: shipped(study, o.name) for o in outcomes})
    write_report(study, outcomes, footprints, out)
    draw_map(outcomes, footprints, out / MAP)
    draw_curves(outcomes, out / CURVES)
    if page:
        fill_page(page, study.name, findings(study, outcomes, footprints), out)
    return out / REPORT
