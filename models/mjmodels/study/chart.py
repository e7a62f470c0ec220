"""A study's charts: the validation curves, and the map of latency against accuracy."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from mjmodels.study.metrics import WORST
from mjmodels.study.report import Footprints, by_role
from mjmodels.study.summary import Outcome

# Square points of bubble for each kilobyte.
AREA = 3.0
# Where a name may stand, in points from its bubble's centre: beside it first, then further off.
PLACES = [(side * 14, rise) for rise in (0, 11, -11, 22, -22, 33, -33, 44, -44) for side in (1, -1)]


def draw_curves(outcomes: Sequence[Outcome], file: Path) -> None:
    groups = by_role(outcomes)
    figure = Figure(figsize=(9, 4 * len(groups)), layout="constrained")
    panels = figure.subplots(len(groups), squeeze=False)[:, 0]
    for axes, (title, group) in zip(panels, groups.items(), strict=True):
        for outcome in (outcome for outcome in group if outcome.curve):
            shares = [100 * accuracy for accuracy in outcome.curve.values()]
            axes.plot(list(outcome.curve), shares, ".-", label=outcome.name)
        axes.set(title=title, xlabel="step", ylabel="accuracy on disturbed validation crops, %")
        axes.grid(alpha=0.2)
        if axes.lines:
            axes.legend(fontsize=8)
    figure.savefig(file)


def draw_map(outcomes: Sequence[Outcome], footprints: Footprints, file: Path) -> None:
    """A bubble's area is the size of the weights."""
    groups = by_role(outcomes)
    figure = Figure(figsize=(9, 5 * len(groups)), layout="constrained")
    panels = figure.subplots(len(groups), squeeze=False)[:, 0]
    points = [
        _panel(axes, title, group, footprints)
        for axes, (title, group) in zip(panels, groups.items(), strict=True)
    ]
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes, named in zip(panels, points, strict=True):
        _name_points(axes, named)
    figure.savefig(file)


def _panel(
    axes: Axes, title: str, outcomes: Sequence[Outcome], footprints: Footprints
) -> dict[str, tuple[float, float]]:
    points = {}
    for outcome in (outcome for outcome in outcomes if outcome.name in footprints):
        found, worst = footprints[outcome.name], outcome.figures[WORST]
        x, y, size = found.milliseconds, 100 * worst.mean, found.bytes / 1000
        axes.scatter(x, y, AREA * size, color="tab:blue", alpha=0.3, linewidths=0)
        axes.errorbar(x, y, 100 * (worst.margin or 0), fmt=".", color="tab:blue", linewidth=0.8)
        points[f"{outcome.name}, {size:.0f} kB"] = x, y
    axes.set(title=title, xscale="log", ylabel="accuracy in the worst condition, %")
    axes.set_xlabel("milliseconds a crop, compiled, on one thread")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 5)))
    axes.xaxis.set_major_formatter(FormatStrFormatter("%g"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.margins(0.2, 0.1)
    axes.grid(alpha=0.2)
    return points


def _name_points(axes: Axes, points: dict[str, tuple[float, float]]) -> None:
    centres = axes.transData.transform(np.reshape(list(points.values()), (-1, 2)))
    taken = [Bbox.from_bounds(x - 4, y - 4, 8, 8) for x, y in centres]
    line = {"arrowstyle": "-", "linewidth": 0.4, "shrinkA": 0}
    for name, point in points.items():
        label = axes.annotate(name, point, (0, 0), textcoords="offset points", size=8, va="center")
        for place in PLACES:
            label.set(position=place, horizontalalignment="left" if place[0] > 0 else "right")
            box = label.get_window_extent()
            if not box.count_overlaps(taken) and axes.bbox.x0 < box.x0 < box.x1 < axes.bbox.x1:
                break
        taken.append(box)
        axes.annotate("", point, place, textcoords="offset points", arrowprops=line)
