"""A sample collection to try Paperkin on.

Its sixty abstracts were written by a language model: the studies, findings and venues are made up.
An id names its topic, from `speech-1` to `speech-5`. Within a topic, 1 and 3 are English, 2 and 4
are Russian, and 5 is either or has both texts. No paper is a translation of another.
"""

from pathlib import Path

SAMPLE = Path(__file__).with_name("sample.jsonl")
TOPICS = Path(__file__).with_name("topics.tsv")
