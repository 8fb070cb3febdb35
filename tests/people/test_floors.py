"""Surnames, reviewers and interests keep their quality on real collections."""

import csv
import gzip
import json
import random
import re
from collections import defaultdict
from itertools import combinations
from statistics import mean

from support import put_papers, read_jsonl

from paperkin import Library, Paper, Text


def packed(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def paper_of(record, authors=()):
    text = Text(record.get("lang", "en"), record["title"], record.get("abstract") or "")
    return Paper(record["id"], (text,), tuple(authors))


def test_a_cyrillic_surname_finds_its_bearers_papers(data, tmp_path):
    """Titles alone are indexed, to be quick. Precision is at ten, or at the number of papers."""
    records = [r for r in read_jsonl(data / "rusnlp" / "papers.jsonl") if r["title"]]
    with (data / "rusnlp" / "surnames.tsv").open(encoding="utf-8") as lines:
        stored = {row["typed"]: row["stored"] for row in csv.DictReader(lines, delimiter="\t")}
    precisions = []
    with Library.open(tmp_path) as library:
        put_papers(library, (paper_of(r | {"abstract": ""}, r["authors"]) for r in records))
        for typed, latin in stored.items():
            own = {r["id"] for r in records if any(a.split()[0] == latin for a in r["authors"])}
            hits = library.search(typed, top=min(10, len(own)), passages=False)
            precisions.append(sum(hit.id in own for hit in hits) / min(10, len(own)))
    assert min(precisions) >= 0.5
    assert mean(precisions) >= 0.96


def test_reviewers_scores_follow_their_own_ratings(data, tmp_path):
    """Stelmakh et al.'s loss, where 0.5 is chance, on every fourth of their researchers."""
    papers = {paper["id"]: paper for paper in packed(data / "reviewers" / "papers.jsonl.gz")}
    people = packed(data / "reviewers" / "reviewers.jsonl.gz")[::4]
    authors = defaultdict(list)
    for number, person in enumerate(people):
        for key in filter(papers.__contains__, person["papers"]):
            authors[key].append(f"Team {number}")
    lost = most = 0
    with Library.open(tmp_path) as library:
        put_papers(library, (paper_of(papers[key], names) for key, names in authors.items()))
        for number, person in enumerate(people):
            scores = {}
            for key in person["expertise"]:
                ranked = library.reviewers(paper_of(papers[key]), top=len(people))
                scores[key] = sum(each.score for each in ranked if each.name == f"Team {number}")
            for (one, high), (other, low) in combinations(person["expertise"].items(), 2):
                agreed = (high - low) * (scores[one] - scores[other])
                most += abs(high - low)
                lost += abs(high - low) * (1 if agreed < 0 else 0.5 if agreed == 0 else 0)
    assert lost / most <= 0.235  # A little over the figure, for CPUs that round differently.


def test_unequal_interests_are_all_served_with_new_papers(data, tmp_path):
    """In a part of the ACL Anthology: the three subjects' papers, and 500 others."""
    records = packed(data / "acl" / "papers.jsonl.gz")
    subjects = {"coreference": 25, "sarcasm": 8, "inflection": 7}
    about = {s: [r for r in records if re.search(s, r["title"], re.IGNORECASE)] for s in subjects}
    own = [r for s, count in subjects.items() for r in random.Random(4).sample(about[s], count)]
    kept = {r["id"]: r for each in (*about.values(), records[::60]) for r in each}
    with Library.open(tmp_path) as library:
        put_papers(library, map(paper_of, kept.values()))
        hits = {hit.id for hit in library.similar(map(paper_of, own), top=30, passages=False)}
    assert len(hits - {record["id"] for record in own}) == 30
    for subject, count in subjects.items():
        assert len(hits & {r["id"] for r in about[subject]}) >= 0.75 * 30 * count / len(own)
