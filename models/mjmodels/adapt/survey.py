"""Fits every label of an album to its photo, and says with a picture which do not fit."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mjmodels.adapt import appearance
from mjmodels.adapt.album import Entry
from mjmodels.adapt.fitting import fit_label
from mjmodels.adapt.own_set import NAME
from mjmodels.adapt.samples import Sample, find_misfits
from mjmodels.arrays import Floats
from mjmodels.data.photos import corners_of_views, real_photo
from mjmodels.data.sampling import Pyramid
from mjmodels.errors import RefusedError
from mjmodels.evaluation.labels import Reader
from mjmodels.evaluation.results import Result
from mjmodels.pictures import open_picture

# As the app's own scans: a row of fourteen then has more pixels to a face than any network takes.
LONGEST_SIDE = 2048


def survey(
    reader: Reader, album: Sequence[Entry], scratch: Path, advance: Callable[[], None]
) -> tuple[list[Sample], Result]:
    """The photos that fit, copied upright into `scratch`, and a failure for each of the others."""
    result, samples = Result("labels"), []
    for number, entry in enumerate(album, 1):
        picture = Image.new("RGB", (1, 1))
        try:
            picture = open_picture(entry.path)
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            tiles = entry.tiles()
        except RefusedError as error:
            result.fail(entry.name, "label", str(error).replace(str(entry.path), "it"), picture)
        else:
            fit = fit_label(reader, picture, tiles)
            if fit.problem:
                numbers = [str(index + 1) for index in range(len(fit.views))]
                problem = f"{fit.problem} (label: {' '.join(tiles)})"
                result.fail(entry.name, "label", problem, draw_places(picture, fit.views, numbers))
            else:
                # Other tiles may lie around the labelled ones.
                photo = real_photo(scratch / f"photo-{number}.jpg", NAME, tiles, fit.views, False)
                picture.save(photo.path, quality=95, subsampling=0)
                faces = appearance.thumbnails(Pyramid(np.asarray(picture)), fit.views)
                samples.append(Sample(entry.name, photo, faces, fit.read))
        advance()
    misfits = find_misfits(samples) if samples else []
    for misfit in misfits:
        photo = misfit.sample.photo
        drawn = draw_places(open_picture(photo.path), photo.views, photo.tiles, misfit.suspects)
        result.fail(misfit.sample.name, "label", misfit.problem, drawn)
    left_out = {misfit.sample.name for misfit in misfits}
    samples = [sample for sample in samples if sample.name not in left_out]
    result.counts["labels that fit their photos"] = len(samples), len(album)
    return samples, result


def pictured(samples: Sequence[Sample]) -> Result:
    """The accepted photos with each face's label, since only an eye can catch every slip."""
    result = Result("accepted photos")
    for sample in samples:
        photo = sample.photo
        pairs = list(zip(photo.tiles, sample.read, strict=True))
        for tile, read in pairs:
            result.count("tiles that the starting models read as labelled", tile == read)
        slips = [f"{tile} as {read or 'nothing'}" for tile, read in pairs if tile != read]
        detail = (
            f"the models read {', '.join(slips)}" if slips else "the models read it as labelled"
        )
        drawn = draw_places(open_picture(photo.path), photo.views, photo.tiles)
        result.fail(sample.name, "accepted", detail, drawn)
    return result


def draw_places(
    picture: Image.Image, views: Floats, names: Sequence[str], suspects: Sequence[int] = ()
) -> Image.Image:
    drawn = picture.copy()
    pen = ImageDraw.Draw(drawn)
    for index, (corners, name) in enumerate(zip(corners_of_views(views), names, strict=True)):
        colour = "#ff3030" if index in suspects else "#00d040"
        size = max(float(np.linalg.norm(views[index, 2:4])) * 0.8, 12)
        pen.polygon([tuple(corner) for corner in corners], outline=colour, width=round(size / 10))
        above, font = (views[index, 0], corners[:, 1].min()), ImageFont.load_default(size)
        pen.text(above, name, colour, font, "md", stroke_width=2, stroke_fill="black")
    return drawn
