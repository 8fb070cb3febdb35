"""How the time and memory of an import grow with its size, beside a bare load into SQLite.

    python -m benchmarks.importing [PAPERS.jsonl.gz] [--sizes 3000 10000 30000] [--formats jsonl]

Each import runs in a fresh process, and covers reading, cleaning, detecting languages, matching
and storing, but not indexing. The bare load only parses the JSON lines and inserts them. It fails
if the last records cost more than 1.5 times what the earlier ones did.
"""

import argparse
import json
import multiprocessing
import os
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from paperkin.formats import write_papers
from paperkin.intake.adding import Intake
from paperkin.progress import silent
from paperkin.readers.files import read_path
from paperkin.readers.records import ReadOptions, Record
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database

ACL = Path(__file__).resolve().parents[2] / "shared" / "data" / "acl" / "papers.jsonl.gz"
MOST_GROWTH = 1.5
NOISE = {"seconds": 0.3, "MB": 20}


def our_import(path):
    with closing(Database(path.with_name(f"{path.name}.library"), create=True)) as database:
        Intake(Catalogue(database), silent, ReadOptions(), ()).add([path])


def bare_load(path):
    with closing(sqlite3.connect(f"{path}.sqlite")) as database, database, path.open("rb") as lines:
        database.execute("CREATE TABLE papers (id PRIMARY KEY, title, abstract)")
        insert = "INSERT OR REPLACE INTO papers VALUES (:id, :title, :abstract)"
        database.executemany(insert, map(json.loads, lines))


def timed(work, path):
    start = time.process_time()
    work(path)
    return time.process_time() - start


def measure(work, path):
    """The work's CPU seconds, and the peak memory of its process."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        process = psutil.Process(pool.apply(os.getpid))
        running = pool.apply_async(timed, (work, path))
        peak = 0
        while not running.ready():
            peak = max(peak, process.memory_info().rss)
            running.wait(0.005)
        return {"seconds": running.get(), "MB": peak / 1e6}


def is_linear(sizes, costs, noise):
    """Slopes leave out what every import pays once, such as loading the language detector."""
    (small, middle, large), (low, mid, high) = sizes, costs
    expected = (mid - low + noise) / (middle - small) * (large - middle)
    return high - mid <= MOST_GROWTH * expected


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", nargs="?", type=Path, default=ACL)
    parser.add_argument("--sizes", nargs=3, type=int, default=[3000, 10000, 30000])
    parser.add_argument("--formats", nargs="+", default=["jsonl", "bibtex", "ris", "csv"])
    options = parser.parse_args()
    items = read_path(options.papers, ReadOptions())
    papers = [item.paper for item in items if isinstance(item, Record)]
    random.Random(0).shuffle(papers)
    sizes = [min(size, len(papers)) for size in sorted(options.sizes)]
    if len(set(sizes)) < 3:
        parser.error(f"three different sizes are needed, within the {len(papers):,} papers")
    failures = []
    print(
        "| Format | Records | CPU, s | Times a bare load | Peak memory, MB |\n|---|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:

        def export(size, form):
            path = Path(folder, f"{size}.{'bib' if form == 'bibtex' else form}")
            path.write_text("".join(write_papers(papers[:size], form)), encoding="utf-8")
            return path

        bare = {size: measure(bare_load, export(size, "jsonl"))["seconds"] for size in sizes}
        for form in options.formats:
            runs = [measure(our_import, export(size, form)) for size in sizes]
            for size, run in zip(sizes, runs, strict=True):
                ratio = run["seconds"] / bare[size]
                print(
                    f"| {form} | {size:,} | {run['seconds']:.1f} | {ratio:.0f} | {run['MB']:.0f} |"
                )
            failures += [
                f"{form}: {unit} grow faster than the records"
                for unit, noise in NOISE.items()
                if not is_linear(sizes, [run[unit] for run in runs], noise)
            ]
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main()
