"""The tile and red-five classifiers, built from a recipe's list of stages."""

import copy
from collections.abc import Iterator

from torch import Tensor, nn

from mjmodels.nets.steerable import MaxOverTurns, SteerableBlock, SteerableConv
from mjmodels.recipe import ClassifierSpec


def _stages(spec: ClassifierSpec) -> Iterator[nn.Module]:
    turns, fields = spec.turns, spec.channels + spec.cr
    for index, stage in enumerate(spec.stages):
        spatial = SteerableConv(
            turns,
            fields,
            fields * stage.multiplier or stage.fields,
            stage.kernel,
            stride=stage.stride,
            groups=fields if stage.multiplier else 1,
            from_image=index == 0,
            with_cr=index == 0 and spec.cr,
        )
        yield SteerableBlock(turns, spatial)
        if stage.multiplier:
            mixing = SteerableConv(turns, fields * stage.multiplier, stage.fields, 1)
            yield SteerableBlock(turns, mixing)
        if stage.pool:
            yield nn.MaxPool2d(stage.pool, 2, (stage.pool - 1) // 2)
        fields = stage.fields
    if turns > 1:
        yield MaxOverTurns(turns)


class Classifier(nn.Module):
    def __init__(self, spec: ClassifierSpec, classes: int) -> None:
        super().__init__()
        self.features = nn.Sequential(*_stages(spec))
        self.head = nn.Sequential(
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Linear(spec.stages[-1].fields, spec.hidden),
            nn.SiLU(),
            nn.Linear(spec.hidden, classes),
        )

    def forward(self, x: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(x))
        return logits

    def folded(self) -> nn.Module:
        """A copy made of ordinary convolutions, for export."""
        layers = [m.folded() if isinstance(m, SteerableBlock) else m for m in self.features]
        return copy.deepcopy(nn.Sequential(*layers, self.head)).eval()
