"""What surrounds the ranking keeps its quality, as measured through the command line."""

import shlex
import subprocess
import sys

import pytest

# A little under the figures in docs/performance.md, for CPUs that round differently.
FLOORS = {
    "typed": {"exact": 97, "slip": 98, "layout": 98, "nothing": 98},
}


@pytest.mark.parametrize("task", FLOORS)
def test_a_feature_meets_its_floors(task, data):
    command = shlex.join([sys.executable, "-m", "paperkin"])
    call = [sys.executable, data.parent / "tools" / "features.py", "--command", command, task]
    line = subprocess.run(call, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    print(line)
    _, *cells = line.split()
    figures = dict(zip(cells[::2], map(float, cells[1::2]), strict=True))
    for name, floor in FLOORS[task].items():
        assert figures[name] >= floor, line
