"""How common each code is: labels counted exactly, and the rest estimated and corrected."""

from dataclasses import dataclass, replace

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.forecast.estimate import Estimate
from codelearner.core.learn.machine import Machine
from codelearner.core.progress import Progress, silently
from codelearner.core.results.correction import Coded, corrected_shares
from codelearner.core.results.grouping import Grouping
from codelearner.core.snapshot import Snapshot

_SAMPLED_PER_CHECK = 10
_FEWEST_SAMPLED, _MOST_SAMPLED = 30, 20_000


@dataclass(frozen=True)
class Shares:
    """The codes of a project's segments, or of some of them."""

    segments: int
    coded: int
    skipped: int
    checks: int
    counts: dict[str, int]
    """How many of the coded segments have each code."""
    shares: dict[str, Estimate]
    """Each code's share of all these segments, with a 95% interval."""

    @property
    def left(self) -> int:
        return self.segments - self.coded - self.skipped


def prevalence(
    machine: Machine, corpus: Corpus | None = None, snapshot: Snapshot | None = None
) -> dict[str, Estimate]:
    """Each code's share of all segments, as of the machine's snapshot or a later one."""
    return Census(machine, corpus or machine.corpus, snapshot or machine.snapshot).shares().shares


class Census:
    """Columns are the codes on offer, and the retired ones that labels still have."""

    def __init__(self, machine: Machine, corpus: Corpus, snapshot: Snapshot) -> None:
        self._machine, self._corpus, self._snapshot = machine, corpus, snapshot
        book = snapshot.codebook
        restored = book.edited({"id": code.id, "retired": False} for code in book.codes)
        every_code = replace(snapshot, codebook=restored)
        self._labels, self._blind = every_code.labels, every_code.blind
        self._left = snapshot.uncoded(corpus)
        # The machine's columns as the codebook's, which may have been edited since.
        self._translation = every_code.matrix(
            [c.id] if c.id in book.by_id else [] for c in machine.snapshot.codes
        )
        self._chances, self._checks = self._held_out()
        self._pooled = np.full(len(corpus), -1)
        if machine.snapshot.starts == snapshot.starts:
            self._pooled[machine.evidence.pool_rows] = np.arange(len(machine.evidence.pool_rows))

    def shares(self, within: Flags | None = None) -> Shares:
        """For the rows that `within` marks, or for all."""
        snapshot = self._snapshot
        within = self._corpus.filled if within is None else within
        coded, left = within[snapshot.rows], self._left[within[self._left]]
        skipped = np.array([row for row in snapshot.skipped if within[row]], np.int64)
        counts, checks = self._labels[coded].sum(axis=0), int(self._checks[coded].sum())
        sample = min(max(_SAMPLED_PER_CHECK * checks, _FEWEST_SAMPLED), _MOST_SAMPLED)
        totals = np.tile(counts.astype(float), (3, 1))
        if len(left):
            evidence = Coded(self._blind[coded], self._chances[coded], self._checks[coded])
            rest = corrected_shares(evidence, self._sample(left, sample), len(left))
            totals += len(left) * self._coherent(np.array(rest))
        if len(skipped):
            # No check speaks for skipped segments, so the interval allows them any code.
            totals[0] += len(skipped) * self._sample(skipped, sample).mean(axis=0).clip(0, 1)
            totals[2] += len(skipped)
        size = int(coded.sum()) + len(left) + len(skipped)
        used = self._labels.sum(axis=0)
        shown = {
            c.name: i for i, c in enumerate(snapshot.codebook.codes) if used[i] or not c.retired
        }
        return Shares(
            size,
            int(coded.sum()),
            len(skipped),
            checks,
            {name: int(counts[i]) for name, i in shown.items()},
            {name: Estimate(*(totals[:, i] / max(size, 1)).tolist()) for name, i in shown.items()},
        )

    def by(self, grouping: Grouping, progress: Progress = silently) -> dict[str, Shares]:
        found = {}
        for index, name in enumerate(grouping.names):
            progress("Estimating shares", index, len(grouping.names))
            within = np.zeros(len(self._corpus), bool)
            within[np.flatnonzero(grouping.places == index)] = True
            found[name] = self.shares(within)
        return found

    def _coherent(self, shares: Floats) -> Floats:
        """With one code a segment, shares that were held within 0 and 1 must still add up."""
        if not self._snapshot.settings.multi and shares[0].any():
            shares[0] /= shares[0].sum()
        return np.array([shares[0], shares[:2].min(axis=0), shares[::2].max(axis=0)])

    def _held_out(self) -> tuple[Floats, Flags]:
        """Each coded segment's probabilities from a model that never saw its label; the checks."""
        evidence, snapshot = self._machine.evidence, self._snapshot
        trained = self._machine.snapshot.rows
        place = np.full(len(self._corpus), -1)
        place[trained[evidence.positions]] = np.arange(len(evidence.positions))
        place = place[snapshot.rows]
        fresh = ~np.isin(snapshot.rows, trained)
        known = fresh | (place >= 0)
        chances = np.zeros(self._labels.shape)
        if not evidence.fit or 2 * (snapshot.checks & known).sum() < snapshot.checks.sum():
            # Of very many checks only some are held out, and all of them alone say more.
            self._translation[:] = False
            return chances, snapshot.checks
        chances[place >= 0] = evidence.held_out.probabilities[place[place >= 0]] @ self._translation
        chances[fresh] = self._predicted(snapshot.rows[fresh])
        if not known.all():
            errors = self._blind - chances
            like = known & ~snapshot.checks if (known & ~snapshot.checks).any() else known
            chances[~known] = self._blind[~known] - errors[like].mean(axis=0)
        return chances, snapshot.checks & known

    def _sample(self, rows: Rows, size: int) -> Floats:
        """Probabilities for a random sample of the rows: those at hand, and more up to `size`."""
        place = self._pooled[rows]
        at_hand = self._machine.evidence.pool.probabilities[place[place >= 0]] @ self._translation
        rng, others = np.random.default_rng(self._snapshot.settings.seed), rows[place < 0]
        more = rng.choice(others, min(max(size - len(at_hand), 0), len(others)), replace=False)
        return np.concatenate([at_hand, self._predicted(more)])

    def _predicted(self, rows: Rows) -> Floats:
        if not (len(rows) and self._translation.any()):
            return np.zeros((len(rows), self._translation.shape[1]))
        blocks = self._machine.predict(self._corpus, rows)
        return np.concatenate([block.probabilities for block in blocks]) @ self._translation
