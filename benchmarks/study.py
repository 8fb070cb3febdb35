"""Bring the tables of docs/study.md up to date with what `paperkin evaluate study` prints.

python -m benchmarks.study [DIR]
"""

import argparse
from pathlib import Path

from paperkin.cli.console import showing_progress
from paperkin.lab.evaluation.study import reproduce

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "study.md"
START, END = "<!-- The tables start. -->\n\n", "<!-- The tables end. -->"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT.parent / "shared" / "data")
    with showing_progress() as progress:
        tables = [f"{t.as_markdown()}\n" for t in reproduce(parser.parse_args().folder, progress)]
    before, rest = PAGE.read_text(encoding="utf-8").split(START)
    _, after = rest.split(END)
    PAGE.write_text("".join((before, START, *tables, END, after)), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
