import pytest
from filelock import FileLock

from mjbuild.release.runner import Stage, run_stages
from mjmodels.errors import RefusedError
from tests.builder.release.actions import die_once, note


def run(stages, work):
    """The last stage's text, and what was reported."""
    reports = []
    run_stages(stages, work, 2, lambda *report: reports.append(report))
    return (work / stages[-1].folder_name / "text").read_text(), reports


def test_only_the_stages_that_a_change_reaches_are_done_again(tmp_path):
    def made(right):
        first, second = Stage("left", note, ("a",)), Stage("right", note, (right,))
        return [first, second, Stage("both", note, ("!", first, second))]

    text, reports = run(made("b"), tmp_path)
    assert text == "ab!"
    assert [report[1:] for report in reports if report[0] == "both"] == [(0, 1), (1, 2), (1, 1)]
    assert run(made("b"), tmp_path) == ("ab!", [])
    assert run(made("c"), tmp_path)[0] == "ac!"
    assert sorted((tmp_path / "log").read_text().split()) == ["!", "!", "a", "b", "c"]


def test_a_killed_stage_goes_on_with_its_files(tmp_path):
    first = Stage("first", note, ("a",))
    stages = [first, Stage("second", die_once, (first,))]
    with pytest.raises(RefusedError, match="a stage was killed"):
        run(stages, tmp_path)
    assert run(stages, tmp_path)[0] == "begun, a"
    assert (tmp_path / "log").read_text() == "a\n"


def test_two_releases_do_not_share_a_folder(tmp_path):
    with FileLock(tmp_path / "lock"), pytest.raises(RefusedError, match="another release"):
        run([Stage("first", note, ("a",))], tmp_path)
