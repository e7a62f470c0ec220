"""A teacher: ResNet-18 without its last stage, starting from weights that others trained."""

import copy
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from mjmodels.errors import RefusedError
from mjmodels.recipe import ClassifierSpec

FILE_NAME = "model.safetensors"
# A crop is enlarged to this side, which leaves the third stage a map of 4×4.
SIDE = 64
# About the mean and the deviation of ImageNet's pixels, which the backbone expects to be removed.
PIXEL_MEAN, PIXEL_DEVIATION = 0.45, 0.225


class BasicBlock(nn.Module):
    """Its parts have the names under which timm and torchvision save them."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        shortcut = nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential(*(shortcut if stride > 1 else ()))

    def forward(self, x: Tensor) -> Tensor:
        body = self.bn2(self.conv2(torch.relu_(self.bn1(self.conv1(x)))))
        return torch.relu_(body + self.downsample(x))


class PretrainedClassifier(nn.Module):
    def __init__(self, spec: ClassifierSpec, classes: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1, self.layer2, self.layer3 = (
            nn.Sequential(BasicBlock(inputs, outputs), BasicBlock(outputs, outputs))
            for inputs, outputs in ((64, 64), (64, 128), (128, 256))
        )
        self.head = nn.Linear(256, classes)
        self.grey = spec.channels == 1

    def forward(self, x: Tensor) -> Tensor:
        x = functional.interpolate(x, SIDE, mode="bilinear")
        # A grey crop comes standardised.
        x = x.expand(-1, 3, -1, -1) if self.grey else (x - PIXEL_MEAN) / PIXEL_DEVIATION
        x = self.bn1(self.conv1(x.contiguous(memory_format=torch.channels_last)))
        x = torch.relu_(functional.max_pool2d(x, 3, 2, 1))
        logits: Tensor = self.head(self.layer3(self.layer2(self.layer1(x))).mean((2, 3)))
        return logits

    def load_backbone(self, name: str) -> None:
        """From a folder that holds `model.safetensors`, or else from Hugging Face."""
        try:
            found = load_file(Path(name, FILE_NAME) if Path(name).is_dir() else _download(name))
            own = self.state_dict()
            self.load_state_dict({k: own[k] if k.startswith("head.") else found[k] for k in own})
        except (KeyError, RuntimeError, SafetensorError) as error:
            raise RefusedError(f"{name} is not a ResNet-18 as timm saves it") from error
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise RefusedError(
                f"cannot get {FILE_NAME} of the backbone {name}: {reason}"
            ) from error

    def folded(self) -> nn.Module:
        """A copy with each batch norm merged into its convolution."""
        folded = copy.deepcopy(self).eval()
        for part in list(folded.modules()):
            for conv, norm in (("conv1", "bn1"), ("conv2", "bn2")):
                if hasattr(part, norm):
                    setattr(part, conv, fuse_conv_bn_eval(getattr(part, conv), getattr(part, norm)))
                    setattr(part, norm, nn.Identity())
        return folded


def _download(repository: str) -> str:
    from huggingface_hub import hf_hub_download

    return hf_hub_download(repository, FILE_NAME)
