"""Helpers that tests of several layers share."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
HARMS = {
    "missing": Path.unlink,
    "empty": lambda path: os.truncate(path, 0),
    "halved": lambda path: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
}
"""What a full disk, a cleaner or a power cut does to a file."""


class Command:
    """Runs `paperkin` as a process, and checks its exit status and that it shows no traceback."""

    def __init__(self, library):
        self.library = library

    def argv(self, *arguments):
        return [
            sys.executable,
            "-m",
            "paperkin",
            "--library",
            *map(str, (self.library, *arguments)),
        ]

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run(
            self.argv(*arguments), capture_output=True, encoding="utf-8", check=False, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def jsonl(self, *arguments):
        lines = self(*arguments, "--format", "jsonl").stdout.split("\n")
        return [json.loads(line) for line in lines if line]


def read_jsonl(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_jsonl(path, records):
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def put_papers(library, papers):
    """Store papers exactly as given, so that a ranking test depends on no reader or detector."""
    with library._database.transaction():
        revision = library._database.new_revision()
        for paper in papers:
            library._catalogue.put(paper, revision)
    return library


def topic_of(paper):
    """The topic of a paper or hit of the bundled sample: `speech` for `speech-3`."""
    return paper.id.split("-")[0]


def counts(report):
    """Those of an import's counts that are not zero."""
    names = ("added", "updated", "merged", "unchanged", "withdrawn")
    every = {name: getattr(report, name) for name in names} | {"skipped": len(report.skipped)}
    return {name: count for name, count in every.items() if count}


def write_bibtex(path, **entries):
    """Each entry's fields, among them an optional `type`, under its key."""
    with path.open("w", encoding="utf-8") as file:
        for key, fields in entries.items():
            lines = (f"{name} = {{{value}}}" for name, value in fields.items() if name != "type")
            file.write(f"@{fields.get('type', 'article')}{{{key},\n" + ",\n".join(lines) + "}\n")
    return path


def measured(script, task):
    """One task's figures, as a script of `../shared/tools` prints them for the command line."""
    command = shlex.join([sys.executable, "-m", "paperkin"])
    call = [sys.executable, script, "--command", command, task]
    line = subprocess.run(call, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    print(line)
    _, *cells = line.split()
    return dict(zip(cells[::2], map(float, cells[1::2]), strict=True))
