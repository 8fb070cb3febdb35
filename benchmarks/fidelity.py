"""What the two shortcuts cost: a window against rescoring all, and a delta against refitting.

python -m benchmarks.fidelity [--queries 300]
"""

import argparse
import random
import tempfile

from benchmarks.measuring import ACL, RUSNLP, overlap
from benchmarks.quality import InProcess
from paperkin import Library
from paperkin.ranking.bridge.method import REFIT_SHARE
from paperkin.ranking.bridge.tuning import Tuning


def top_tens(papers, chosen, base=None, **options):
    product = InProcess(**options)
    product.use(papers, base)
    return {
        "similar": [product.similar(n) for n in chosen],
        "other language": [product.similar(n, "other") for n in chosen],
        "title": list(product.search({n: papers[n].title for n in chosen}).values()),
    }


def report(name, papers, count):
    chosen = random.Random(1).sample(range(len(papers)), count)
    usual = top_tens(papers, chosen)
    exact = top_tens(papers, chosen, tuning=Tuning(window=len(papers)))
    grown = top_tens(papers, chosen, base=int(len(papers) / (1 + REFIT_SHARE)))
    for kind, found in usual.items():
        kept, stable = overlap(found, exact[kind]), overlap(grown[kind], found)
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
