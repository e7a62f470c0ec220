import subprocess
import sys


def test_a_command_that_needs_the_train_extra_says_so():
    script = "import sys; sys.modules['torch'] = None\n"
    script += "from mjbuild.cli.main import main; main(['recipes'])"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "train extra" in result.stderr
