"""Paperkin beside sentence-transformers, the same model in int8, and bm25s, in one run.

    python -m benchmarks.speed [--sample 300]

Needs the `peers` and `test` extras. Paperkin is timed as whole processes, with the model built and
no word cached. The peers are timed without start-up, and the encoders on a random sample.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import bm25s
import numpy as np
import Stemmer

from benchmarks.measuring import ACL, RUSNLP, cold_environment, milliseconds, run_paperkin
from paperkin import Library
from paperkin.encoder import DEFAULT_MODEL, Encoder
from paperkin.formats import write_papers

QUERY = "разметка семантических ролей"
STEMMER = Stemmer.Stemmer("english")


def stems(texts):
    return bm25s.tokenize(texts, stemmer=STEMMER, show_progress=False, return_ids=False)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare_builds(name, source, folder, peer, sample_size):
    env = cold_environment(folder / "cache")
    added = run_paperkin(folder / "library", "add", source, env=env)
    ours = added.seconds + run_paperkin(folder / "library", "search", QUERY, env=env).seconds
    with Library.open(folder / "library") as library:
        texts = ["\n".join(text.content for text in paper.texts) for paper in library]
    sample = random.Random(0).sample(texts, sample_size)
    encoder, lexical = Encoder(), bm25s.BM25()
    peers = {}
    for label, encode in (("sentence-transformers", peer.encode), ("int8 ONNX", encoder.encode)):
        encode(sample[:8])
        peers[label] = seconds(lambda: encode(sample)) * len(texts) / len(sample)  # noqa: B023
    tokenise = lambda: bm25s.tokenize(texts, stemmer=STEMMER, show_progress=False)  # noqa: E731
    peers["bm25s"] = seconds(lambda: lexical.index(tokenise(), show_progress=False))
    print(f"\n{name}: {len(texts):,} papers, cold add and a first search")
    print(f"  Paperkin {ours:.1f} s, peak {added.gigabytes:.2f} GB")
    for label, time_taken in peers.items():
        print(f"  {label} {time_taken:.1f} s: Paperkin is {time_taken / ours:.2f} times as fast")
    return env, added, lexical


def compare_queries(folder, lexical):
    def theirs(text):
        return lexical.retrieve(stems([text]), k=10, show_progress=False)

    with Library.open(folder / "library") as library:
        papers = random.Random(0).sample([paper for paper in library if paper.title], 1000)
        calls = {
            "bm25s, whole text": lambda paper: theirs(paper.texts[0].content),
            "similar": lambda paper: library.similar(paper.id),
            "search, whole text": lambda paper: library.search(paper.texts[0].content),
            "bm25s, title": lambda paper: theirs(paper.title),
            "search, title": lambda paper: library.search(paper.title),
        }
        milliseconds(calls, papers[:200])
        times = milliseconds(calls, papers[200:])
    print("\nWarm queries, each asked for the first time: median, mean, and their ratios to bm25s")
    for label, values in times.items():
        peer = times["bm25s, title" if "title" in label else "bm25s, whole text"]
        median, mean = np.median(values), values.mean()
        ratios = f"{median / np.median(peer):.2f}, {mean / peer.mean():.2f}"
        print(f"  {label}: {median:.2f} ms, {mean:.2f} ms; {ratios}")


def time_small_add(folder, env, full):
    with Library.open(folder / "rusnlp" / "library") as other:
        papers = [paper for paper in other if [t.lang for t in paper.texts] == ["en"]][:10]
    (folder / "ten.jsonl").write_text("".join(write_papers(papers, "jsonl")), encoding="utf-8")
    cost = run_paperkin(folder / "acl" / "library", "add", folder / "ten.jsonl", env=env)
    print(
        f"\nAdding 10 papers: {cost.seconds:.1f} s, {cost.seconds / full.seconds:.2f} of the build"
    )


def main():
    from sentence_transformers import SentenceTransformer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=300, help="papers that the encoders read")
    sample = parser.parse_args().sample
    peer = SentenceTransformer(DEFAULT_MODEL, device="cpu")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        compare_builds("RusNLP", RUSNLP, folder / "rusnlp", peer, sample)
        env, full, lexical = compare_builds("ACL", ACL, folder / "acl", peer, sample)
        compare_queries(folder / "acl", lexical)
        time_small_add(folder, env, full)


if __name__ == "__main__":
    main()
