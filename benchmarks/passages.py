"""What passages cost: beside a query without them, beside bm25s, and for a whole draft.

    python -m benchmarks.passages [--texts 1000] [--abstracts 30000] [--keep FOLDER]

Abstracts are the ACL Anthology's. A full text is half of one QASPER paper and half of another, as
QASPER has only 208; the draft is of papers that are left out. Every passage is made in full.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import bm25s
import numpy as np

from benchmarks.measuring import ACL, SHARED, milliseconds, records
from benchmarks.speed import STEMMER, stems
from paperkin import Library, Paper, Text
from paperkin.formats import parse_draft

QUERIES = 600
HELD_OUT = 8


def built(folder, papers):
    library = Library.open(folder)
    if not len(library):
        library.add(papers)
    return library


def compare(times, pairs):
    for label, peer in pairs:
        ours, theirs = times[label], times[peer]
        print(
            f"  {label}: {np.median(ours):.2f} ms beside {np.median(theirs):.2f} for {peer}; "
            f"ratio of medians {np.median(ours) / np.median(theirs):.2f}, "
            f"of means {ours.mean() / theirs.mean():.2f}"
        )


def on_abstracts(folder, count):
    chosen = random.Random(0).sample(every := records(ACL), min(count, len(every)))
    papers = [Paper(r["id"], (Text("", r["title"], r["abstract"]),)) for r in chosen if r["title"]]
    with built(folder, papers) as library:
        asks = {
            "search, title": lambda p, **options: library.search(p.title, **options),
            "search, abstract": lambda p, **o: library.search(p.texts[0].content, **o),
            "similar": lambda p, **options: library.similar(p.id, **options),
        }
        print(f"{len(library):,} abstracts, ten hits a query")
        for label, ask in asks.items():
            calls = {label: ask, "none": lambda p, ask=ask: ask(p, passages=False)}
            # The query's own words are read once beforehand, and the hits' never.
            milliseconds({"none": calls["none"]}, papers[:QUERIES])
            milliseconds(calls, papers[QUERIES : QUERIES + 100])
            compare(milliseconds(calls, papers[:QUERIES]), [(label, "none")])


def full_texts(sources, count):
    coin = random.Random(0)
    for number in range(count):
        own, other = sources[number % len(sources)], coin.choice(sources)["paragraphs"]
        halves = [coin.sample(each, len(each) // 2) for each in (own["paragraphs"], other)]
        body = "\n\n".join(halves[0] + halves[1])
        yield Paper(f"p{number}", (Text("en", own["title"], own["abstract"], body),))


def on_full_texts(folder, count):
    sources = records(SHARED / "data/qasper/papers.jsonl.gz")
    titles = [r["title"] for r in random.Random(1).sample(records(ACL), 2 * QUERIES) if r["title"]]
    with built(folder, full_texts(sources[HELD_OUT:], count)) as library:
        paragraphs = [each for paper in library for each in paper.texts[0].body.split("\n\n")]
        peer = bm25s.BM25()
        tokens = bm25s.tokenize(paragraphs, stemmer=STEMMER, show_progress=False)
        peer.index(tokens, show_progress=False)
        calls = {
            "search": library.search,
            "bm25s": lambda text: peer.retrieve(stems([text]), k=10, show_progress=False),
        }
        for title in titles:
            library.search(title, passages=False)
        print(f"{len(library):,} full texts, {len(paragraphs):,} paragraphs")
        for label, asked in (
            ("The first 25 queries, which read their hits' texts", titles[:25]),
            ("The next 200", titles[25:225]),
            ("Warm, with queries not yet answered with passages", titles[225:]),
        ):
            print(label)
            compare(milliseconds(calls, asked), [("search", "bm25s")])

        long = [p for each in sources[:HELD_OUT] for p in each["paragraphs"] if len(p) > 300]
        draft = parse_draft("\n\n".join(random.Random(2).sample(long, 50)))
        texts = [paragraph.text for paragraph in draft.paragraphs]
        ways = {
            "draft": lambda: list(library.similar_by_paragraph(draft)),
            "searches": lambda: [library.search(text) for text in texts],
        }
        seconds = {name: [] for name in ways}
        for name, way in [*ways.items()] * 9:
            start = time.perf_counter()
            way()
            seconds[name].append(time.perf_counter() - start)
        whole, singly = (np.median(each[1:]) for each in seconds.values())
        print(
            f"A draft of {len(texts)} paragraphs: {whole:.2f} s, "
            f"or {len(texts) * whole / singly:.0f} searches for one paragraph"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=1000, help="0 leaves them out")
    parser.add_argument("--abstracts", type=int, default=30_000, help="0 leaves them out")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the libraries for next time")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        if asked.abstracts:
            on_abstracts(folder / f"abstracts-{asked.abstracts}", asked.abstracts)
        if asked.texts:
            on_full_texts(folder / f"texts-{asked.texts}", asked.texts)


if __name__ == "__main__":
    main()
