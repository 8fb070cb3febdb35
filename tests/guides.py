"""Runs the commands that a page of the docs gives, in its order."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager

from support import ROOT, read_jsonl

DOCS = ROOT / "docs"


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"))


class Guide:
    """Each call runs the page's next command in `folder`, on the library in `folder/library`."""

    def __init__(self, page, folder):
        self.left = "".join(blocks(page, "sh")).splitlines()
        self.folder = folder
        self.library = folder / "library"
        self.stand_ins = {"--port 8000": "--port 0"}
        """What the test puts in place of the page's ports and addresses."""

    def __call__(self, opening):
        command, _, file = self._next(opening).partition(" > ")
        done = subprocess.run(**self._process(command), capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        if file:
            (self.folder / file).write_text(done.stdout, encoding="utf-8")
        return done

    @contextmanager
    def serving(self):
        process = self._process(self._next("paperkin serve"))
        with subprocess.Popen(**process, stdout=subprocess.PIPE) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()

    def _next(self, opening):
        command = self.left.pop(0)
        assert command.startswith(opening)
        for written, meant in self.stand_ins.items():
            command = command.replace(written, meant)
        return command

    def _process(self, command):
        program, *arguments = shlex.split(command)
        module = {"paperkin": ["-m", "paperkin"], "python": []}[program]
        return {
            "args": [sys.executable, *module, *arguments],
            "cwd": self.folder,
            "env": os.environ | {"PAPERKIN_LIBRARY": str(self.library)},
            "encoding": "utf-8",
        }


def table_rows(markdown):
    header, _, *rows = (
        [cell.strip() for cell in line.strip("|").split("|")] for line in markdown.splitlines()
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


def journal_articles(data):
    """Each article of the real bilingual journal, as its Russian and its English record."""
    records = {record["id"]: record for record in read_jsonl(data / "pairs/journal.ru-en.jsonl")}
    return [(ru, records[ru["mate"]]) for ru in records.values() if ru["lang"] == "ru"]
