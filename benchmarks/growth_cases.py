"""The command lines that `benchmarks.growth` measures, and the files that they name."""

import json
import random
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from benchmarks import synthetic
from benchmarks.measuring import ACL, SHARED, records
from paperkin import SearchLog, SearchResults
from paperkin.cli.app import app

COPIED = (
    "vectors/ru.vec.gz",
    "vectors/en.vec.gz",
    "dictionary/ru-en.train.txt",
    "terminology/unesco-thesaurus.ttl.gz",
    "rusnlp/topics.tsv",
)
METHOD = (
    "method add mine --kind procrustes --vectors ru=ru.vec.gz --vectors en=en.vec.gz"
    " --dictionary ru-en.train.txt"
)
BUILD, BARE, MISSPELT = "add source.jsonl", "method list", "search langauge modle --facets"
IDS = "ID..."
"""Stands for the ids of a tenth of the papers."""
# A case starts from the built library. Each of its commands is measured, and finds what those
# before it have left. A and B are papers' ids.
CASES = f"""\
add ten.jsonl
add same.jsonl
add same.bib
add texts
add --refit
sync --dry-run && sync --prune && sync
edit A title=Bees
hide {IDS} && remove {IDS}
merge A B
duplicates
backup out/backup && restore out/backup
status && list && show A && searches
export bibtex && export ris && export csv && export jsonl
search машинный перевод
search '"language model" -neural year:2015..' --sort newest
{MISSPELT}
search --author Wang
search model --in A
search --queries queries.jsonl
search parsing --method bm25
similar A
similar --file tenth.jsonl
similar A --not-in same.jsonl
similar --file draft.txt --by-paragraph
reviewers A
reviewers --queries queries.jsonl
person 'Graham Neubig'
terms show parsing && terms missing
terms add parsing разбор && terms block parsing анализ && terms export && terms remove parsing
terms import unesco-thesaurus.ttl.gz
topics topics.tsv
serve
desk
{METHOD} && evaluate coverage && method export mine out && method remove mine
evaluate mates
evaluate languages
evaluate qrels qrels.txt
evaluate report out/report.html
study create pilot && study pool pilot bm25 && study invite pilot Ann && study list \
&& study results pilot && study export pilot && study remove pilot && study forget --removed
neighbours
export site out/site""".splitlines()
PAGES = {
    "serve": ("", "?q=parsing", "paper?id=A", "overview", "map", "api/v1/suggest?q=neu"),
    "desk": ("", "?q=parsing", "paper?id=A", "sources", "terms", "missing"),
}
LEFT_OUT = {
    "publish": "it needs a cluster, and `benchmarks.cluster` times it",
    "demo": "it reads only its own sample",
    "evaluate ratings": "it reads only tables of ratings",
    "evaluate study": "it reads only the published study's files",
}


def lines_of(case: str) -> list[str]:
    return case.split(" && ")


def commands(command: object, words: tuple[str, ...] = ()) -> Iterator[str]:
    """Each command's name, such as `study create`."""
    if not hasattr(command, "commands"):
        yield " ".join(words)
    for word, child in getattr(command, "commands", {}).items():
        yield from commands(child, (*words, word))


def forgotten_commands() -> list[str]:
    known = [BARE, *(line for case in CASES for line in lines_of(case)), *LEFT_OUT]
    names = commands(typer.main.get_command(app))
    return [name for name in names if not any(f"{k} ".startswith(f"{name} ") for k in known)]


def sample(count: int) -> list[dict[str, Any]]:
    """A smaller sample starts a larger one."""
    real = records(ACL)
    random.Random(0).shuffle(real)
    if count - count // 10 > len(real):
        sys.exit(f"The ACL Anthology is too small for {count:,} papers.")
    real[-1]["id"], real[-2]["id"] = "A", "B"
    made_up = synthetic.papers(count)
    return [next(made_up) if number % 10 == 9 else real.pop() for number in range(count)]


def write_inputs(folder: Path, size: int) -> list[str]:
    """Returns the `IDS`. `changed.jsonl` loses, alters and gains a tenth of the papers.

    `texts` has a document for a tenth of the papers held, and for as many others.
    """
    tenth = size // 10
    papers = sample(size + tenth)
    held, others, first = papers[:size], papers[size:], papers[:9]
    altered = [paper | {"venue": "Another"} for paper in held[-2 * tenth : -tenth]]
    for name, written in {
        "source": held,
        "same": held,
        "changed": held[: -2 * tenth] + altered + others,
        "tenth": others,
        "ten": others[:10],
        "queries": [{"id": paper["id"], "text": paper["title"]} for paper in first],
    }.items():
        _write(folder / f"{name}.jsonl", map(json.dumps, written))
    _write(folder / "draft.txt", (f"{paper['abstract']}\n" for paper in first))
    _write(folder / "qrels.txt", (f"{paper['id']} 0 B 1" for paper in first))
    (folder / "texts").mkdir()
    for number, paper in enumerate(held[:tenth] + others):
        text = next(iter(paper["texts"].values())) if "texts" in paper else paper
        _write(folder / "texts" / f"{number}.txt", (text["title"], "", text["abstract"]))
    for name in COPIED:
        shutil.copyfile(SHARED / "data" / name, folder / Path(name).name)
    return [paper["id"] for paper in held[-tenth:]]


def log_searches(library: Path, size: int) -> None:
    """A larger library has more visitors."""
    log = SearchLog(library)
    for number in range(size // 10):
        log.record(f"query {number}", SearchResults())


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
