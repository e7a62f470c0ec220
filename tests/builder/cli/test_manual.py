from mjbuild.cli.main import main
from mjbuild.cli.manual import PAGE, reference


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `python -m mjbuild.cli.manual`"


def test_every_command_has_a_section():
    page = reference()
    assert all(f"\n## mjbuild {name}\n" in page for name in main.list_commands(None))
