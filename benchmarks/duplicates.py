"""How the cost of `duplicates` grows with ten times the papers.

    python -m benchmarks.duplicates [--papers 20000]

Two collections: a random sample of the ACL Anthology, and synthetic papers with no authors and
half of them in each language, where nothing rules out a translation beforehand.
"""

import argparse
import gzip
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import ACL, run_paperkin
from benchmarks.synthetic import write_papers


def write_sample(path, count):
    with gzip.open(ACL, "rt", encoding="utf-8") as file:
        lines = list(file)
    random.Random(0).shuffle(lines)
    path.write_text("".join(lines[:count]), encoding="utf-8")


def cost(write, count):
    with TemporaryDirectory() as folder:
        papers, library = Path(folder, "papers.jsonl"), Path(folder, "library")
        write(papers, count)
        run_paperkin(library, "add", papers)
        return min(run_paperkin(library, "duplicates") for _ in range(2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=20_000)
    count = parser.parse_args().papers
    for name, write in (("ACL", write_sample), ("synthetic", write_papers)):
        few, many = cost(write, count // 10), cost(write, count)
        print(
            f"{name}, {count // 10:,} to {count:,} papers: "
            f"{few.seconds:.1f} to {many.seconds:.1f} s ({many.seconds / few.seconds:.1f}x), "
            f"{few.gigabytes:.2f} to {many.gigabytes:.2f} GB "
            f"({many.gigabytes / few.gigabytes:.1f}x)"
        )


if __name__ == "__main__":
    main()
