"""Paperkin beside sentence-transformers, the same model in int8, and bm25s, in one run.

    python -m benchmarks.speed [--sample 300] [--earlier SRC]

Needs the `peers` and `test` extras. Paperkin is timed as whole processes, with the model built and
no word cached. The peers are timed without start-up, and the encoders on a random sample.
`--earlier` names the `src` folder of an earlier release, to set a one-off search against.
"""

import argparse
import compileall
import random
import re
import tempfile
import time
from pathlib import Path

import bm25s
import numpy as np
import Stemmer

import paperkin
from benchmarks.measuring import ACL, RUSNLP, cold_environment, milliseconds, run_paperkin
from paperkin import Library
from paperkin.encoder import DEFAULT_MODEL, Encoder
from paperkin.formats import write_papers

QUERY = "разметка семантических ролей"
ONE_OFF_QUERIES = ("semantic role labeling", "машинный перевод", "анализ тональности")
ONE_OFF_RUNS = 9
STEMMER = Stemmer.Stemmer("english")


def stems(texts):
    return bm25s.tokenize(texts, stemmer=STEMMER, show_progress=False, return_ids=False)


def term_of(paper):
    """The last two longer words that stand together in its title."""
    pairs = re.findall(r"\b(?=([a-z]{5,} [a-z]{5,})\b)", paper.title.lower())
    return pairs[-1] if pairs else ""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cold_build(source, folder, *options):
    """The environment, the cost of `add`, and its seconds with those of a first search."""
    env = cold_environment(folder / "cache")
    added = run_paperkin(folder / "library", "add", source, *options, env=env)
    searched = run_paperkin(folder / "library", "search", QUERY, env=env)
    return env, added, added.seconds + searched.seconds


def compare_builds(name, source, folder, peer, sample_size):
    env, added, ours = cold_build(source, folder)
    bare = cold_build(source, folder / "bare", "--no-lexicon")[2]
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
    print(f"  without the lexicon {bare:.1f} s: it adds {ours / bare - 1:.0%}")
    for label, time_taken in peers.items():
        print(f"  {label} {time_taken:.1f} s: Paperkin is {time_taken / ours:.2f} times as fast")
    return env, added, lexical


def compare_queries(folder, lexical):
    def theirs(text):
        return lexical.retrieve(stems([text]), k=10, show_progress=False)

    with Library.open(folder / "library") as library:
        titled = [paper for paper in library if paper.title]
        papers = random.Random(0).sample(titled, 1000)
        terms = random.Random(0).sample(sorted(set(map(term_of, titled)) - {""}), 1000)
        calls = {
            "bm25s, whole text": lambda paper: theirs(paper.texts[0].content),
            "similar": lambda paper: library.similar(paper.id),
            "search, whole text": lambda paper: library.search(paper.texts[0].content),
            "bm25s, title": lambda paper: theirs(paper.title),
            "search, title": lambda paper: library.search(paper.title),
        }
        milliseconds(calls, papers[:200])
        times = milliseconds(calls, papers[200:])
        by_term = {"bm25s, two-word term": theirs, "search, two-word term": library.search}
        times |= milliseconds(by_term, terms)
    print("\nWarm queries, each asked for the first time: median, mean, and their ratios to bm25s")
    for label, values in times.items():
        peer = times[f"bm25s, {label.partition(', ')[2] or 'whole text'}"]
        median, mean = np.median(values), values.mean()
        ratios = f"{median / np.median(peer):.2f}, {mean / peer.mean():.2f}"
        print(f"  {label}: {median:.2f} ms, {mean:.2f} ms; {ratios}")


def compare_one_offs(folder, env, earlier):
    setups = {
        "Paperkin": (folder / "library", env),
        "without the lexicon": (folder / "bare" / "library", env),
    }
    if earlier:
        their_env = env | {"PYTHONPATH": str(earlier.resolve())}
        setups["the earlier release"] = folder / "earlier", their_env
        run_paperkin(folder / "earlier", "add", ACL, env=their_env)
    print(f"\nA one-off search as a whole process: the median of {ONE_OFF_RUNS} runs in turns")
    for query in ONE_OFF_QUERIES:
        runs = [
            [run_paperkin(at, "search", query, env=own).seconds for at, own in setups.values()]
            for _ in range(ONE_OFF_RUNS)
        ]
        ours, *others = np.median(runs, axis=0)
        print(f"  {query}: {ours:.2f} s")
        for label, theirs in zip(list(setups)[1:], others, strict=True):
            print(f"    {label} {theirs:.2f} s: Paperkin takes {ours / theirs:.2f} times as long")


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
    parser.add_argument("--earlier", type=Path, metavar="SRC", help="an earlier release's source")
    arguments = parser.parse_args()
    sample, earlier = arguments.sample, arguments.earlier
    for source in filter(None, (Path(paperkin.__file__).parent, earlier)):
        compileall.compile_dir(source, quiet=1)  # As pip leaves it.
    peer = SentenceTransformer(DEFAULT_MODEL, device="cpu")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        compare_builds("RusNLP", RUSNLP, folder / "rusnlp", peer, sample)
        env, full, lexical = compare_builds("ACL", ACL, folder / "acl", peer, sample)
        compare_queries(folder / "acl", lexical)
        compare_one_offs(folder / "acl", env, earlier)
        time_small_add(folder, env, full)


if __name__ == "__main__":
    main()
