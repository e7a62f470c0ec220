import json

import pytest

from mjmodels.errors import RefusedError
from mjmodels.evaluation.labels import read_labels

CLEAN = {
    "file": "club/a.jpg",
    "hand": "123m11p406789s",
    "melds": [{"kind": "pon", "tiles": "111z"}],
    "win": "1p",
    "dora": "5z",
    "boxes": [{"tile": "0s", "box": [1, 2, 3, 4]}],
}


def label(folder, **changes):
    (folder / "hands.jsonl").write_text(f"\ufeff{json.dumps(CLEAN | changes)}\r\n\r\n", "utf-8")
    return read_labels(folder)


@pytest.mark.parametrize(
    "changes",
    [
        {"win": "1P"},
        {"win": " １ｐ"},
        {"hand": "123M 11P 406S 789S"},
        {"melds": [{"kind": "Pon", "tiles": "東東東"}]},
        {"dora": "白"},
        {"boxes": [{"tile": "5Sr", "box": [1, 2, 3, 4]}]},
        {"file": "club\\a.jpg"},
    ],
    ids=str,
)
def test_a_label_as_people_type_it_is_the_clean_one(changes, tmp_path):
    assert label(tmp_path, **changes) == label(tmp_path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"win": "11p"}, "not one tile"),
        ({"win": "5s"}, "5s is not in its hand"),
        ({"Meld": []}, "should be 'melds'"),
        ({"win": 1}, "tiles are text"),
        ({"winning": "false"}, "true or false"),
        ({"boxes": [{"tile": "bird", "box": [1, 2, 3, 4]}]}, "bird|no tile"),
    ],
)
def test_a_slip_in_a_label_is_never_the_reader_s_miss(changes, cause, tmp_path):
    with pytest.raises(RefusedError, match=f"line 1 .*({cause})"):
        label(tmp_path, **changes)
