"""A model trained on one snapshot, and all that the rest of the program asks of it."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows, in_blocks
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn import queue
from codelearner.core.learn.calibration import Guess
from codelearner.core.learn.evidence import Evidence
from codelearner.core.learn.holding import Lesson
from codelearner.core.learn.likeness import Likeness
from codelearner.core.learn.ridge import forward
from codelearner.core.learn.shelf import Shelf
from codelearner.core.learn.telling import TellingWords
from codelearner.core.learn.trials import KernelTrial
from codelearner.core.learn.tuning import Kernel
from codelearner.core.learn.turns import Turns
from codelearner.core.learn.views import Views
from codelearner.core.names import folded
from codelearner.core.progress import Progress, silently
from codelearner.core.snapshot import Snapshot

_BLOCK = 1000


@dataclass(frozen=True)
class Prediction(Guess):
    rows: Rows
    _find_unfamiliar: Callable[[], Flags]

    @cached_property
    def unfamiliar(self) -> Flags:
        """Which segments are unlike anything coded by hand."""
        return self._find_unfamiliar()


@dataclass(frozen=True)
class Machine:
    corpus: Corpus
    snapshot: Snapshot
    features: str
    """What the machine goes by, in a phrase for the user."""
    evidence: Evidence
    _lesson: Lesson
    _shelf: Shelf
    _working: Rows
    """The uncoded rows that are ranked."""
    _make_likeness: Callable[[], Likeness]
    _turns: Turns | None

    def predict(
        self, corpus: Corpus, rows: Rows, progress: Progress = silently
    ) -> Iterator[Prediction]:
        """The rows of any corpus, a block at a time; nothing until a code has been seen."""
        if not self.evidence.fit:
            return
        # The next block is always under way, so the encoder does not wait for the rest of the work.
        threads, starts = ThreadPoolExecutor(2), range(0, len(rows), _BLOCK)
        coming = (threads.submit(self._predicted, corpus, rows[at : at + _BLOCK]) for at in starts)
        under_way = deque(islice(coming, 1))
        try:
            for start in starts:
                under_way.extend(islice(coming, 1))
                progress("Coding by machine", start, len(rows))
                yield under_way.popleft().result()
        finally:
            threads.shutdown(wait=False)  # Ctrl+C should not wait for them

    def ranking(self) -> list[int]:
        """The uncoded rows whose labels would teach most, best first."""
        rows, fit = self._working, self.evidence.fit
        is_auto = self.snapshot.settings.learner == "auto"
        if not len(rows) or not (fit or is_auto):
            return []
        doubt = self._doubts() if fit else np.ones(len(rows))
        best = np.argsort(-doubt, kind="stable")[: queue.CANDIDATES]
        rows = rows[best]
        if is_auto:
            rows = rows[queue.most_telling(*self._covariance(rows), doubt[best])]
        firsts: dict[str, int] = {}
        for row in rows.tolist():
            firsts.setdefault(folded(self.corpus.segment(row).text), row)
            if len(firsts) == queue.LENGTH:
                break
        return list(firsts.values())

    def slips(self) -> dict[int, Flags]:
        """The coded rows that it would code otherwise, and how; the likeliest slip first."""
        snapshot, belief = self.snapshot, np.ones(len(self.snapshot.rows))
        chosen = np.zeros_like(snapshot.labels)
        for places, guess in self._held_out():
            labels, chances = snapshot.labels[places], guess.probabilities
            if snapshot.settings.multi:
                in_label = np.where(labels, chances, 1 - chances).min(axis=1)
            else:
                in_label = np.where(labels.any(axis=1), (chances * labels).sum(axis=1), 1)
            belief[places] = np.where((guess.chosen != labels).any(axis=1), in_label, 1)
            chosen[places] = guess.chosen
        doubted = np.argsort(belief, kind="stable")[: np.count_nonzero(belief < 1)]
        return dict(zip(snapshot.rows[doubted].tolist(), chosen[doubted], strict=True))

    def telling_words(self, row: int, column: int) -> list[str]:
        """The words of a segment that speak for one of `snapshot.codes`."""
        return self._telling.of(self.corpus.segment(row).text, column) if self.evidence.fit else []

    def alike(self, text: str, coded_only: bool = False) -> list[int]:
        """The rows most like a text, best first."""
        return self._likeness.nearest(text, None if coded_only else self._working)

    def _predicted(self, corpus: Corpus, rows: Rows) -> Prediction:
        guess, features = self._guess(corpus, rows)
        unfamiliar = partial(self._unfamiliar, corpus, rows, features)
        return Prediction(guess.probabilities, guess.chosen, guess.confidence, rows, unfamiliar)

    def _guess(self, corpus: Corpus, rows: Rows) -> tuple[Guess, Any]:
        """Also the rows' features, if they were worked out on the way."""
        assert self.evidence.fit
        if corpus is self.corpus and all(row in self._pooled for row in rows.tolist()):
            return self.evidence.pool[np.array([self._pooled[r] for r in rows.tolist()])], None
        trial, calibration = self.evidence.fit
        if self._turns:
            return calibration.guess(self._turns.scores(corpus, rows)), None
        features = self._shelf.features(corpus, rows)
        return calibration.guess(trial.scores(features)), features

    def _held_out(self) -> Iterator[tuple[Rows, Guess]]:
        """Places in the snapshot with their guesses: the evidence's and, if cheap, all others."""
        if not self.evidence.fit:
            return
        yield self.evidence.positions, self.evidence.held_out
        (trial, calibration), lesson = self.evidence.fit, self._lesson
        if isinstance(trial, KernelTrial) and len(others := lesson.others):
            for block in in_blocks(others, _BLOCK):
                views = self._shelf.features(self.corpus, lesson.rows[block])
                scores = trial.model.left_out(views, lesson.labels[block])
                yield lesson.places[block], calibration.guess(scores)

    def _unfamiliar(self, corpus: Corpus, rows: Rows, features: Any) -> Flags:
        views = features if isinstance(features, Views) else self._likeness.features(corpus, rows)
        return self._likeness.unfamiliar(views, [segment.text for segment in corpus.read(rows)])

    def _doubts(self) -> Floats:
        assert self.evidence.fit
        (trial, calibration), rows = self.evidence.fit, self._working
        if isinstance(trial, KernelTrial) and len(rows) != len(self.evidence.pool_rows):
            blocks = in_blocks(rows, _BLOCK)
            guess = calibration.guess(
                np.vstack([trial.model.given(*trial.look_up(b)) for b in blocks])
            )
        else:
            guess = self._guess(self.corpus, rows)[0]
        return queue.doubts(guess, self.snapshot.settings.multi)

    def _covariance(self, rows: Rows) -> tuple[Floats, float]:
        """How the rows' scores vary together, as far as the labels leave open, and the noise."""
        views = self._shelf.features(self.corpus, rows)
        if not self.evidence.fit:
            kernel = Kernel.usual(views)
            return kernel.against(views)(views), kernel.noise
        trial = self.evidence.fit[0]
        assert isinstance(trial, KernelTrial)
        kernel, known = trial.model.kernel, forward(trial.model.factor, trial.look_up(rows)[0].T)
        return kernel.against(views)(views) - known.T @ known, kernel.noise

    @cached_property
    def _pooled(self) -> dict[int, int]:
        return {row: index for index, row in enumerate(self.evidence.pool_rows.tolist())}

    @cached_property
    def _likeness(self) -> Likeness:
        return self._make_likeness()

    @cached_property
    def _telling(self) -> TellingWords:
        evidence, snapshot = self.evidence, self.snapshot
        rows = np.concatenate([snapshot.rows[evidence.positions], evidence.pool_rows])
        chances = np.vstack([snapshot.labels[evidence.positions], evidence.pool.probabilities])
        return TellingWords([segment.text for segment in self.corpus.read(rows)], chances)
