"""Kill each writing command at random moments, and check the library that it leaves.

python -m benchmarks.crashes [--kills 1000] [--seed 0]

Each victim is forked from this process, so no kill is spent on imports. Half die before a drawn
write to the database or the folder, and half after a drawn time, which may fall within a write.
"""

import argparse
import io
import json
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from pathlib import Path

# A forked process has only the thread that forked it.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}

from typer.main import get_command

from paperkin import Library
from paperkin.cli.app import app
from paperkin.demo import SAMPLE
from paperkin.encoder import DEFAULT_MODEL
from paperkin.intake import importer

COMMANDS = (
    "add more.jsonl",
    "sync --prune",
    "edit p1 title=Zeppelins year=1999",
    "remove p1 p2",
    "hide p1 p2",
    "merge p1 p2",
    "add --glossary terms.tsv --no-lexicon --refit",
    "topics topics.tsv",
    "terms add дирижабль zeppelin",
    "terms block речь speech",
    "terms remove голос",
    "terms import terms.tsv",
    f"method add second --kind encoder --model {DEFAULT_MODEL}",
    "method remove first",
    "study create second --method bm25 --rater anna --targets 2",
    "study pool first bridge",
    "study invite first boris",
    "study forget first",
    "backup vault/backup.sqlite",
    "restore kept.sqlite",
    "study remove first",
)
IN_BATCHES = ("add more.jsonl", "sync --prune")
"""These keep each batch of records that they have finished. The others do all or nothing."""
BY_CHANCE = {"revision", "secret_hash", "stamp"}
LIBRARY, VAULT = Path("library"), Path("vault")
paperkin = get_command(app)


class Writes:
    """Counts this process's writes, and kills it before the fatal one."""

    count, fatal = 0, None

    def watch(self):
        connect = sqlite3.connect

        def traced(*arguments, **options):
            connection = connect(*arguments, **options)
            verbs = ("INSERT", "UPDATE", "DELETE", "COMMIT")
            connection.set_trace_callback(lambda sql: sql.startswith(verbs) and self.note())
            return connection

        sqlite3.connect = traced
        sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and self.note())

    def note(self):
        self.count += 1
        if self.count == self.fatal:
            os.kill(os.getpid(), signal.SIGKILL)


def run(command):
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        status = paperkin(["--library", str(LIBRARY), *command.split()], standalone_mode=False)
    assert not status, command


def prepare():
    """A library with something of everything, and a source that has changed since it was read."""

    def write(name, records):
        Path(name).write_text("".join(json.dumps(each) + "\n" for each in records), "ascii")

    sample = map(json.loads, SAMPLE.read_text("utf-8").splitlines()[::3])
    papers = [record | {"id": f"p{number}"} for number, record in enumerate(sample)]
    write("papers.jsonl", papers[:8])
    write("more.jsonl", papers[10:16])
    Path("topics.tsv").write_text("name\tterms\nVoice\tspeech voice\nSleep\tsleep\n", "utf-8")
    Path("terms.tsv").write_text("ru\ten\nпчела\tbee\nсон\tslumber\nлёд\tice\n", "utf-8")
    run("add papers.jsonl")
    run("terms add голос voice")
    run(f"method add first --kind encoder --model {DEFAULT_MODEL}")
    with Library.open(LIBRARY) as library:
        secret = library.studies.create("first", methods=["bm25"], raters=["anna"], targets=2)
        for pair in library.studies.worksheet(secret["anna"]).pairs[:3]:
            library.studies.rate(secret["anna"], pair, 2)
        library.backup("kept.sqlite")
    LIBRARY.rename("start")
    write("papers.jsonl", [papers[0], *(each | {"year": 1990} for each in papers[2:10])])


def reset(command):
    for folder in (LIBRARY, VAULT):
        shutil.rmtree(folder, ignore_errors=True)
    if not command.startswith("restore"):
        shutil.copytree("start", LIBRARY)


def rows(file):
    """Every row of every table, less what differs from run to run. None if there is no file."""
    if not file.exists():
        return None
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not database.execute("PRAGMA foreign_key_check").fetchall()
        database.row_factory = sqlite3.Row
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'revisions'"
        return Counter(
            (table, *(row[name] for name in dict(row) if name not in BY_CHANCE))
            for (table,) in database.execute(listing).fetchall()
            for row in database.execute(f"SELECT * FROM {table}")
        )


