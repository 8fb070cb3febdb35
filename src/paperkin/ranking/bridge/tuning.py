"""The one setting that serves every library. `benchmarks.ablation` measures each part's worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Weights of terms
    idf_power: float = 0.9
    synonym_pooling: float = 1.0
    translation_pooling: float = 0.8
    """How far a word counts as common for being linked to common ones."""
    opening_boost: float = 0.3
    """What the first word of a text counts for beyond a late one."""
    phrase_weight: float = 0.4
    """What the cosine of two texts' phrases adds to that of their words."""

    # Links between words
    least_encoded: int = 12_000
    most_encoded: int = 100_000
    """Between these bounds, as many words are encoded as occur in three texts or more."""
    links_per_word: int = 5
    least_strength: float = 0.36
    spelling_strength: float = 0.8
    rivalry: float = 1.0
    """How much a link loses for being weaker than its words' best ones."""
    crowding: float = 0.25
    """How much a link loses for its words' having many others."""
    synonym_weight: float = 0.5
    """What links within a language count for."""
    learnt_strength: float = 1.0
    """What links seen in the library's own bilingual papers count for."""

    # One scale
    carry_floor: float = 0.25
    """Keeps a query whose words have only poor links from being blown up to full length."""
    usual_lift: float = 1.19
    """What scores across languages are multiplied by, before looking at the library."""
    measured_lift: float = 0.5
    """How far the library's own spreads move that factor."""
    hub_penalty: float = 0.6
    """How much a text loses for scoring well against every query."""
    centroid_weight: float = 0.17
    sentence_share: float = 0.5
    """In a deep library, the part of the topic score that comes from sentence vectors."""
    twin_from: float = 0.26
    twin_gain: float = 8.0
    """Past `twin_from`, scores across languages rise faster, so that a translation comes first."""

    # Short queries
    saturation: float = 0.6
    """The power to which each query word's match is raised: under 1, more words beat one."""
    typed_lift: float = 1.18
    """A few words keep less of their length when carried than a whole text does."""
    typed_centroid_weight: float = 0.28

    # Feedback
    feedback_weight: float = 0.7
    feedback_papers: int = 10
    feedback_words: int = 100

    # Pruning
    window: int = 100
    probe_terms: int = 300
    least_postings: int = 40_000
    postings_per_text: float = 1.5
