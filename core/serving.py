"""Which segment a coder sees next.

Checks always come from one seeded shuffle of the rows. A row keeps its place in that shuffle when
a batch is added, so the new rows that fall early are served first, until the checks are again a
fair sample of the whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, filterfalse, islice

import numpy as np

from codelearner.core.store.events import Draw
from codelearner.core.store.store import Store

CHECK_EVERY = 4
BLOCK = 20
"""In file order, each block of this many segments ends with its checks."""


@dataclass(frozen=True)
class Serving:
    row: int
    draw: str
    check: bool = False
    suggest: bool = False
    """Whether a suggestion may be shown."""


class Line:
    """Rows in a fixed order, read lazily, and how far into them everything is done."""

    def __init__(self, rows: Iterable[int], is_done: Callable[[int], bool]) -> None:
        self._source, self._is_done = iter(rows), is_done
        self._head: list[int] = []

    def waiting(self, count: int = 1) -> list[int]:
        self._head = [row for row in self._head if not self._is_done(row)]
        fresh = (row for row in self._source if not self._is_done(row))
        self._head += islice(fresh, max(0, count - len(self._head)))
        return self._head[:count]


def shuffled(size: int, seed: int) -> Iterator[int]:
    """Rows in order of a random key each, sorting only as far as is read."""
    keys = np.random.default_rng(seed).random(size)
    low, high = 0.0, 2048 / max(size, 1)
    while low < 1:
        rows = np.flatnonzero((low <= keys) & (keys < high))
        yield from rows[np.argsort(keys[rows])].tolist()
        low, high = high, 4 * high


class Server:
    def __init__(self, store: Store, coder: str) -> None:
        self._store, self._coder = store, coder
        self._ranking: Sequence[int] = ()
        self._lines: dict[str, Line] = {}
        self._state: object = None

    @property
    def is_second(self) -> bool:
        """A second coder codes, blind, what others have coded, to measure their agreement."""
        first = self._store.ledger.coders[:1]
        return self._coder != self._store.creator and first not in ([], [self._coder])

    def rank(self, ranking: Sequence[int]) -> None:
        """Takes up the model's latest view of which segments would teach it most."""
        self._ranking = ranking
        self._lines.pop(Draw.UNCERTAINTY, None)

    def next(self) -> Serving | None:
        if self.is_second:
            if not self._store.ledger.decisions.keys() & self.waiting(Draw.OVERLAP):
                del self._lines[Draw.OVERLAP]  # the others may have coded more since it was made
            return next((Serving(row, Draw.OVERLAP) for row in self.waiting(Draw.OVERLAP)), None)
        for row in self.waiting(Draw.VALIDATION):
            return Serving(row, Draw.VALIDATION, check=True)
        for row in self.waiting(Draw.RECODE):
            return Serving(row, Draw.RECODE)
        settings = self._store.ledger.settings
        if not self._is_check_due():
            for row in self.waiting(settings.order):
                return Serving(row, settings.order, suggest=settings.suggestions)
        return next((Serving(r, Draw.RANDOM, check=True) for r in self.waiting(Draw.RANDOM)), None)

    def is_open(self, serving: Serving) -> bool:
        """Whether a segment that was served still wants an answer: another writer may have it."""
        return not self._is_done(serving.draw, serving.row)

    def waiting(self, draw: str, count: int = 1) -> list[int]:
        """The next few rows that would be drawn in one way."""
        ledger = self._store.ledger
        state = (ledger, ledger.revision, len(self._store.corpus), ledger.settings.seed)
        if state != self._state:
            self._state, self._lines = state, {}
        if draw not in self._lines:
            rows = self._rows(draw)
            if draw not in (Draw.RECODE, Draw.OVERLAP):  # passes over many labels at C's speed
                rows = filterfalse(ledger.decisions.__contains__, rows)
            self._lines[draw] = Line(rows, partial(self._is_done, draw))
        return self._lines[draw].waiting(count)

    @property
    def checks_left_in_block(self) -> int:
        """In file order, the checks still to come before the reading goes on; 0 while it does."""
        return BLOCK - self._served() % BLOCK if self._is_check_due() else 0

    def _is_check_due(self) -> bool:
        settings = self._store.ledger.settings
        if settings.order == Draw.FILE:
            return self._served() % BLOCK >= BLOCK - BLOCK // CHECK_EVERY
        if settings.order == Draw.RANDOM and not settings.suggestions:
            return True
        return self._served() % CHECK_EVERY == CHECK_EVERY - 1

    def _served(self) -> int:
        return self._store.ledger.drawn(self._coder, Draw.RANDOM, Draw.UNCERTAINTY, Draw.FILE)

    def _rows(self, draw: str) -> Iterable[int]:
        ledger, size = self._store.ledger, len(self._store.corpus)
        match draw:
            case Draw.FILE:
                return range(size)
            case Draw.UNCERTAINTY:
                return self._ranking
            case Draw.VALIDATION:
                return [row for event in ledger.validations[-1:] for row, _ in event.frozen]
            case Draw.RECODE:
                return ledger.to_recode
            case Draw.OVERLAP:
                # Checks first: hard cases picked by the model would understate the agreement.
                coded = sorted(ledger.decisions)
                coded = [coded[index] for index in shuffled(len(coded), ledger.settings.seed)]
                coded.sort(key=lambda row: not ledger.decisions[row].check)
                return chain(coded, shuffled(size, ledger.settings.seed))
        return shuffled(size, ledger.settings.seed)

    def _is_done(self, draw: str, row: int) -> bool:
        ledger = self._store.ledger
        if not self._store.corpus.filled[row]:
            return True
        if draw == Draw.RECODE:
            return not ledger.needs_recoding(row)
        if draw == Draw.OVERLAP:
            return any(event.coder == self._coder for event in ledger.answers(row))
        return row in ledger.decisions or ledger.is_skipped(row)
