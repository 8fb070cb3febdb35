"""A scripted rater, to rehearse a study: python rate.py LINKS.tsv PAIRS.run

A rater is named for the field that it reads, `title` or `abstract`. Put your own judge in `grade`.
"""

import json
import re
import sys
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote, urlencode
from urllib.request import urlopen


@cache
def words(site, paper_id, field):
    with urlopen(f"{site}/api/v1/papers/{quote(paper_id)}") as answer:
        text = json.load(answer)["texts"].get("en", {}).get(field, "")
    return set(re.findall(r"\w{5,}", text.lower()))


def grade(first, second):
    shared = len(first & second) / max(min(len(first), len(second)), 1)
    return sum(shared >= least for least in (0.1, 0.2, 0.4))


def rows(file):
    data = Path(file).read_bytes()
    # The `>` of Windows PowerShell writes UTF-16.
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    return [line.split() for line in text.splitlines() if line]


def main(links, run):
    pairs = dict.fromkeys((unquote(row[0]), unquote(row[2])) for row in rows(run))
    for field, link in rows(links):
        site = link.partition("/rate/")[0]
        for target, candidate in pairs:
            given = grade(words(site, target, field), words(site, candidate, field))
            query = urlencode({"target": target, "candidate": candidate, "grade": given})
            urlopen(f"{link}/pair?{query}", data=b"").close()
        print(f"{field}: {len(pairs)} pairs graded")


if __name__ == "__main__":
    main(*sys.argv[1:])
