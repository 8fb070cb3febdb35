"""One paper from several records of it."""

from collections.abc import Iterable, Sequence

from paperkin.papers import Paper, Text
from paperkin.store.records import RecordKind, StoredRecord


def combine(paper_id: str, records: Sequence[StoredRecord]) -> Paper:
    """Each field comes from the first record that has it; what a document guessed comes last."""
    papers = [
        record.paper
        for record in sorted(records, key=lambda record: record.kind is RecordKind.DOCUMENT)
    ]
    texts: dict[str, list[Text]] = {}
    citation: dict[str, str] = {}
    for paper in papers:
        for text in paper.texts:
            texts.setdefault(text.lang, []).append(text)
        for name, value in paper.citation.items():
            citation.setdefault(name, value)
    facts = {
        name: value
        for paper in reversed(papers)
        for name in ("authors", "affiliations", "venue", "year", "doi", "url")
        if (value := getattr(paper, name))
    }
    return Paper(paper_id, tuple(map(_combine_texts, texts.values())), citation=citation, **facts)


def _combine_texts(texts: list[Text]) -> Text:
    keywords: dict[str, str] = {}
    for text in texts:
        keywords |= {
            word: word
            for word in text.keywords
            if word.casefold() not in map(str.casefold, keywords)
        }
    # Of a paper and its supplement or slides, the paper is the longer.
    longest = max(texts, key=lambda text: (len(text.body), bool(text.page_starts)))
    return Text(
        texts[0].lang,
        next((text.title for text in texts if text.title), ""),
        _whole(text.abstract for text in texts),
        longest.body,
        tuple(keywords),
        longest.page_starts,
    )


def _whole(abstracts: Iterable[str]) -> str:
    """The first abstract, unless it ends in an ellipsis and a later one goes on."""
    best = ""
    for abstract in abstracts:
        if not best or (best.endswith(("…", "...")) and len(abstract) > len(best)):
            best = abstract
    return best
