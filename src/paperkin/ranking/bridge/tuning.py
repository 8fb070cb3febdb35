"""The one setting that serves every library. `benchmarks.ablation` measures each part's worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Weights of terms
    idf_power: float = 0.9
    burst_power: float = 0.3
    """How much a word gains from being repeated in the texts that use it at all."""
    opening_boost: float = 0.3
    """What the first word of a text counts for beyond a late one."""
    phrase_weight: float = 0.4
    """What the cosine of two texts' phrases adds to that of their words."""

    # Links between words
    least_encoded: int = 12_000
    most_encoded: int = 100_000
    """Between these bounds, as many words are encoded as occur in three texts or more."""
    links_per_word: int = 5
    least_strength: float = 0.3
    spelling_strength: float = 0.8
    rivalry: float = 1.0
    """How much a link loses for being weaker than its words' best ones."""
    crowding: float = 0.25
    """How much a link loses for its words' having many others."""
    parity: float = 0.0
    """How much a link loses for joining a common word with a rare one."""
    synonym_weight: float = 0.5
    """What links within a language count for."""
    learnt_strength: float = 1.0
    """What links seen in the library's own bilingual papers count for."""

    # One scale
    carry_floor: float = 0.25
    """Keeps a query whose words have only poor links from being blown up to full length."""
    usual_lift: float = 1.1
    """What scores across languages are multiplied by, before looking at the library."""
    measured_lift: float = 0.5
    """How far the library's own spreads move that factor."""
    topic_weight: float = 0.17
    topic_damping: float = 0.4
    """How much flatter words' weights are in the topic vector than in the term vector."""
    sentence_share: float = 0.5
    """In a deep library, the part of the topic score that comes from sentence vectors."""
    twin_from: float = 0.22
    twin_gain: float = 3.0
    """Past `twin_from`, scores across languages rise faster, so that a translation comes first."""

    # Short queries
    saturation: float = 0.6
    """The power to which each query word's match is raised: under 1, more words beat one."""
    typed_topic_weight: float = 0.25
    typed_lift: float = 1.0
    typed_phrase: float = 1.0
    most_words: int = 1500

    # Smoothing
    anchors: int = 32
    """How many of the best papers lend their scores to the papers near them."""
    neighbour_weight: float = 0.4
    neighbour_focus: float = 12.0
    feedback_weight: float = 0.1

    # Pruning
    candidates: int = 150
    probe_terms: int = 300
    least_postings: int = 40_000
    postings_per_text: float = 1.5
