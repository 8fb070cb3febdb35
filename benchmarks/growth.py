"""How the processor time and peak memory of every command grow with ten times the papers.

    python -m benchmarks.growth [--sizes 2000 20000] [--only WORD...] [--keep DIR]

Nine papers in ten are a random sample of the ACL Anthology, and the tenth is synthetic, in Russian,
English or both. Each command is a whole process. Files of papers and lists of ids grow with the
library, while queries, drafts and lists of terms stay as they are. "Less start-up" is the ratio of
the times less that of a command which reads no paper: it shows what a fixed cost hides, and fails
nothing.
"""

import argparse
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.growth_cases import (
    BARE,
    BUILD,
    CASES,
    IDS,
    LEFT_OUT,
    METHOD,
    MISSPELT,
    PAGES,
    forgotten_commands,
    lines_of,
    log_searches,
    write_inputs,
)
from benchmarks.measuring import Cost, cold_environment
from paperkin.encoder.cache import WORDS

MOST_GROWTH = 1.2
"""Of a command's cost for each paper."""
LONGEST_TURN_SECONDS, POLL_SECONDS = 1.0, 0.01
NOISE_SECONDS = 0.2

Row = tuple[str, Cost, Cost]
"""A command line, with its cost at either size."""


class Bench:
    """A folder with a library of some size, its cache, and the files that the commands name."""

    def __init__(self, folder: Path, size: int) -> None:
        self.folder, self.size = folder, size
        self.env = cold_environment(folder / "cache")
        # Compiling the package in every process would be a fixed cost that hides growth.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.ids = write_inputs(folder, size)

    def keep_as_built(self) -> None:
        folder = self.folder
        shutil.copyfile(self.cached_words(), folder / WORDS)
        # So would unpacking the dictionaries, which the first misspelt query on a machine does.
        for line in (MISSPELT, "export bibtex -o same.bib"):
            in_turns([self], line)
        log_searches(folder / "library", self.size)
        shutil.copyfile(folder / "changed.jsonl", folder / "source.jsonl")
        (folder / "library").rename(folder / "built")

    def reset(self) -> None:
        """No case gains from an index that another has built, or a word that it has encoded."""
        for name in ("library", "out"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        shutil.copytree(self.folder / "built", self.folder / "library")
        shutil.copyfile(self.folder / WORDS, self.cached_words())
        (self.folder / "out").mkdir()

    def cached_words(self) -> Path:
        return next(self.folder.glob(f"cache/models/*/{WORDS}"))

    def start(self, line: str) -> psutil.Popen:
        library = "out/restored" if line.startswith("restore") else "library"
        words = shlex.split(line.replace(IDS, shlex.join(self.ids)))
        command = [sys.executable, "-m", "paperkin", "--library", library, *words]
        output = subprocess.DEVNULL
        if line in PAGES:
            command, output = [*command, "--port=0"], subprocess.PIPE
        return psutil.Popen(command, cwd=self.folder, env=self.env, stdout=output)


class Run:
    """A process that runs only during its turns."""

    def __init__(self, process: psutil.Popen, turn_seconds: float) -> None:
        self.process, self.turn_seconds = process, turn_seconds
        self.cost: Cost | None = None
        self._peak = 0
        process.suspend()

    def take_turn(self) -> None:
        """The system's own figure for its memory would start from this process's peak."""
        before, end = children_seconds(), time.monotonic() + self.turn_seconds
        self.process.resume()
        while self.process.poll() is None:
            with suppress(psutil.Error):
                self._peak = max(self._peak, self.process.memory_info().rss)
            if time.monotonic() > end:
                self.process.suspend()
                return
            time.sleep(POLL_SECONDS)
        # A child's time is counted, all at once, when it is reaped.
        self.cost = Cost(children_seconds() - before, self._peak / 1e9)

    def end(self) -> None:
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()


def in_turns(benches: Sequence[Bench], line: str) -> list[Cost]:
    """Each library's turns are as long as it is large, so that all share any disturbance.

    On a shared machine, processor time drifts by more than the margin that is being checked.
    """
    largest = max(bench.size for bench in benches)
    runs, visits = [], []
    with ThreadPoolExecutor() as pool, ExitStack() as ending:
        for bench in benches:
            runs.append(run := Run(bench.start(line), LONGEST_TURN_SECONDS * bench.size / largest))
            ending.callback(run.end)
            if line in PAGES:
                visits.append(pool.submit(visit, run.process, PAGES[line]))
        while waiting := [run for run in runs if not run.cost]:
            for run in waiting:
                run.take_turn()
    for each in visits:
        each.result()
    if any(run.process.returncode for run in runs):
        sys.exit(f"Failed: {line}")
    return [run.cost for run in runs if run.cost]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def visit(server: psutil.Popen, pages: Iterable[str]) -> None:
    """Open each page once at the address that it prints, and stop it."""
    with server.stdout:
        if address := server.stdout.readline().decode().strip():
            try:
                for page in pages:
                    with build_opener(ProxyHandler({})).open(address + page) as answer:
                        answer.read()
            finally:
                server.send_signal(signal.SIGINT)


def measured(benches: Sequence[Bench], cases: Iterable[str]) -> Iterator[Row]:
    """The bare command comes first."""
    in_turns(benches[:1], "--version")
    built = in_turns(benches, BUILD)
    for bench in benches:
        bench.keep_as_built()
    for case in (BARE, *cases):
        for bench in benches:
            bench.reset()
        for line in lines_of(case):
            yield line, *in_turns(benches, line)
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
        benches = [Bench(folder / str(size), size) for size in options.sizes]
        over = print_table(measured(benches, cases), options.sizes)
    print()
    for name, reason in LEFT_OUT.items():
        print(f"`{name}` is left out: {reason}.")
    if over:
        sys.exit(f"Grown too much: {'; '.join(over)}.")


if __name__ == "__main__":
    main()
