import os
import subprocess
import sys

import pytest
from support import ROOT


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks its victims")
def test_each_writing_command_killed_once_loses_nothing_and_leaves_nothing_half_done():
    command = [sys.executable, "-m", "benchmarks.crashes", "--kills", "21"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert "21 kills" in done.stdout
