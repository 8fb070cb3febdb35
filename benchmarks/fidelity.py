"""What the two shortcuts cost: pruning against exact scoring, and amending against refitting.

python -m benchmarks.fidelity [--queries 300]
"""

import argparse
import random
import tempfile
from dataclasses import replace

import numpy as np

from benchmarks.measuring import ACL, RUSNLP, overlap
from paperkin import Library, Paper, Text
from paperkin.encoder import DEFAULT_MODEL
from paperkin.progress import silent
from paperkin.ranking.bridge.method import REFIT_SHARE, Bridge
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.query import Example


def top_tens(ranker, queries):
    return [[match.number for match in ranker.rank(*query, 10)] for query in queries]


def report(name, papers, count):
    bridge = Bridge(DEFAULT_MODEL)
    numbered, languages = list(enumerate(papers)), np.array([paper.lang for paper in papers])
    chosen, everything = random.Random(1).sample(numbered, count), languages != ""
    titles = (Text(paper.lang, abstract=paper.title) for _, paper in chosen)
    kinds = {
        "similar": [(Query((Example(p, n),)), everything) for n, p in chosen],
        "other language": [(Query((Example(p, n),)), languages != p.lang) for n, p in chosen],
        "title": [(Query((Example(Paper("", (t,))),), typed=True), everything) for t in titles],
    }
    whole = bridge.fit(numbered, len(papers), silent)
    usual = bridge.ranker(whole, None)
    exhaustive = replace(Tuning(), candidates=len(papers))
    exact = Bridge(DEFAULT_MODEL, tuning=exhaustive).ranker(whole, None)
    fitted = int(len(papers) / (1 + REFIT_SHARE))
    base = bridge.fit(numbered[:fitted], fitted, silent)
    amended = bridge.ranker(base, bridge.fit(numbered[fitted:], len(papers) - fitted, silent, base))
    for kind, queries in kinds.items():
        found = top_tens(usual, queries)
        kept, stable = (
            overlap(found, top_tens(exact, queries)),
            overlap(top_tens(amended, queries), found),
        )
        print(f"| {name} | {kind} | {kept:.1f} | {stable:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=300)
    count = parser.parse_args().queries
    print(f"| Collection | Query | Exact top 10 kept, % | After {REFIT_SHARE:.0%} growth, % |")
    print("|---|---|--:|--:|")
    for name, source in (("RusNLP", RUSNLP), ("ACL", ACL)):
        with tempfile.TemporaryDirectory() as folder, Library.open(folder) as library:
            library.add(source)
            papers = list(library)
        random.Random(0).shuffle(papers)
        report(name, papers, count)


if __name__ == "__main__":
    main()
