"""What surrounds the ranking keeps its quality, as measured through the command line."""

import pytest
from support import measured

# A little under the figures in docs/performance.md, for CPUs that round differently.
FLOORS = {
    "typed": {"exact": 97, "slip": 98, "layout": 98, "nothing": 98},
}


@pytest.mark.parametrize("task", FLOORS)
def test_a_feature_meets_its_floors(task, data):
    figures = measured(data.parent / "tools" / "features.py", task)
    for name, floor in FLOORS[task].items():
        assert figures[name] >= floor, figures