def state():
    return rows(LIBRARY / "library.sqlite"), rows(VAULT / "backup.sqlite")


def usable_papers():
    """The papers by id, once each shown one has been found by its title."""
    if not (LIBRARY / "library.sqlite").exists():
        return {}
    with Library.open(LIBRARY) as library:
        papers = {paper.id: paper for paper in library}
        shown = papers.keys() - library.hidden()
        for name in shown:
            hits = library.search(papers[name].title, top=50, passages=False, correct=False)
            assert name in {hit.id for hit in hits} <= shown, f"the index is wrong about {name}"
        return papers


def use_methods():
    """An added method finishes its index, and clears what is left of one, when it is next used."""
    with Library.open(LIBRARY) as library:
        for method in {"first", "second"} & set(library.methods):
            assert library.similar("p0", method=method, passages=False), method


class Trial:
    """A command, and what it does when it is left alone."""

    def __init__(self, command, writes):
        self.command, self._writes = command, writes
        reset(command)
        self._before, self._papers_before = state(), usable_papers()
        start, writes.count = time.perf_counter(), 0
        run(command)
        self._seconds, self._count = time.perf_counter() - start, writes.count
        self._after, self._papers_after = state(), usable_papers()
        assert self._after != self._before, f"{command} changes nothing"

    def kill(self, chance, *, by_time):
        """A run that ends before its moment does not count."""
        while True:
            reset(self.command)
            share = chance.random()
            if not (victim := os.fork()):
                self._live(share, by_time)
            _, status = os.waitpid(victim, 0)
            if os.WIFSIGNALED(status):
                assert os.WTERMSIG(status) in (signal.SIGKILL, signal.SIGALRM), status
                return
            assert status == 0, "the command failed"
            self._seconds *= share if by_time else 1

    def _live(self, share, by_time):
        try:
            if by_time:
                # Unhandled, this signal ends a process as abruptly as SIGKILL does.
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.setitimer(signal.ITIMER_REAL, max(share * self._seconds, 1e-4))
            else:
                self._writes.count, self._writes.fatal = 0, 1 + int(share * self._count)
            run(self.command)
            os._exit(0)
        finally:
            os._exit(1)

    def check(self):
        """How far the killed command had come."""
        left = state()
        outcome = {0: "nothing", 1: "all"}.get(
            [self._before, self._after, left].index(left), "part"
        )
        assert outcome != "part" or self.command in IN_BATCHES, "it is half done"
        papers = usable_papers()
        if self.command.startswith("method"):
            use_methods()
        for name in {*papers, *self._papers_before, *self._papers_after}:
            either = self._papers_before.get(name), self._papers_after.get(name)
            assert papers.get(name) in either, f"{name} is lost or half changed"
        if outcome != "all":
            run(self.command)
            assert state() == self._after, "running it again does not finish it"
        assert not list(Path().rglob("*.part*")), "an unfinished file stays"
        return outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, writes, trials, outcomes = random.Random(options.seed), Writes(), {}, Counter()
    importer._BATCH_RECORDS = 3
    writes.watch()
    prepare()
    for kill in range(options.kills):
        lap, place = divmod(kill, len(COMMANDS))
        command = COMMANDS[place]
        try:
            trial = trials[command] = trials.get(command) or Trial(command, writes)
            trial.kill(chance, by_time=(lap + place) % 2)
            outcomes[command, trial.check()] += 1
        except Exception as error:
            error.add_note(f"At kill {kill + 1}, of `paperkin {command}`.")
            raise
    print("| Command | Had done nothing | Some batches | All |\n|---|--:|--:|--:|")
    for command in trials:
        counts = (outcomes[command, outcome] for outcome in ("nothing", "part", "all"))
        print(f"| `{command[:30]}`", *counts, sep=" | ", end=" |\n")
    print(f"{outcomes.total()} kills, and nothing lost or half done.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="paperkin-") as scratch, chdir(scratch):
        main()
