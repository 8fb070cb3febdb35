"""The command lines that `benchmarks.growth` measures, and the files that they name."""

import gzip
import json
import random
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from benchmarks import synthetic
from benchmarks.measuring import ACL, SHARED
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
BUILD, BARE = "add source.jsonl", "method list"
# A case starts from the built library. Each of its commands is measured, and finds what those
# before it have left. A and B are papers' ids.
CASES = f"""\
add ten.jsonl
add same.jsonl
add same.bib
add --refit
sync --dry-run && sync --prune && sync
edit A title=Bees
remove A
hide A
merge A B
duplicates
backup out/backup && restore out/backup
status && list && show A && searches
export bibtex && export ris && export csv && export jsonl
search машинный перевод
search '"language model" -neural year:2015..' --sort newest
search langauge modle --facets
search --author Wang
search model --in A
search --queries queries.jsonl
search parsing --method bm25
similar A
similar --file tenth.jsonl
similar A --not-in same.jsonl
similar --file draft.txt --by-paragraph
reviewers A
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
    with gzip.open(ACL, "rt", encoding="utf-8") as file:
        real = list(map(json.loads, file))
    random.Random(0).shuffle(real)
    if count - count // 10 > len(real):
        sys.exit(f"The ACL Anthology is too small for {count:,} papers.")
    real[-1]["id"], real[-2]["id"] = "A", "B"
    made_up = synthetic.papers(count)
    return [next(made_up) if number % 10 == 9 else real.pop() for number in range(count)]


def write_inputs(size: int) -> None:
    """Into the current folder. `changed.jsonl` loses, alters and gains a tenth of the papers."""
    tenth = size // 10
    papers = sample(size + tenth)
    held, others, first = papers[:size], papers[size:], papers[:9]
    altered = [paper | {"venue": "Another"} for paper in held[-2 * tenth : -tenth]]
    for name, records in {
        "source": held,
        "same": held,
        "changed": held[: -2 * tenth] + altered + others,
        "tenth": others,
        "ten": others[:10],
        "queries": [{"id": paper["id"], "text": paper["title"]} for paper in first],
    }.items():
        _write(f"{name}.jsonl", map(json.dumps, records))
    _write("draft.txt", (f"{paper['abstract']}\n" for paper in first))
    _write("qrels.txt", (f"{paper['id']} 0 B 1" for paper in first))
    for name in COPIED:
        shutil.copyfile(SHARED / "data" / name, Path(name).name)


def _write(name: str, lines: Iterable[str]) -> None:
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
