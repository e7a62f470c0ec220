import os
import subprocess
import sys

import pytest

import make

USE_ESCNN = """
import sys, types
name = "lie_learn.representations.SO3.wigner_d"
sys.modules[name] = types.ModuleType(name)
exec(sys.stdin.read(), vars(sys.modules[name]))
from escnn import gspaces, nn
space = gspaces.rot2dOnR2(8)
field = nn.FieldType(space, [space.regular_repr])
print(nn.R2Conv(field, field, 3).weights.numel(), "lie_learn" in sys.modules)
"""


def test_c8_layers_need_nothing_of_lie_learn_but_the_stand_in():
    command = [sys.executable, "-c", USE_ESCNN]
    output = subprocess.check_output(command, input=make.LIE_LEARN_STAND_IN, text=True)
    assert output == "48 False\n"


def test_an_installation_is_repeated_only_when_its_source_changes(tmp_path):
    source, installs = tmp_path / "source", []
    for text in ("one", "one", "two"):
        source.write_text(text)
        make.once(tmp_path / "stamp", source, lambda: installs.append(source.read_text()))
    assert installs == ["one", "two"]


def test_one_failed_check_fails_the_run_after_the_others_ran(monkeypatch, capsys):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(make, "once", lambda *_: None)
    monkeypatch.setattr(make, "install_chromium", lambda: None)
    monkeypatch.setattr(make, "install_fonts", lambda: None)
    monkeypatch.setattr(make, "succeeds", lambda *command, cwd: "mypy" not in command)
    assert not make.test([])
    outcomes = [line.split()[-3] for line in capsys.readouterr().out.splitlines()[-8:]]
    assert outcomes == ["ok", "ok", "FAILED", "ok", "ok", "ok", "ok", "ok"]


def test_missing_fonts_are_installed_for_root_on_debian_and_named_to_others(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(make, "run", lambda *command: commands.append(command))
    monkeypatch.setattr(make, "PYTHON", sys.executable)
    assert make.missing_font_packages() == []
    monkeypatch.setattr(make, "missing_font_packages", lambda: ["fonts-seto"])
    monkeypatch.setattr(make, "root_on_debian", lambda: False)
    make.install_fonts()
    assert not commands
    assert "fonts-seto" in capsys.readouterr().out
    monkeypatch.setattr(make, "root_on_debian", lambda: True)
    make.install_fonts()
    assert commands[-1][:2] + commands[-1][-1:] == ("apt-get", "install", "fonts-seto")


def test_a_missing_node_is_one_line_before_anything_is_installed(tmp_path):
    env = {**os.environ, "PATH": str(tmp_path)}
    command = [sys.executable, make.__file__, "site"]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("node is not on the PATH")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Python is a shell script")
def test_the_environment_is_made_with_the_pinned_python_or_not_at_all(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(make, "run", lambda *command: commands.append(command[:3]))
    monkeypatch.setattr(make, "PYTHON", sys.executable)
    make.make_venv()
    assert not commands

    monkeypatch.setattr(make, "VERSION", "3.99")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"needs Python 3\.99"):
        make.make_venv()
    (tmp_path / "python3.99").write_text("#!/bin/sh\n")
    (tmp_path / "python3.99").chmod(0o755)
    make.make_venv()
    assert commands == [("python3.99", "-m", "venv")]
