"""Setting a study up: its targets, its pool and its raters' links."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import replace

from paperkin.errors import UsageError
from paperkin.lab.rating.shuffling import shuffle_key
from paperkin.store.browsing import numbers_of
from paperkin.store.studies import PooledHit, Run, Study, save_link
from paperkin.workspace import Workspace


def sample_targets(workspace: Workspace, per_language: int, seed: int) -> dict[str, str]:
    """Shown papers that have more than a title to be judged by, with their main languages."""
    by_language: dict[str, list[str]] = {}
    for paper, _ in workspace.engine.examples():
        if any(text.abstract or text.body for text in paper.texts):
            by_language.setdefault(paper.lang, []).append(paper.id)
    if not by_language:
        raise UsageError(
            "No paper has an abstract or a body, so raters would have nothing to read."
        )
    return {
        paper_id: lang
        for lang, ids in sorted(by_language.items())
        for paper_id in sorted(ids, key=lambda paper_id: shuffle_key(seed, paper_id))[:per_language]
    }


def with_methods(workspace: Workspace, study: Study, methods: Iterable[str]) -> Study:
    """The study with those methods' present results in its pool."""
    return replace(study, runs={**study.runs, **{m: _run(workspace, study, m) for m in methods}})


def invite(
    workspace: Workspace, study: Study, raters: Iterable[str], scripted: bool
) -> dict[str, str]:
    """Each rater's new secret. Only its hash is kept, so a copy of the library opens no link."""
    links = {rater.strip(): secrets.token_urlsafe(18) for rater in raters}
    if "" in links:
        raise UsageError("A rater's name cannot be empty.")
    with workspace.database.transaction():
        for rater, secret in links.items():
            save_link(workspace.database, study.name, rater, scripted, hash_of(secret))
    return links


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _run(workspace: Workspace, study: Study, method: str) -> Run:
    return {
        target: [
            PooledHit(hit.id, hit.lang)
            for hit in workspace.similar(
                target, top=study.top, lang=study.lang, method=method, passages=False
            )
        ]
        for target in numbers_of(workspace.database, list(study.targets))
    }
