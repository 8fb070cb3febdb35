"""Words that are likely to be wanted, encoded on the spare cores while the caller still reads."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from paperkin.arrays import Floats, unit
from paperkin.encoder.model import Encoder, core_count
from paperkin.encoder.word_cache import cached_among

WORDS_AHEAD = 5000
"""A few seconds' work for a core. Their inputs wait in memory."""
# Fewer are not worth loading the model for.
_LEAST_WORDS = 200


class HeadStart:
    """A word's vector does not depend on its batch, so a wrong guess only costs a spare core."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.seen: set[str] = set()
        """The words that were started, or found in the cache."""
        self._pool = ThreadPoolExecutor(max(core_count() - 1, 1))
        self._runs: list[tuple[list[str], Future[Floats]]] = []

    @property
    def room(self) -> int:
        """How many more words it would take now."""
        waiting = sum(len(words) for words, run in self._runs if not run.done())
        room = WORDS_AHEAD - waiting if core_count() > 1 else 0
        return room if room >= _LEAST_WORDS else 0

    def expect(self, words: Sequence[str]) -> None:
        """The likeliest come first."""
        fresh = [word for word in dict.fromkeys(words) if word not in self.seen]
        if len(fresh) < _LEAST_WORDS or not (room := self.room):
            return
        self.seen |= cached_among(self.encoder, fresh)
        uncached = [word for word in fresh if word not in self.seen]
        # A cache that has most of them has met this library, and the rest are wrong guesses.
        if len(uncached) < max(len(fresh) // 3, _LEAST_WORDS):
            return
        started = uncached[:room]
        self.seen.update(started)
        for rows, run in self.encoder.start_words(started, self._pool):
            self._runs.append(([started[row] for row in rows], run))

    def finish(self) -> dict[str, Floats]:
        """The vectors of those that there was time for."""
        self.close()
        return {
            word: vector
            for words, run in self._runs
            if not run.cancelled()
            for word, vector in zip(words, unit(run.result()), strict=True)
        }

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
