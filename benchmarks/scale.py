"""Build time, memory and query latency on synthetic papers, beside exact dense search in NumPy.

    python -m benchmarks.scale [--sizes 100000 1000000] [--keep DIR]

Every build is a whole `paperkin add` process with no word cached.
"""

import argparse
import random
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measuring import cold_environment, milliseconds, run_paperkin
from benchmarks.synthetic import write_papers
from paperkin import Library


def latencies(folder, size):
    generator = np.random.default_rng(0)
    vectors = generator.random((size, 384), np.float32)
    with Library.open(folder) as library:
        papers = [library.get(f"synthetic-{n}") for n in random.Random(0).sample(range(size), 225)]
        calls = {
            "similar": lambda paper: library.similar(paper.id),
            "search": lambda paper: library.search(paper.title),
            "numpy": lambda paper: np.argpartition(vectors @ vectors[paper.year], -10)[-10:],
        }
        milliseconds(calls, papers[:25])
        times = milliseconds(calls, papers[25:])
        words = len(library._engine.bridge().dictionary.vocabulary)
    return words, [np.percentile(values, 95) for values in times.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="leave the libraries in this folder")
    options = parser.parse_args()
    print("| Papers | Words | Build, s | Peak, GB | p95 similar | p95 search | p95 NumPy, ms |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            source, library = (
                Path(scratch, "papers.jsonl"),
                (options.keep or Path(scratch)) / str(size),
            )
            write_papers(source, size)
            cost = run_paperkin(
                library, "add", source, env=cold_environment(Path(scratch, "cache"))
            )
            words, times = latencies(library, size)
        cells = [f"{size:,}", f"{words:,}", f"{cost.seconds:.0f}", f"{cost.gigabytes:.2f}"]
        print("|", " | ".join([*cells, *(f"{time:.1f}" for time in times)]), "|", flush=True)


if __name__ == "__main__":
    main()
