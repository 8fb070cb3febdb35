"""A draft's reused paragraphs beside their sources, as one page that needs no other file."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import PurePath

from jinja2 import Environment, StrictUndefined

from paperkin.papers import Paper
from paperkin.results import ParagraphHits

LANGUAGES = ("en", "ru")


def reuse_report(
    paragraphs: Sequence[ParagraphHits], get: Callable[[str], Paper], title: str, lang: str
) -> str:
    """The page is made to be sent to an author, so it names a source's file and not its path."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = (files(__package__) / "reuse_report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        paragraphs=paragraphs,
        reused=[each for each in paragraphs if any(hit.reused for hit in each)],
        get=get,
        title=title,
        lang=lang,
        say=lambda english, russian: russian if lang == "ru" else english,
        file_name=lambda path: PurePath(path).name,
    )
