"""Arguments as a Python caller may give them."""

from collections.abc import Iterable


def several(names: str | Iterable[str]) -> list[str]:
    """Each name once. A lone string is one name, and not its letters."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))
