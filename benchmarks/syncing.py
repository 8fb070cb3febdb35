"""`sync` with no change, against the `add` of the same PDFs. Each is a whole process.

    python -m benchmarks.syncing [--files 1000] [--pages 8]

The PDFs are made here, of the ACL Anthology's abstracts and in one column, so they are quicker to
read than a publisher's. They are timed as a folder, and again as the attachments of Zotero items.
"""

import argparse
import gzip
import json
import os
import sys
import textwrap
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import ACL, run_paperkin

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from reading import make_pdf
from zotero_folder import Zotero

LINES_A_PAGE, ABSTRACTS_A_PAGE = 48, 4


def pdf_of(papers, pages):
    text = " ".join(paper["abstract"] for paper in papers).encode("ascii", "ignore").decode()
    lines = cycle(textwrap.wrap(text, 90))
    made = [
        [(72, 120 + 13 * row, 10, line) for row, line in enumerate(islice(lines, LINES_A_PAGE))]
        for _ in range(pages)
    ]
    made[0].insert(0, (72, 70, 14, f"*{papers[0]['title'][:64]}"))
    return make_pdf(*made)


def write_library(folder, count, pages):
    with gzip.open(ACL, "rt", encoding="utf-8") as file:
        english = [p for p in map(json.loads, file) if (p["title"] + p["abstract"]).isascii()]
    step = max(1, min(pages * ABSTRACTS_A_PAGE, len(english) // count))
    with closing(Zotero(folder)) as zotero:
        for start in range(0, count * step, step):
            name = f"{start}.pdf"
            pdf = zotero.link(zotero.item(title=english[start]["title"]), f"storage:{name}")
            path = folder / "storage" / f"KEY{pdf:05}" / name
            path.parent.mkdir()
            path.write_bytes(pdf_of(english[start : start + step], pages))
    # A file that was written this very second is not trusted by its times.
    for path in folder.rglob("*"):
        os.utime(path, (time.time() - 60,) * 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000)
    parser.add_argument("--pages", type=int, default=8)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        zotero = Path(scratch, "Zotero")
        write_library(zotero, asked.files, asked.pages)
        for name, source in (("A folder", zotero / "storage"), ("Zotero", zotero)):
            library = Path(scratch, "libraries", name)
            adding = run_paperkin(library, "add", source).seconds
            syncing = min(run_paperkin(library, "sync").seconds for _ in range(3))
            print(f"{name}: add {adding:.1f} s, sync {syncing:.2f} s, 1/{adding / syncing:.0f}")


if __name__ == "__main__":
    main()
