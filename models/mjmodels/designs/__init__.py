"""Designs of tile sets without end, for training. docs/designs.md describes them."""

from mjmodels.designs.design import Design, random_design
from mjmodels.designs.index import Index, random_index
from mjmodels.designs.pen import FACE_SIZE
from mjmodels.designs.restyle import restyled_design

__all__ = ["FACE_SIZE", "Design", "Index", "random_design", "random_index", "restyled_design"]
