"""How the processor time and peak memory of every command grow with ten times the papers.

    python -m benchmarks.growth [--sizes 2000 20000] [--only WORD...] [--keep DIR]

Nine papers in ten are a random sample of the ACL Anthology, and the tenth is synthetic, in Russian,
English or both. Each command is a whole process. Files of papers grow with the library, while
queries, drafts and lists of terms stay as they are. "Less start-up" is the ratio of the times less
that of a command which reads no paper: it shows what a fixed cost hides, and fails nothing.
"""

import argparse
import resource
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.growth_cases import (
    BARE,
    BUILD,
    CASES,
    LEFT_OUT,
    METHOD,
    PAGES,
    forgotten_commands,
    lines_of,
    write_inputs,
)
from benchmarks.measuring import Cost, cold_environment, peak_gigabytes, start_paperkin
from paperkin.encoder.cache import WORDS

MOST_GROWTH = 1.2
"""Of a command's cost for each paper."""
RUNS, REPEATED_UNDER_SECONDS = 3, 3
NOISE_SECONDS = 0.05

Row = tuple[str, Cost, Cost]
"""A command line, with its cost at either size."""


class Bench:
    """A folder with a library of some size, its cache, and the files that the commands name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.env = cold_environment(folder / "cache")
        # Compiling the package in every process would be a fixed cost that hides growth.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)

    def build(self, size: int) -> Cost:
        with chdir(self.folder):
            write_inputs(size)
            self.run("--version")
            cost = self.run(BUILD)
            self.run("export bibtex -o same.bib")
            shutil.copyfile("changed.jsonl", "source.jsonl")
            Path("library").rename("built")
            shutil.copyfile(self.cached_words(), WORDS)
        return cost

    def measure(self, case: str) -> list[Cost]:
        """Each command's cost: the least of a few runs, unless one takes long."""
        runs: list[list[Cost]] = []
        with chdir(self.folder):
            while len(runs) < RUNS:
                self.reset()
                runs.append([self.run(line) for line in lines_of(case)])
                if max(cost.seconds for cost in runs[-1]) > REPEATED_UNDER_SECONDS:
                    break
        return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*runs, strict=True)]

    def reset(self) -> None:
        """No case gains from an index that another has built, or a word that it has encoded."""
        for folder in ("library", "out"):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree("built", "library")
        shutil.copyfile(WORDS, self.cached_words())
        Path("out").mkdir()

    def cached_words(self) -> Path:
        return next(self.folder.glob(f"cache/models/*/{WORDS}"))

    def run(self, line: str) -> Cost:
        before = children_seconds()
        library = "out/restored" if line.startswith("restore") else "library"
        if line in PAGES:
            server = start_paperkin(library, line, "--port=0", env=self.env, stdout=subprocess.PIPE)
            gigabytes = visit(server, PAGES[line])
        else:
            gigabytes = peak_gigabytes(start_paperkin(library, *shlex.split(line), env=self.env))
        return Cost(children_seconds() - before, gigabytes)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def visit(server: psutil.Popen, pages: Iterable[str]) -> float:
    """Open each page once at the address that it prints, and stop it. Returns its peak memory."""
    with server.stdout, ThreadPoolExecutor() as pool:
        peak = pool.submit(peak_gigabytes, server)
        if address := server.stdout.readline().decode().strip():
            try:
                for page in pages:
                    with build_opener(ProxyHandler({})).open(address + page) as answer:
                        answer.read()
            finally:
                server.send_signal(signal.SIGINT)
        return peak.result()


def measured(benches: Sequence[Bench], sizes: Sequence[int], cases: Iterable[str]) -> Iterator[Row]:
    """The bare command comes first."""
    built = [bench.build(size) for bench, size in zip(benches, sizes, strict=True)]
    for case in (BARE, *cases):
        yield from zip(lines_of(case), *(bench.measure(case) for bench in benches), strict=True)
    yield BUILD, *built


def print_table(rows: Iterable[Row], sizes: Sequence[int]) -> list[str]:
    """Returns the lines that grow too much."""
    seconds, memory = (" | ".join(f"{size:,}, {unit}" for size in sizes) for unit in ("s", "MB"))
    print(f"| Command | {seconds} | Ratio | Less start-up | {memory} | Ratio |\n|---{'|--:' * 7}|")
    over, bare = [], None
    for line, few, many in rows:
        bare = bare or (few, many)
        ratios = many.seconds / few.seconds, many.gigabytes / few.gigabytes
        own = few.seconds - bare[0].seconds, many.seconds - bare[1].seconds
        cells = (
            f"`{line.replace(METHOD, 'method add')}`",
            *(f"{cost.seconds:.2f}" for cost in (few, many)),
            f"{ratios[0]:.1f}",
            f"{own[1] / own[0]:.1f}" if min(own) > NOISE_SECONDS else "",
            *(f"{1000 * cost.gigabytes:.0f}" for cost in (few, many)),
            f"{ratios[1]:.1f}",
        )
        print("|", " | ".join(cells), "|", flush=True)
        if max(ratios) > MOST_GROWTH * sizes[1] / sizes[0]:
            over.append(line)
    return over


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs=2, type=int, default=[2000, 20_000])
    parser.add_argument("--only", nargs="+", default=[""], help="cases that have one of the words")
    parser.add_argument("--keep", type=Path, help="leave the libraries in this new folder")
    options = parser.parse_args()
    if forgotten := forgotten_commands():
        sys.exit(f"Neither among the CASES nor LEFT_OUT: {', '.join(forgotten)}.")
    if not (cases := [case for case in CASES if any(word in case for word in options.only)]):
        parser.error("no case has one of those words")
    with TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        benches = [Bench(folder / str(size)) for size in options.sizes]
        over = print_table(measured(benches, options.sizes, cases), options.sizes)
    print()
    for name, reason in LEFT_OUT.items():
        print(f"`{name}` is left out: {reason}.")
    if over:
        sys.exit(f"Grown too much: {'; '.join(over)}.")


if __name__ == "__main__":
    main()
