"""What the benchmarks share: the real collections, and whole processes timed from outside."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from paperkin.encoder import Encoder
from paperkin.paths import cache_folder
from paperkin.terms.built_in import built_in_termbase
from paperkin.text.detector import language_detector

SHARED = Path(__file__).resolve().parents[2] / "shared"
ACL = SHARED / "data" / "acl" / "papers.jsonl.gz"
RUSNLP = SHARED / "data" / "rusnlp" / "papers.jsonl"


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of resident memory."""


def records(path):
    content = path.read_bytes()
    lines = (gzip.decompress(content) if path.suffix == ".gz" else content).splitlines()
    return list(map(json.loads, lines))


def cold_environment(folder):
    """Variables for a process whose cache has the model, lexicon and detector, and no words."""
    built_in_termbase()
    language_detector()
    model = Encoder().folder
    unwanted = shutil.ignore_patterns("words.sqlite*")
    shutil.copytree(model, folder / "models" / model.name, ignore=unwanted)
    for name in ("lexicon", "detector"):
        shutil.copytree(cache_folder() / name, folder / name)
    return os.environ | {"PAPERKIN_CACHE": str(folder)}


def run_paperkin(library, *arguments, env=None):
    command = [sys.executable, "-m", "paperkin", "--library", *map(str, (library, *arguments))]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, env=env)
    while process.poll() is None:
        try:
            peak = max(peak, process.memory_info().rss)
        except psutil.Error:
            break
        time.sleep(0.01)
    if process.wait():
        sys.exit(f"Failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, peak / 1e9)


def milliseconds(calls, items):
    """For each named call, its times over the items. Calls take turns, to share any disturbance."""
    times = {name: [] for name in calls}
    for start in range(0, len(items), 25):
        for name, call in calls.items():
            for item in items[start : start + 25]:
                began = time.perf_counter()
                call(item)
                times[name].append(1000 * (time.perf_counter() - began))
    return {name: np.array(values) for name, values in times.items()}


def overlap(lists, expected):
    """The share, in percent, of the expected lists' members that the lists have."""
    shared = sum(len(set(a) & set(b)) for a, b in zip(lists, expected, strict=True))
    return 100 * shared / sum(map(len, expected))
