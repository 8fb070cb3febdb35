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
from paperkin import Cluster, Filter, Library
from paperkin.overview.paper_map import PaperMap
from tests.opensearch_nodes import running_nodes

COLLECTIONS = {"RusNLP": RUSNLP, "ACL": ACL}
OVERLAP_QUERIES, LEAST_OVERLAP = 100, 95
WARMING, TIMED = 100, 100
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
        opened.reindex()
        PaperMap(
            opened._workspace
        ).finish()  # The map costs the same at any size, and the site needs it too.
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
    for kind, both in calls.items():
        began = processor_seconds(nodes)
        for engine, times in milliseconds(both, papers[WARMING:]).items():
            median, slow = np.percentile(times, [50, 95])
            yield f"{kind}, {engine}: median / p95, ms", f"{median:.1f} / {slow:.1f}"
        spent = 1000 * (processor_seconds(nodes) - began) / TIMED
        yield f"{kind}: the node's processor time, ms", f"{spent:.0f}"


def serving_bytes(library, options, papers):
    """The resident memory of a site that has answered for those papers."""
    command = [sys.executable, "-m", "paperkin", "--library", library, "serve", "--port", "0"]
    with psutil.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            site = process.stdout.readline().strip()
            with httpx2.Client(base_url=site, timeout=120, trust_env=False) as visitor:
                visitor.get("/health").raise_for_status()
                for paper in papers:
                    visitor.get("/api/v1/similar", params={"like": paper.id}).raise_for_status()
            return process.memory_info().rss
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
    """Each figure with its name, as soon as it is measured."""
    with running_nodes(1, "2g", tuned=True) as nodes:
        address, began = nodes.address("cost"), processor_seconds(nodes)
        published = run_paperkin(folder, "publish", address, "--replicas", 0)
        yield "First `publish`, s", f"{published.seconds:.0f}"
        yield "Papers a second", f"{size / published.seconds:,.0f}"
        yield "The publisher's peak memory, GB", f"{published.gigabytes:.2f}"
        await_merges(nodes)
        yield "The node's processor time to index, s", f"{processor_seconds(nodes) - began:.0f}"
        stored = nodes.ask("GET", "cost/_stats/store")["_all"]["primaries"]["store"]
        on_disk = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        yield "Disk: library / cluster, GB", gigabytes(on_disk, stored["size_in_bytes"])
        with Library.open(folder) as library, Cluster(address) as cluster:
            dictionary = cluster._generations.at_hand().loaded.ranker.dictionary
            yield "Words", f"{len(dictionary.vocabulary):,}"
            yield (
                "Term dictionary, GB",
                gigabytes(sum(each.nbytes for each in dictionary.arrays().values())),
            )
            yield from query_costs(library, cluster, nodes)
            papers = sample(library, 50)
        held = [serving_bytes(folder, options, papers) for options in ([], ["--engine", address])]
        yield "Memory of `serve`: embedded / cluster, GB", gigabytes(*held)
        yield f"`publish` after {CHANGED:,} more, s", f"{update_seconds(folder, address, size):.0f}"


def gigabytes(*sizes):
    return " / ".join(f"{size / 1e9:.2f}" for size in sizes)


def await_merges(nodes):
    nodes.ask("POST", "cost/_flush")
    while nodes.ask("GET", "cost/_stats/merge")["_all"]["total"]["merges"]["current"]:
        time.sleep(1)
    nodes.ask("POST", "cost/_refresh")
    nodes.ask("POST", "cost/_flush")


def show_cost(folder, sizes):
    rows = {}
    for size in sizes:
        for name, figure in costs_at(synthetic_library(folder, size), size):
            print(f"{size:,} papers. {name}: {figure}", file=sys.stderr)
            rows.setdefault(name, []).append(figure)
    print_row("Papers", *(f"{size:,}" for size in sizes))
    print("|---" + "|--:" * len(sizes) + "|")
    for name, figures in rows.items():
        print_row(name, *figures)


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
