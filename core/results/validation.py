"""The final test of a model: its frozen codes against blind labels on a fresh random sample."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from codelearner.core.errors import CodeLearnerError
from codelearner.core.forecast.estimate import Estimate, z_score
from codelearner.core.results.comparison import Answers
from codelearner.core.results.performance import CODER, MACHINE, Performance, performance
from codelearner.core.results.reliability import LEVEL
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.events import Coding, Draw, Event
from codelearner.core.store.ledger import Ledger
from codelearner.core.store.store import Store

FEWEST, MOST = 100, 400
_POWER = 0.8
_MARGIN = 0.05
_Z = z_score(LEVEL)


@dataclass(frozen=True)
class Sizing:
    size: int
    reason: str
    """What a sample of that size can show, in a sentence."""


@dataclass(frozen=True)
class Attempt:
    number: int
    """Counts from 1."""
    at: float
    coder: str
    trained_on: int
    """How many segments had been coded when the model was frozen."""
    size: int
    coded: int
    """How many of the sample have a blind label."""
    skipped: int
    not_blind: int
    """Coded unread or with a suggestion on screen, and so left out."""
    waiting: int
    finished: bool
    replaced: bool
    """Whether another attempt was started after it."""
    figures: Performance | None
    """Withheld until the attempt is finished, so that nobody stops at a lucky moment."""


def size_for(accuracy: Estimate | None, target: float | None, left: int) -> Sizing:
    """Enough labels to confirm a target accuracy if `MOST` will do, else to measure it well."""
    expected = accuracy.value if accuracy else 0.5
    spread = math.sqrt(max(expected * (1 - expected), 0.04))
    needed, purpose = (_Z * spread / _MARGIN) ** 2, ""
    if accuracy and target and expected > target:
        reach = _Z * math.sqrt(target * (1 - target)) + z_score(2 * _POWER - 1) * spread
        to_confirm = (reach / (expected - target)) ** 2
        if to_confirm <= min(MOST, left):
            needed = to_confirm
            purpose = (
                f" If it is really {expected:.0%}, they confirm the target of {target:.0%} at "
                "least four times in five."
            )
        else:
            purpose = f" That may be too coarse to confirm the target of {target:.0%}."
    size = min(max(FEWEST, 10 * math.ceil(needed / 10)), left)
    if size == left:
        return Sizing(size, f"That is all {left:,} that are left: the machine would code none.")
    margin = 100 * _Z * spread / math.sqrt(size)
    return Sizing(
        size,
        f"{size} labels measure the accuracy to about {margin:.0f} points either way.{purpose}",
    )


def draw(store: Store, size: int) -> list[int]:
    """A fresh random sample of the segments left to the machine, in the order to code them."""
    store.refresh()
    ledger = store.ledger
    left = Snapshot.of(ledger, store.corpus).uncoded(store.corpus)
    rng = np.random.default_rng([ledger.settings.seed, 1 + len(ledger.validations)])
    rows: list[int] = rng.choice(left, min(size, len(left)), replace=False).tolist()
    return rows


def start(store: Store, coder: str, frozen: Sequence[Coding]) -> Event:
    """Puts the sample and the machine's codes for it on record, for good."""
    with store.writing() as ledger:
        fresh = [
            (row, list(ids))
            for row, ids in frozen
            if row not in ledger.decisions and not ledger.is_skipped(row)
        ]
        if not fresh:
            raise CodeLearnerError(
                "There is nothing to validate: it takes a trained model and some uncoded segments."
            )
        return store.record(coder, "validate", frozen=fresh)


def attempts(ledger: Ledger) -> list[Attempt]:
    """Every validation that was ever started, oldest first."""
    found: list[Attempt] = []
    coded: set[int] = set()
    for event in ledger.events.values() if ledger.validations else ():
        coded.update(row for row, _ in event.labels)
        if event.frozen:
            found.append(_attempt(ledger, event, len(found) + 1, len(coded)))
    return found


def _attempt(ledger: Ledger, start: Event, number: int, trained_on: int) -> Attempt:
    book, skipped, not_blind = ledger.codebook, 0, 0
    segments: list[Answers] = []
    for row, frozen in start.frozen:
        if row not in ledger.labels:
            skipped += ledger.is_skipped(row)
            continue
        # Only the first label counts: a later one may have been made with the result in view.
        ids, event = ledger.labels[row][0]
        if event.suggested or event.draw == Draw.BULK:
            not_blind += 1
        else:
            known = (id for id in frozen if id in book.by_id)
            segments.append({CODER: book.resolve(ids), MACHINE: book.resolve(known)})
    waiting = len(start.frozen) - len(segments) - skipped - not_blind
    return Attempt(
        number,
        start.at,
        start.coder,
        trained_on,
        len(start.frozen),
        len(segments),
        skipped,
        not_blind,
        waiting,
        not waiting,
        number < len(ledger.validations),
        performance(segments, book, ledger.settings) if segments and not waiting else None,
    )
