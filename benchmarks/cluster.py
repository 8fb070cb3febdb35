"""The OpenSearch engine beside the embedded one: the same top 10s, and at what cost.

    python -m benchmarks.cluster overlap [--collections RusNLP ACL] [--keep DIR]
    python -m benchmarks.cluster cost [--sizes 30000 300000] [--keep DIR]

It starts its own loopback nodes, from the OpenSearch that `make test-cluster` installs.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import httpx2
import numpy as np
import psutil

from benchmarks.measuring import ACL, RUSNLP, milliseconds, overlap, run_paperkin
from benchmarks.synthetic import papers as synthetic_papers
from benchmarks.synthetic import write_papers
from paperkin import Filter, Library
from paperkin.cluster.engine import Cluster
from paperkin.overview.atlas import Atlas
from tests.opensearch_nodes import running_nodes

COLLECTIONS = {"RusNLP": RUSNLP, "ACL": ACL}
OVERLAP_QUERIES, LEAST_OVERLAP = 100, 95
WARMING, TIMED = 150, 150
CHANGED = 1000


def sample(library, count):
    """Papers with titles, in a seeded order."""
    numbers = random.Random(0).sample(library._catalogue.numbers(), 2 * count)
    papers = library._catalogue.fetch(numbers)
    return [papers[number] for number in numbers if papers[number].title][:count]


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def narrowings(paper):
    return {
        "No filter": {},
        "Other language": {"lang": "other"},
        "Years": {"where": Filter(year_from=2012, year_to=2016)},
        "Venue": {"where": Filter(venue=paper.venue)},
        "Author": {"where": Filter(author=paper.authors[0] if paper.authors else "")},
    }


def top_tens(finder, command, narrowing, papers):
    lists = []
    for paper, other in zip(papers, papers[1:] + papers[:1], strict=True):
        ask = {
            "similar": partial(finder.similar, paper.id),
            "similar --unlike": partial(finder.similar, paper.id, unlike=other.id),
            "search": partial(finder.search, paper.title),
        }[command]
        lists.append([hit.id for hit in ask(**narrowings(paper)[narrowing])])
    return lists


def show_overlap(folder, names):
    figures = []
    with running_nodes(1, "2g") as nodes:
        for name in names:
            address = nodes.address(name.lower())
            run_paperkin(folder / name, "add", COLLECTIONS[name])
            run_paperkin(folder / name, "publish", address, "--shards", 2, "--replicas", 0)
            with Library.open(folder / name) as library, Cluster(address) as cluster:
                papers = sample(library, OVERLAP_QUERIES)
                columns = list(narrowings(papers[0]))
                if not figures:
                    print_row("Collection", "Query", *columns)
                    print("|---|---" + "|--:" * len(columns) + "|")
                for command in ("similar", "similar --unlike", "search"):
                    row = [
                        overlap(*(top_tens(f, command, column, papers) for f in (cluster, library)))
                        for column in columns
                    ]
                    print_row(name, f"`{command}`", *(f"{figure:.1f}" for figure in row))
                    figures += row
    if min(figures) < LEAST_OVERLAP:
        sys.exit(f"An overlap is under {LEAST_OVERLAP}%.")


def synthetic_library(folder, size):
    library = folder / str(size)
    if not library.exists():
        write_papers(folder / "papers.jsonl", size)
        run_paperkin(library, "add", folder / "papers.jsonl")
    with Library.open(library) as opened:
        opened._update()
        Atlas(opened).finish()  # The map costs the same at any size, and the site needs it too.
    return library


def processor_seconds(nodes):
    return sum(sum(psutil.Process(each.pid).cpu_times()[:2]) for each in nodes.processes.values())


def query_costs(library, cluster, nodes):
    papers = sample(library, WARMING + TIMED)
    narrowed = {"lang": "other", "where": Filter(year_from=2015)}
    kinds = {
        "`similar`": lambda finder, paper: finder.similar(paper.id),
        "`similar`, filtered": lambda finder, paper: finder.similar(paper.id, **narrowed),
        "`search`": lambda finder, paper: finder.search(paper.title),
    }
    calls = {
        kind: {"embedded": partial(ask, library), "cluster": partial(ask, cluster)}
        for kind, ask in kinds.items()
    }
    for both in calls.values():
        milliseconds(both, papers[:WARMING])
    costs = {}
    for kind, both in calls.items():
        began = processor_seconds(nodes)
        for engine, times in milliseconds(both, papers[WARMING:]).items():
            median, slow = np.percentile(times, [50, 95])
            costs[f"{kind}, {engine}: median / p95, ms"] = f"{median:.1f} / {slow:.1f}"
        spent = 1000 * (processor_seconds(nodes) - began) / TIMED
        costs[f"{kind}: the node's processor time, ms"] = f"{spent:.0f}"
    return costs


def serving_gigabytes(library, options, papers):
    """The resident memory of a site that has answered for those papers."""
    command = [sys.executable, "-m", "paperkin", "--library", library, "serve", "--port", "0"]
    with psutil.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            site = process.stdout.readline().strip()
            with httpx2.Client(base_url=site, timeout=120, trust_env=False) as visitor:
                visitor.get("/health").raise_for_status()
                for paper in papers:
                    visitor.get("/api/v1/similar", params={"like": paper.id}).raise_for_status()
            return process.memory_info().rss / 1e9
        finally:
            process.terminate()


def update_seconds(folder, address, size):
    """How long `publish` takes when some more papers have been added, to a copy of the library."""
    with tempfile.TemporaryDirectory() as scratch:
        library, source = (
            shutil.copytree(folder, Path(scratch, "library")),
            Path(scratch, "a.jsonl"),
        )
        added = list(synthetic_papers(size + CHANGED))[size:]
        source.write_text("".join(f"{json.dumps(paper)}\n" for paper in added), encoding="utf-8")
        run_paperkin(library, "add", source)
        return run_paperkin(library, "publish", address).seconds


def costs_at(folder, size):
    with running_nodes(1, "2g", tuned=True) as nodes:
        address, began = nodes.address("cost"), processor_seconds(nodes)
        published = run_paperkin(folder, "publish", address, "--replicas", 0)
        indexing = processor_seconds(nodes) - began
        await_merges(nodes)
        stored = nodes.ask("GET", "cost/_stats/store")["_all"]["primaries"]["store"]
        on_disk = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        with Library.open(folder) as library, Cluster(address) as cluster:
            queries, papers = query_costs(library, cluster, nodes), sample(library, 50)
            lexicon = cluster._editions.at_hand().loaded.lexicon
        serving = [serving_gigabytes(folder, o, papers) for o in ([], ["--engine", address])]
        return {
            "Words": f"{len(lexicon.vocabulary):,}",
            "First `publish`, s": f"{published.seconds:.0f}",
            "Papers a second": f"{size / published.seconds:,.0f}",
            "The node's processor time in it, s": f"{indexing:.0f}",
            "The publisher's peak memory, GB": f"{published.gigabytes:.2f}",
            f"`publish` after {CHANGED:,} more, s": f"{update_seconds(folder, address, size):.0f}",
            "Disk: library / cluster, GB": f"{on_disk / 1e9:.2f} / "
            f"{stored['size_in_bytes'] / 1e9:.2f}",
            "Lexicon, GB": f"{sum(a.nbytes for a in lexicon.arrays().values()) / 1e9:.2f}",
            "Memory of `serve`: embedded / cluster, GB": "{:.2f} / {:.2f}".format(*serving),
            **queries,
        }


def await_merges(nodes):
    nodes.ask("POST", "cost/_flush")
    while nodes.ask("GET", "cost/_stats/merge")["_all"]["total"]["merges"]["current"]:
        time.sleep(1)
    nodes.ask("POST", "cost/_refresh")
    nodes.ask("POST", "cost/_flush")


def show_cost(folder, sizes):
    columns = [costs_at(synthetic_library(folder, size), size) for size in sizes]
    print_row("Papers", *(f"{size:,}" for size in sizes))
    print("|---" + "|--:" * len(sizes) + "|")
    for name in columns[0]:
        print_row(name, *(column[name] for column in columns))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["overlap", "cost"])
    parser.add_argument("--collections", nargs="+", choices=COLLECTIONS, default=list(COLLECTIONS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[30_000, 300_000])
    parser.add_argument("--keep", type=Path, help="leave the libraries here, and use those here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if options.table == "overlap":
            show_overlap(folder, options.collections)
        else:
            show_cost(folder, options.sizes)


if __name__ == "__main__":
    main()
