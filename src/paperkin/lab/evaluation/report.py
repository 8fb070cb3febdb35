"""One self-contained HTML page that compares methods, and records how to repeat the comparison."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from paperkin.digests import file_digest
from paperkin.errors import NotFoundError
from paperkin.lab.evaluation.agreement import Level
from paperkin.lab.evaluation.bootstrap import RESAMPLES
from paperkin.lab.evaluation.coverage import coverage, word_vector_methods
from paperkin.lab.evaluation.judged import Judgements
from paperkin.lab.evaluation.languages import other_language_hits
from paperkin.lab.evaluation.mates import has_bilingual_papers, mate_pool
from paperkin.lab.evaluation.plots import interval_plot, rank_plot
from paperkin.lab.evaluation.pools import shown_papers
from paperkin.lab.evaluation.ratings import rate
from paperkin.lab.evaluation.tables import cell
from paperkin.lab.evaluation.trials import Trials, comparisons
from paperkin.methods.registry import method_named
from paperkin.version import __version__
from paperkin.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class ReportRequest:
    methods: Sequence[str]
    """The first is the one that the others are compared with."""
    pairs: Path | None = None
    judgements: Judgements | None = None
    queries: Mapping[str, str] = field(default_factory=dict)
    ratings: Mapping[str, Path] = field(default_factory=dict)
    out_of: int = 5
    level: Level = "ratio"
    sample: int
    seed: int
    inputs: Sequence[Path] = ()
    """The files whose digests the page records."""


def report(workspace: Workspace, plan: ReportRequest) -> str:
    record = _record(workspace, plan)
    ratings = [
        {"method": name, **rate(path, plan.out_of, plan.level)}
        for name, path in plan.ratings.items()
    ]
    judged = plan.judgements and plan.judgements.trials_of_methods(
        workspace, plan.methods, plan.queries
    )
    mates = _mates(workspace, plan)
    ranks = [
        row
        for method in plan.methods
        for row in other_language_hits(workspace, method, plan.sample, plan.seed)
    ]
    with_words = [method for method in word_vector_methods(workspace) if method in plan.methods]
    template = files("paperkin.lab.evaluation").joinpath("report.html").read_text(encoding="utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        plan=plan,
        record=record,
        mates=mates,
        judged=_compared(judged, plan) if judged else None,
        ratings=ratings,
        ranks=ranks,
        rank_plot=ranks and rank_plot(ranks, plan.methods),
        coverage=[row for method in with_words for row in coverage(workspace, method)],
        cell=cell,
    )


def corpus_hash(workspace: Workspace) -> str:
    """Of the ids and texts of the papers that are not hidden, whatever order they were added in."""
    digests = (
        hashlib.sha256(json.dumps([paper.id, *map(asdict, paper.texts)]).encode()).digest()
        for paper in shown_papers(workspace)
    )
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def _mates(workspace: Workspace, plan: ReportRequest) -> dict[str, Any] | None:
    if not (plan.pairs or has_bilingual_papers(workspace)):
        return None
    with mate_pool(workspace, plan.pairs, plan.sample, plan.seed) as pool:
        trials = {m: pool.trials(m) for m in plan.methods if m not in pool.unable}
        return _compared(trials, plan) | {"pool": len(pool.workspace)} if trials else None


def _compared(trials: Trials, plan: ReportRequest) -> dict[str, Any]:
    rows = list(comparisons(trials, plan.seed))
    table: dict[str, dict[str, list[Any]]] = {}
    for row in rows:
        table.setdefault(row["direction"], {}).setdefault(row["method"], []).append(row)
    return {
        "table": table,
        "measures": list(dict.fromkeys(row["measure"] for row in rows)),
        "baseline": next(iter(trials)),
        "plot": interval_plot(rows, plan.methods),
    }


def _record(workspace: Workspace, plan: ReportRequest) -> dict[str, str]:
    sizes = Counter(paper.lang for paper in shown_papers(workspace))
    if not sizes:
        raise NotFoundError("The library has no papers to compare methods on.")
    settings = {name: method_named(name, workspace.database).settings for name in plan.methods}
    return {
        "Papers": ", ".join(f"{count:,} {lang}" for lang, count in sizes.most_common()),
        "Corpus hash (SHA-256)": corpus_hash(workspace),
        "Seed": str(plan.seed),
        "Sample": f"at most {plan.sample:,} papers",
        "Bootstrap resamples": f"{RESAMPLES:,}",
        "Paperkin": __version__,
        **{f"File {path.name} (SHA-256)": file_digest(path) for path in plan.inputs},
        **{f"Method {n}": json.dumps(dict(s), ensure_ascii=False) for n, s in settings.items()},
    }
