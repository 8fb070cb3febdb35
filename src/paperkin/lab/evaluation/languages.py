"""Where in a ranking the papers in other languages stand."""

from collections import Counter, defaultdict
from statistics import fmean

from paperkin.lab.evaluation.pools import counted, drawn, shown_papers
from paperkin.lab.evaluation.trials import Row
from paperkin.workspace import Workspace

DEPTH = 50
BINS = {f"{start + 1}-{start + 5}": slice(start, start + 5) for start in range(0, DEPTH, 5)}


def other_language_hits(workspace: Workspace, method: str, sample: int, seed: int) -> list[Row]:
    """For each query language, the percentage of other-language hits in each bin of ranks.

    `expected` is what a ranking blind to language would give.
    """
    papers = [(paper.id, paper.lang) for paper in shown_papers(workspace)]
    sizes = Counter(lang for _, lang in papers)
    rankings = defaultdict(list)
    for paper_id, lang in counted(workspace, method, drawn(papers, sample, seed)):
        if hits := workspace.similar(paper_id, method=method, top=DEPTH, passages=False):
            rankings[lang].append([hit.lang != lang for hit in hits])
    return [
        {"method": method, "lang": lang, "queries": len(rankings[lang])}
        | {name: _percent(rankings[lang], ranks) for name, ranks in BINS.items()}
        | {"expected": 100 * (len(papers) - sizes[lang]) / (len(papers) - 1)}
        for lang in sorted(rankings)
    ]


def _percent(rankings: list[list[bool]], ranks: slice) -> float | None:
    places = [is_other for ranking in rankings for is_other in ranking[ranks]]
    return 100 * fmean(places) if places else None
