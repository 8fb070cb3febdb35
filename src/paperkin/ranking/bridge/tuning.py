"""The one setting that serves every library. `benchmarks.ablation` measures each part's worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Terms
    idf_power: float = 0.9
    """The rarest words are often slips and names, which say little of a subject."""
    bigram_weight: float = 0.45
    """What two texts' bigrams add to their words. They repeat the words, so they count less."""
    compound_weight: float = 0.6
    """Likewise for a compound, whose words are counted too."""
    least_encoded: int = 12_000
    """Encoding is most of a small library's build. At 8,000 words, figures fall by half a point."""
    most_encoded: int = 100_000
    """Linking takes the square of it."""

    # Links
    links_per_word: int = 5
    """Guesses into each language. The sixth is nearly always weightless."""
    least_strength: float = 0.36
    """Seven times the deviation of unrelated words' cosines, which is 1 / sqrt(384)."""
    sure_strength: float = 0.5
    """Asked of evidence that is often wrong: spelling, co-occurrence, and a name's vector."""
    spelling_strength: float = 0.8
    """Words spelled alike may be false friends."""
    trust: float = 0.9
    """The most that another word counts for, so that the word itself counts more."""
    synonym_weight: float = 0.5
    """Within a language there is the word itself to match, and a synonym is second best."""

    # One scale for all languages
    translation_floor: float = 0.25
    """Keeps a query whose words have only poor links from being blown up to full length."""
    centroid_weight: float = 0.17
    """Enough to order papers that share few terms. More blurs those that share many."""
    centroid_gain: float = 1.3
    """Gives other languages half of the hits where a coin has chosen each paper's language."""
    twin_from: float = 0.26
    """Papers in two languages seldom have a higher cosine, unless one translates the other."""
    twin_gain: float = 8.0
    """Takes a translation's cosine of about 0.45 to that of a copy."""

    # Rocchio's feedback, with its usual weight and RM3's usual sizes
    feedback_weight: float = 0.7
    feedback_papers: int = 10
    feedback_words: int = 100

    # Pruning. `benchmarks.fidelity` measures what it loses
    window: int = 100
    first_stage_terms: int = 300
    """Well within the 1,024 clauses that OpenSearch allows."""
    least_postings: int = 40_000
    """Fewer are read faster than they are chosen."""
    postings_per_text: float = 1.5
