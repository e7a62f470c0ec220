"""Writes a study's JSON and its report."""

import dataclasses
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mjmodels.study.claims import judge
from mjmodels.study.design import Study
from mjmodels.study.metrics import REAL, WORST
from mjmodels.study.statistics import Estimate
from mjmodels.study.summary import Outcome

REPORT, RESULTS, MAP, CURVES = "report.md", "results.json", "map.png", "curves.png"
CAPTIONS = {MAP: "Latency against worst-condition accuracy", CURVES: "Validation curves"}
TITLES = {"tile": "Tile classifiers", "red": "Red-five classifiers"}


@dataclass(frozen=True)
class Footprint:
    """What a variant costs the app, once compiled."""

    milliseconds: float
    bytes: int


Footprints = Mapping[str, Footprint]


def by_role(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    groups = {title: [o for o in outcomes if o.role == role] for role, title in TITLES.items()}
    return {title: group for title, group in groups.items() if group}


def write_report(
    study: Study, outcomes: Sequence[Outcome], footprints: Footprints, out: Path
) -> None:
    document = {
        "version": 1,
        "study": study.name,
        "training": dataclasses.asdict(study.training),
        "data": dataclasses.asdict(study.data),
        "claims": [dataclasses.asdict(judge(claim, outcomes)) for claim in study.claims],
        "variants": [dataclasses.asdict(outcome) for outcome in outcomes],
        "footprints": {name: dataclasses.asdict(found) for name, found in footprints.items()},
    }
    (out / RESULTS).write_text(json.dumps(document, indent=1), encoding="utf-8")
    (out / REPORT).write_text("\n\n".join(_blocks(study, outcomes, footprints)) + "\n", "utf-8")


def findings(study: Study, outcomes: Sequence[Outcome], footprints: Footprints) -> str:
    """The short form of the report: the method, the claims, and a row for each variant."""
    data, plan = study.data, study.training
    tested = [*data.test_sets, *[f"renders of {data.test_art}"] * bool(data.test_scenes)]
    method = (
        f"{plan.steps:,} steps of {plan.batch} crops. Checkpoints were selected on "
        f"{', '.join(plan.held_aside)}; the figures are from {', '.join(tested)}. They are "
        "percentages, with 95% intervals over seeds. A difference whose interval leaves out zero "
        "is in bold."
    )
    if study.folders:
        method += (
            f" {', '.join(study.folders)} came ready trained, perhaps on these very sets, which"
            " would flatter it and its students."
        )
    headings = [
        "variant",
        "seeds",
        WORST,
        REAL,
        "training, T multiply-adds",
        "a crop, M",
        "ms",
        "kB",
    ]
    rows = [
        _row(o.name, o.figures, [WORST, REAL]) + _costs(o, footprints.get(o.name)) for o in outcomes
    ]
    claims = [claims_table(study, outcomes)] if study.claims else []
    return "\n\n".join([method, *claims, _table(headings, rows)])


def claims_table(study: Study, outcomes: Sequence[Outcome]) -> str:
    rows = [
        [
            " ".join(found.claim.text.split()).replace("|", r"\|"),
            f"{found.claim.variant} − {found.claim.against}: {found.claim.figure}",
            _cell(found.difference, signed=True) if found.difference else "",
            found.conclusion,
        ]
        for found in (judge(claim, outcomes) for claim in study.claims)
    ]
    return _table(["claim", "what is compared", "difference", "conclusion"], rows, words=4)


def _blocks(study: Study, outcomes: Sequence[Outcome], footprints: Footprints) -> Iterator[str]:
    yield f"# Study: {study.name}"
    yield findings(study, outcomes, footprints)
    yield from (f"![{caption}]({file})" for file, caption in CAPTIONS.items())
    for title, group in by_role(outcomes).items():
        keys = list(group[0].figures)
        yield f"## {title}"
        yield _table(["variant", "seeds", *keys], [_row(o.name, o.figures, keys) for o in group])
        differences = [
            _row(f"{outcome.name} − {other}", difference, keys, signed=True)
            for outcome in group
            for other, difference in outcome.differences.items()
        ]
        if differences:
            yield "### Paired differences"
            yield _table(["variants", "seeds", *keys], differences)


def _row(
    name: str, figures: dict[str, Estimate], keys: Sequence[str], signed: bool = False
) -> list[str]:
    cells = [_cell(figures[key], signed) if key in figures else "" for key in keys]
    return [name, str(figures[keys[0]].seeds), *cells]


def _cell(figure: Estimate, signed: bool) -> str:
    text = f"{100 * figure.mean:{'+' if signed else ''}.2f}"
    if figure.margin is not None:
        text += f" ± {100 * figure.margin:.2f}"
    return f"**{text}**" if signed and figure.excludes_zero else text


def _costs(outcome: Outcome, found: Footprint | None) -> list[str]:
    """A pretrained teacher has no footprint, since the app cannot run it."""
    return [
        f"{outcome.training_multiply_adds / 1e12:.1f}",
        f"{outcome.multiply_adds / 1e6:.1f}",
        f"{found.milliseconds:.3f}" if found else "",
        f"{found.bytes / 1000:.0f}" if found else "",
    ]


def _table(headings: list[str], rows: list[list[str]], words: int = 1) -> str:
    """The first `words` columns are text, and the others numbers."""
    rule = ["---"] * words + ["---:"] * (len(headings) - words)
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, rule, *rows))
