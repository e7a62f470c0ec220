from dataclasses import replace

import huggingface_hub
import pytest
import torch
from safetensors.torch import load_file, save_file

from mjmodels.data.folders import load_photos
from mjmodels.errors import RefusedError
from mjmodels.nets.build import build_network, for_export
from mjmodels.nets.pretrained import FILE_NAME
from mjmodels.recipe import load_recipe
from mjmodels.training.cohort import Cohort, Method, Student
from mjmodels.training.dataset import Dataset

RECIPE = load_recipe("tile-teacher")


@pytest.fixture(scope="module")
def backbone():
    """As timm saves it: with a last stage and a classifier, which a teacher leaves out."""
    own = build_network(RECIPE).state_dict()
    kept = {name: value for name, value in own.items() if not name.startswith("head.")}
    return kept | {"layer4.0.conv1.weight": torch.ones(2), "fc.weight": torch.ones(2)}


def test_training_starts_from_the_backbone_in_a_folder(backbone, toy_data, tmp_path):
    save_file(backbone, tmp_path / FILE_NAME)
    recipe = replace(RECIPE, network=replace(RECIPE.network, backbone=str(tmp_path)))
    dataset = Dataset(recipe, load_photos([toy_data]), torch.device("cpu"))
    (network,) = Cohort([Student(recipe, tmp_path / "run")], Method(), 1, dataset).networks
    assert torch.equal(network.layer3[1].conv2.weight, backbone["layer3.1.conv2.weight"])


def test_the_released_backbone_loads_by_name_and_folds():
    network = build_network(RECIPE)
    network.load_backbone(RECIPE.network.backbone)
    published = load_file(huggingface_hub.hf_hub_download(RECIPE.network.backbone, FILE_NAME))
    assert torch.equal(network.bn1.running_var, published["bn1.running_var"])
    crops = torch.randn(2, 1, 40, 40)
    torch.testing.assert_close(for_export(network)(crops), network.eval()(crops), atol=1e-4, rtol=0)


@pytest.mark.parametrize("fault", ["absent", "text", "a layer short", "too wide"])
def test_a_folder_without_a_resnet_18_is_refused(backbone, tmp_path, fault):
    if fault == "text":
        (tmp_path / FILE_NAME).write_text("<html>Not found</html>")
    elif fault == "a layer short":
        save_file({k: v for k, v in backbone.items() if "layer3" not in k}, tmp_path / FILE_NAME)
    elif fault == "too wide":
        save_file(backbone | {"conv1.weight": torch.ones(96, 3, 7, 7)}, tmp_path / FILE_NAME)
    message = f"cannot get {FILE_NAME}" if fault == "absent" else "is not a ResNet-18"
    with pytest.raises(RefusedError, match=message):
        build_network(RECIPE).load_backbone(str(tmp_path))


def test_a_name_that_is_neither_a_folder_nor_a_repository_is_refused(tmp_path):
    with pytest.raises(RefusedError, match=r"cannot get .* of the backbone"):
        build_network(RECIPE).load_backbone(str(tmp_path / "no" / "such" / "folder"))
