"""The default ranking keeps its quality, as the scoreboard measures it through the command line."""

import pytest
from support import measured

# A little under the figures in docs/performance.md, for CPUs that round differently.
FLOORS = {
    "related": {"authors": 32.2, "across": 19.2, "keywords": 21.5},
    "judged": {"ndcg": 55},
    "mates-wiki": {"recall@1": 91},
    "mates-journal": {"recall@1": 98},
    "mates-pt": {"recall@1": 98.5},
    "flip-journal": {"other-language": 46, "kept": 69.4},
    "flip-pt": {"other-language": 48, "kept": 67},
    "flip-technology": {"other-language": 50, "kept": 76.5},
    "flip-theses": {"other-language": 45, "kept": 68.7},
    "search": {"same": 84, "across": 80.5},
    "terms": {"en>en": 87, "ru>en": 76, "ru>ru": 83, "en>ru": 79.5},
    "keywords-humanities": {"same": 53.8, "across": 46.8},
    "keywords-technology": {"same": 72.8, "across": 66.8},
    "keywords-health": {"same": 57.7, "across": 47},
    "keywords-theses": {"same": 65, "across": 49.3},
    "claims": {"ndcg": 70.5},
}
CEILINGS = {"other-language": 55.5}


@pytest.mark.parametrize("task", FLOORS)
def test_the_scoreboard_meets_its_floors(task, data):
    figures = measured(data.parent / "tools" / "scoreboard.py", task)
    for name, floor in FLOORS[task].items():
        assert floor <= figures[name] <= CEILINGS.get(name, 100), figures
