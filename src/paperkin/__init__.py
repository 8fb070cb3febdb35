"""Find related academic papers whatever language they are written in."""

from importlib import import_module
from typing import TYPE_CHECKING

from paperkin.version import __version__ as __version__

# Each name is imported on first use, so that a command pays only for what it runs.
_EXPORTS = {
    "cluster.publishing": "Published",
    "engines.options": "Options",
    "errors": "MissingExtraError NotFoundError OperatorError PaperkinError UnavailableError "
    "UnreadableError UsageError",
    "intake.duplicates": "Duplicate",
    "intake.report": "Departure Report SyncReport UnfinishedError",
    "lab.methods.recipe": "Recipe",
    "lab.rating.worksheets": "Worksheet",
    "library": "Library",
    "library.cluster": "Cluster",
    "library.methods": "Methods",
    "library.sources": "Sources",
    "library.status": "HarvestMark Status",
    "library.studies": "Studies",
    "library.term_lookup": "MissingTerm TermLookup",
    "library.terms": "TermImport Terms",
    "library.topics": "Topics",
    "overview.collection": "Collection Counts Point Suggestion",
    "papers": "Filter Hit Labels Paper Passage Precedent Skipped Text",
    "people.expertise.conflicts": "Conflict",
    "people.expertise.profiles": "Profile",
    "people.expertise.reviewers": "Reviewer",
    "people.identity.register": "Person",
    "progress": "Progress",
    "readers.drafts.draft": "Draft Paragraph Reference",
    "results": "DraftHit Facets ParagraphHits SearchNote SearchResults SentencePair",
    "ranking.bridge.querying.lookup": "Translation",
    "store.ratings": "Rating",
    "store.search_log": "LoggedQuery SearchLog SearchReport",
    "store.sources": "RememberedSource",
    "store.studies": "Pair PooledHit Study",
    "store.topics": "Topic",
    "terms.entries": "TermEntry",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if TYPE_CHECKING:
    from paperkin.cluster.publishing import Published as Published
    from paperkin.engines.options import Options as Options
    from paperkin.errors import MissingExtraError as MissingExtraError
    from paperkin.errors import NotFoundError as NotFoundError
    from paperkin.errors import OperatorError as OperatorError
    from paperkin.errors import PaperkinError as PaperkinError
    from paperkin.errors import UnavailableError as UnavailableError
    from paperkin.errors import UnreadableError as UnreadableError
    from paperkin.errors import UsageError as UsageError
    from paperkin.intake.duplicates import Duplicate as Duplicate
    from paperkin.intake.report import Departure as Departure
    from paperkin.intake.report import Report as Report
    from paperkin.intake.report import SyncReport as SyncReport
    from paperkin.intake.report import UnfinishedError as UnfinishedError
    from paperkin.lab.methods.recipe import Recipe as Recipe
    from paperkin.lab.rating.worksheets import Worksheet as Worksheet
    from paperkin.library import Library as Library
    from paperkin.library.cluster import Cluster as Cluster
    from paperkin.library.methods import Methods as Methods
    from paperkin.library.sources import Sources as Sources
    from paperkin.library.status import HarvestMark as HarvestMark
    from paperkin.library.status import Status as Status
    from paperkin.library.studies import Studies as Studies
    from paperkin.library.term_lookup import MissingTerm as MissingTerm
    from paperkin.library.term_lookup import TermLookup as TermLookup
    from paperkin.library.terms import TermImport as TermImport
    from paperkin.library.terms import Terms as Terms
    from paperkin.library.topics import Topics as Topics
    from paperkin.overview.collection import Collection as Collection
    from paperkin.overview.collection import Counts as Counts
    from paperkin.overview.collection import Point as Point
    from paperkin.overview.collection import Suggestion as Suggestion
    from paperkin.papers import Filter as Filter
    from paperkin.papers import Hit as Hit
    from paperkin.papers import Labels as Labels
    from paperkin.papers import Paper as Paper
    from paperkin.papers import Passage as Passage
    from paperkin.papers import Precedent as Precedent
    from paperkin.papers import Skipped as Skipped
    from paperkin.papers import Text as Text
    from paperkin.people.expertise.conflicts import Conflict as Conflict
    from paperkin.people.expertise.profiles import Profile as Profile
    from paperkin.people.expertise.reviewers import Reviewer as Reviewer
    from paperkin.people.identity.register import Person as Person
    from paperkin.progress import Progress as Progress
    from paperkin.ranking.bridge.querying.lookup import Translation as Translation
    from paperkin.readers.drafts.draft import Draft as Draft
    from paperkin.readers.drafts.draft import Paragraph as Paragraph
    from paperkin.readers.drafts.draft import Reference as Reference
    from paperkin.results import DraftHit as DraftHit
    from paperkin.results import Facets as Facets
    from paperkin.results import ParagraphHits as ParagraphHits
    from paperkin.results import SearchNote as SearchNote
    from paperkin.results import SearchResults as SearchResults
    from paperkin.results import SentencePair as SentencePair
    from paperkin.store.ratings import Rating as Rating
    from paperkin.store.search_log import LoggedQuery as LoggedQuery
    from paperkin.store.search_log import SearchLog as SearchLog
    from paperkin.store.search_log import SearchReport as SearchReport
    from paperkin.store.sources import RememberedSource as RememberedSource
    from paperkin.store.studies import Pair as Pair
    from paperkin.store.studies import PooledHit as PooledHit
    from paperkin.store.studies import Study as Study
    from paperkin.store.topics import Topic as Topic
    from paperkin.terms.entries import TermEntry as TermEntry
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
