"""What a machine's accuracy is judged by: its guesses at labels it did not see, and at the pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.learn.calibration import Calibration, Guess
from codelearner.core.learn.scoring import agreement
from codelearner.core.learn.trials import Trial


@dataclass(frozen=True)
class Evidence:
    """Until a code has been seen there is no model: every guess is then empty, with no confidence.

    The methods take and give places in `positions`, not in the snapshot.
    """

    positions: Rows
    """The labels covered, as ascending places in the snapshot: all, or of many the checks first."""
    blind: Flags
    """Those labels, to score against."""
    pool_rows: Rows
    """A fair random sample of the segments left."""
    fit: tuple[Trial, Calibration] | None

    @cached_property
    def held_out(self) -> Guess:
        """Each label's segment, by a model of the other labels."""
        return self.fit[1].guess(self.fit[0].held_out) if self.fit else self._none(self.positions)

    @cached_property
    def pool(self) -> Guess:
        return self.fit[1].guess(self.fit[0].pool) if self.fit else self._none(self.pool_rows)

    @cached_property
    def prequential(self) -> Guess:
        """Each label's segment, by a model of only labels that came before it."""
        return self.fit[1].guess(self.fit[0].prequential()) if self.fit else self.held_out

    def trained_on(self, subset: Rows) -> tuple[Guess, Guess]:
        """Every label's segment, and the pool, by a model of only some labels."""
        if not self.fit:
            return self.held_out, self.pool
        trial, calibration = self.fit
        labelled, pool = trial.trained_on(subset)
        return calibration.guess(labelled), calibration.guess(pool)

    def shuffled(self, seed: int) -> Rows:
        """Each label keeps its key as more come, so that what is measured on it moves smoothly."""
        return np.random.default_rng(seed).random(len(self.positions)).argsort()

    def resampled(self, sizes: Sequence[int], repeats: int = 3, seed: int = 0) -> Floats:
        """Sizes by labels: the mean agreement under models of that many other labels, drawn at
        random. It is nan where a label was never held out."""
        shape = len(sizes), len(self.positions)
        totals, counts = np.zeros(shape), np.zeros(shape)
        if self.fit:
            trial, calibration = self.fit
            for repeat in range(repeats):
                order = self.shuffled(seed + repeat)
                for index, scores in enumerate(trial.nested(order, sizes)):
                    held = order[sizes[index] :]
                    totals[index, held] += agreement(calibration.chosen(scores), self.blind[held])
                    counts[index, held] += 1
        return np.where(counts > 0, totals / counts.clip(min=1), np.nan)

    def _none(self, rows: Rows) -> Guess:
        shape = (len(rows), self.blind.shape[1])
        return Guess(
            np.full(shape, 1 / max(shape[1], 1)), np.zeros(shape, bool), np.zeros(len(rows))
        )
