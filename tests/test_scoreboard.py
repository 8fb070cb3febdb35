"""The default ranking keeps its quality, as the scoreboard measures it through the command line."""

import shlex
import subprocess
import sys

import pytest

# A little under the figures in docs/performance.md, for CPUs that round differently.
FLOORS = {
    "related": {"authors": 32.3, "across": 18.5, "keywords": 22},
    "judged": {"ndcg": 55.5},
    "mates-wiki": {"recall@1": 91},
    "mates-journal": {"recall@1": 98},
    "mates-pt": {"recall@1": 98.5},
    "flip-journal": {"other-language": 46.5, "kept": 68.3},
    "flip-pt": {"other-language": 47, "kept": 68},
    "search": {"same": 83.5, "across": 79},
}
CEILINGS = {"other-language": 53}


@pytest.mark.parametrize("task", FLOORS)
def test_the_scoreboard_meets_its_floors(task, data):
    command = shlex.join([sys.executable, "-m", "paperkin"])
    call = [sys.executable, data.parent / "tools" / "scoreboard.py", "--command", command, task]
    line = subprocess.run(call, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    print(line)
    _, *cells = line.split()
    figures = dict(zip(cells[::2], map(float, cells[1::2]), strict=True))
    for name, floor in FLOORS[task].items():
        assert floor <= figures[name] <= CEILINGS.get(name, 100), line
