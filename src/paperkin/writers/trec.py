"""TREC's runs and qrels, whose fields are parted by white space."""

import re
from urllib.parse import quote


def trec_field(name: str) -> str:
    return re.sub(r"\s", lambda space: quote(space[0]), name)
