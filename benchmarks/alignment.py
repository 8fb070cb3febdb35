"""The time and peak memory of supervised alignment, beside SciPy's bare Procrustes.

    python -m benchmarks.alignment [--words 200000] [--dimension 300] [--kinds vecmap]

The two spaces are synthetic: one is a turned, noisy copy of the other. Each kind runs as a whole
`paperkin method add` process on a new library: it converts both files, aligns them on 20,000
pairs, stores the result and tests it on 1,500 words by cosine and CSLS. The peer loads the same
matrices from .npy files, turns one and tests it by cosine. Memory is the peak resident size,
mapped files included. It fails if a kind takes 3 GB.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from paperkin.arrays import unit

MOST_BYTES = 3e9
PAIRS, TESTED = 20_000, 1500
PEER = """
import json, sys, numpy as np
from scipy.linalg import orthogonal_procrustes
x, y, pairs, end = np.load("ru.npy"), np.load("en.npy"), *map(int, sys.argv[1:])
x = x @ orthogonal_procrustes(x[:pairs], y[:pairs])[0]
rows = np.arange(pairs, end)
found = np.concatenate([(x[part] @ y.T).argmax(axis=1) for part in np.array_split(rows, 20)])
print(json.dumps({"precision@1": 100 * np.mean(found == rows)}))
"""


def write_inputs(folder, words, dimension):
    """Returns how many words are for training, and where those for testing end."""
    random = np.random.default_rng(0)
    source = unit(random.standard_normal((words, dimension), np.float32))
    turn = np.linalg.qr(random.standard_normal((dimension, dimension), np.float32))[0]
    target = unit(source @ turn + unit(random.standard_normal(source.shape, np.float32)))
    for lang, vectors in (("ru", source), ("en", target)):
        np.save(folder / f"{lang}.npy", vectors)
        with (folder / f"{lang}.bin").open("wb") as file:
            file.write(f"{words} {dimension}\n".encode())
            file.writelines(f"{lang}{n} ".encode() + v.tobytes() for n, v in enumerate(vectors))
    pairs = min(PAIRS, words // 2)
    end = min(pairs + TESTED, words)
    for name, rows in (("train.txt", range(pairs)), ("test.txt", range(pairs, end))):
        (folder / name).write_text("".join(f"ru{n} en{n}\n" for n in rows))
    return pairs, end


def measure(arguments, folder):
    """A Python process's seconds, its peak bytes and the precision that it prints."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    return time.perf_counter() - start, peak, json.load(process.stdout)["precision@1"]


def adding(kind):
    files = "--vectors ru=ru.bin --vectors en=en.bin --dictionary train.txt"
    command = f"-m paperkin --library {kind} method add {kind} --kind {kind} {files}"
    return f"{command} --test-dictionary test.txt --format jsonl".split()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=200_000)
    parser.add_argument("--dimension", type=int, default=300)
    parser.add_argument("--kinds", nargs="+", default=["projection", "procrustes", "vecmap"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sizes = write_inputs(Path(folder), options.words, options.dimension)
        peer = measure(["-c", PEER, *map(str, sizes)], folder)
        results = {"SciPy": peer} | {kind: measure(adding(kind), folder) for kind in options.kinds}
    print(f"{options.words:,} x {options.dimension}: seconds (to peer), peak GB (to peer), P@1")
    for name, (seconds, peak, precision) in results.items():
        print(
            f"{name:11}{seconds:7.1f} ({seconds / peer[0]:4.1f}x)"
            f"{peak / 1e9:7.2f} ({peak / peer[1]:3.1f}x){precision:8.1f}"
        )
    if any(results[kind][1] >= MOST_BYTES for kind in options.kinds):
        sys.exit("An alignment took 3 GB or more.")


if __name__ == "__main__":
    main()
