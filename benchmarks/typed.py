"""What operators, slips and counts cost, beside a plain search and bm25s, in one run.

    python -m benchmarks.typed [--papers FILE] [--library DIR] [--queries 300]

A query is three words of a title. Each kind gets other titles, so that none finds its work cached.
"""

import argparse
import random
import re
import tempfile

import bm25s
import numpy as np

from benchmarks.measuring import ACL, milliseconds
from benchmarks.speed import STEMMER, stems
from paperkin import Library


def compare(library, count):
    papers, lexical = list(library), bm25s.BM25()
    texts = ["\n".join(text.content for text in paper.texts) for paper in papers]
    lexical.index(bm25s.tokenize(texts, stemmer=STEMMER, show_progress=False), show_progress=False)
    titles = [re.findall(r"[^\W\d_]{5,}", paper.title.lower())[:3] for paper in papers]
    titles, coin = [words for words in titles if len(words) == 3], random.Random(0)

    def asking(ask, pattern):
        def call(_):
            one, two, three = coin.choice(titles)
            ask(pattern.format(one, two, three, slip=three[:2] + three[3] + three[2] + three[4:]))

        return call

    plain = "{0} {1} {2}"
    calls = {
        "bm25s": asking(lambda text: lexical.retrieve(stems([text]), show_progress=False), plain),
        "plain": asking(library.search, plain),
        "a slip": asking(library.search, "{0} {1} {slip}"),
        "a phrase": asking(library.search, '"{0} {1}" {2}'),
        "an exclusion": asking(library.search, "{0} {1} -{2}"),
        "facets": asking(library.facets, plain),
        "newest first": asking(lambda text: library.search(text, sort="newest"), plain),
    }
    milliseconds(calls, range(25))
    times = milliseconds(calls, range(count))
    print(f"{len(papers):,} papers: median and p95 in ms, and the median's ratio to bm25s")
    for label, values in times.items():
        median, slow = np.percentile(values, [50, 95])
        print(f"  {label}: {median:.2f}, {slow:.2f}; {median / np.median(times['bm25s']):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", default=ACL, help="what to add to an empty library")
    parser.add_argument("--library", help="a library to use, or to keep")
    parser.add_argument("--queries", type=int, default=300, help="of each kind")
    asked = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library.open(asked.library or scratch) as library,
    ):
        if not len(library):
            library.add(asked.papers)
        compare(library, asked.queries)


if __name__ == "__main__":
    main()
