"""The site under load while papers are added, beside the same calls made in-process.

    python -m benchmarks.serving [PAPERS.jsonl.gz] [--seconds 120] [--clients 32]

It loads only a server that it starts itself, on loopback. It fails on any error, on growth in
memory, and on less than half the in-process throughput.
"""

import argparse
import asyncio
import gzip
import itertools
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

from benchmarks.measuring import ACL
from paperkin import Library

HELD_BACK = 0.1
BATCHES = 60
QUERIES = 1000
LEAST_RATIO = 0.5
MOST_GROWTH = 0.05


def paperkin(library, *arguments):
    return [sys.executable, "-m", "paperkin", "--library", str(library), *map(str, arguments)]


def prepare(papers, scratch):
    """Two copies of a library, the batches that it lacks, and the calls to make."""
    with (gzip.open if papers.suffix == ".gz" else open)(papers, "rt", encoding="utf-8") as file:
        lines = file.readlines()
    random.Random(0).shuffle(lines)
    held = int(len(lines) * HELD_BACK)
    parts = [lines[held:], *(lines[start:held:BATCHES] for start in range(BATCHES))]
    first, *batches = (scratch / f"{number}.jsonl" for number in range(len(parts)))
    for path, part in zip([first, *batches], parts, strict=True):
        path.write_text("".join(part), encoding="utf-8")
    subprocess.run(paperkin(scratch / "direct", "add", first), check=True, stdout=sys.stderr)
    shutil.copytree(scratch / "direct", scratch / "served")
    records = [json.loads(line) for line in lines[held : held + QUERIES // 2]]
    return batches, [c for r in records for c in (("similar", r["id"]), ("search", r["title"]))]


@contextmanager
def adding(library, batches):
    """Keep one `add` after another running. Yields the list of their exit statuses."""
    statuses, stop = [], threading.Event()

    def add():
        for batch in itertools.takewhile(lambda _: not stop.is_set(), itertools.cycle(batches)):
            done = subprocess.run(paperkin(library, "add", batch), capture_output=True, check=False)
            statuses.append(done.returncode)

    thread = threading.Thread(target=add)
    thread.start()
    try:
        yield statuses
    finally:
        stop.set()
        thread.join()


def in_process(folder, calls, batches, seconds):
    """Calls a second from one thread, which is the fastest way to make them."""
    with Library.open(folder) as library:
        for name, argument in calls:
            getattr(library, name)(argument)
        with adding(folder, batches):
            start = time.perf_counter()
            for count, (name, argument) in enumerate(itertools.cycle(calls), 1):
                getattr(library, name)(argument)
                if (elapsed := time.perf_counter() - start) >= seconds:
                    return count / elapsed
    return 0


async def load(address, requests, clients, seconds):
    """Each answer's latency, and the number of failures. A bare client leaves the CPU free."""
    latencies, failures, deadline = [], [], time.perf_counter() + seconds

    async def client():
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        while (start := time.perf_counter()) < deadline and (request := next(requests, None)):
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
            latencies.append(time.perf_counter() - start)
            if not head.startswith(b"HTTP/1.1 200") or not body.startswith(b'{"hits":['):
                failures.append(head)
        writer.close()

    await asyncio.wait_for(asyncio.gather(*(client() for _ in range(clients))), seconds + 60)
    return latencies, len(failures)


def request_for(name, argument):
    query = urlencode({"like" if name == "similar" else "q": argument})
    return f"GET /api/v1/{name}?{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


async def watch_memory(process, seconds):
    """Megabytes each second, without the mapped index, which the system may page in and out."""
    samples = []
    for _ in range(seconds):
        await asyncio.sleep(1)
        memory = process.memory_info()
        samples.append((memory.rss - getattr(memory, "shared", 0)) / 2**20)
    return samples


async def served(folder, calls, batches, clients, seconds):
    requests = [request_for(*call) for call in calls]
    command = paperkin(folder, "serve", "--port", 0)
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            await load(address, iter(requests), clients, 60)
            with adding(folder, batches) as statuses:
                (latencies, failures), memory = await asyncio.gather(
                    load(address, itertools.cycle(requests), clients, seconds),
                    watch_memory(server, seconds),
                )
        finally:
            server.terminate()
    return latencies, failures + sum(map(bool, statuses)), memory, len(statuses)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("papers", nargs="?", type=Path, default=ACL)
    parser.add_argument("--seconds", type=int, default=120, choices=range(4, 601), metavar="N")
    parser.add_argument("--clients", type=int, default=32, choices=range(1, 257), metavar="N")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        batches, calls = prepare(options.papers, scratch)
        direct = in_process(scratch / "direct", calls, batches, options.seconds)
        latencies, errors, memory, adds = asyncio.run(
            served(scratch / "served", calls, batches, options.clients, options.seconds)
        )
    rate = len(latencies) / options.seconds
    percentiles = statistics.quantiles(latencies, n=100)
    quarter = len(memory) // 4
    # The first half is left out: the allocator takes some twenty changes of index to settle.
    early, late = map(statistics.median, (memory[-2 * quarter : -quarter], memory[-quarter:]))
    print(f"in-process  {direct:,.0f} calls/s")
    print(f"served      {rate:,.0f} calls/s to {options.clients} clients: {rate / direct:.2f}x")
    print(f"latency     median {percentiles[49] * 1e3:.0f} ms, 99% {percentiles[98] * 1e3:.0f} ms")
    print(f"errors      {errors} in {len(latencies):,} requests and {adds} adds")
    print(f"memory      {early:.0f} MB in the third quarter, {late:.0f} MB in the last")
    sys.exit(bool(errors or rate < LEAST_RATIO * direct or late > (1 + MOST_GROWTH) * early))


if __name__ == "__main__":
    main()
