"""Trains machines, and keeps what one retrain can hand on to the next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import CodeLearnerError
from codelearner.core.learn import catalogue
from codelearner.core.learn.auto import LARGEST_BASIS, Auto, evenly
from codelearner.core.learn.calibration import Calibration
from codelearner.core.learn.encoder import Encoder
from codelearner.core.learn.evidence import Evidence
from codelearner.core.learn.likeness import Likeness
from codelearner.core.learn.machine import Machine
from codelearner.core.learn.sampling import Samples
from codelearner.core.learn.shelf import Shelf
from codelearner.core.learn.space import Space
from codelearner.core.learn.trials import KernelTrial, RefitTrial, Trial
from codelearner.core.learn.vectors import VectorCache
from codelearner.core.names import folded
from codelearner.core.progress import Progress, silently
from codelearner.core.snapshot import Snapshot

T = TypeVar("T")


class Workshop:
    """`prepare` may run in one thread while `train` runs in another.

    Whatever is kept is only ever a short cut: a new workshop trains the same machine.
    """

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._kept: dict[str, tuple[object, Any]] = {}
        self._ready: dict[tuple[str, object], VectorCache | str] = {}
        """By encoder and corpus: the vectors, or why there are none."""

    def prepare(self, corpus: Corpus, snapshot: Snapshot, progress: Progress = silently) -> None:
        """Fetches the encoder and makes the vectors that training needs, if it needs any."""
        settings = snapshot.settings
        key = (settings.encoder, _identity(corpus))
        if settings.learner != "auto" or settings.encoder == "off" or key in self._ready:
            return
        try:
            vectors = VectorCache(Encoder(settings.encoder, progress), self._cache)
        except CodeLearnerError as error:
            self._ready[key] = str(error)
            return
        samples = Samples(corpus, settings.seed)
        rows = np.unique(np.concatenate([samples.fixed, snapshot.rows, *samples.left(snapshot)]))
        around = {row for each in corpus.read(rows) for row in (each.row, each.before, each.after)}
        segments = corpus.read(sorted(row for row in around if row is not None))
        vectors.fill([segment.text for segment in segments], progress)
        self._ready[key] = vectors

    def train(self, corpus: Corpus, snapshot: Snapshot) -> Machine:
        settings = snapshot.settings
        identity = (_identity(corpus), settings.seed)
        samples = self._keep("samples", identity, partial(Samples, corpus, settings.seed))
        vectors, features = self._in_use(corpus, snapshot)
        working, fair = samples.left(snapshot)
        needed = np.concatenate([snapshot.rows, working, fair])

        def views() -> Shelf:
            def make() -> Shelf:
                return Shelf(Space(corpus, samples.fixed, vectors), corpus)

            return _stocked(self._keep("views", (identity, vectors), make), corpus, needed)

        def likeness() -> Likeness:
            shelf = views()
            assert isinstance(shelf.source, Space)
            return Likeness(shelf.source, shelf, corpus, snapshot.rows)

        if settings.learner == "auto":
            shelf = views()
        else:
            sample = np.union1d(samples.fixed, snapshot.rows)
            build = partial(catalogue.build, settings.learner, corpus, sample, (), settings.seed)
            key = (identity, settings.learner, sample.tobytes())
            shelf = _stocked(
                self._keep("other", key, lambda: Shelf(build(), corpus)), corpus, needed
            )
        evidence = self._evidence(shelf, corpus, snapshot, fair)
        return Machine(corpus, snapshot, features, evidence, shelf, working, likeness)

    def _evidence(self, shelf: Shelf, corpus: Corpus, snapshot: Snapshot, fair: Rows) -> Evidence:
        positions, labels = _covered(snapshot), snapshot.labels
        if not labels.any():
            return Evidence(positions, snapshot.blind[positions], fair, None)
        coded, pool = shelf.features(corpus, snapshot.rows), shelf.features(corpus, fair)
        twins, source = _twins(corpus, snapshot, positions, fair), shelf.source
        trial: Trial
        if isinstance(source, Space):
            auto = self._keep(
                "auto", (source, snapshot.codes), partial(Auto, source, snapshot.codes)
            )
            trial = KernelTrial(auto, coded, labels, positions, twins, pool)
        else:
            trial = RefitTrial(source, coded, labels, positions, twins, pool)
        blind, checks = snapshot.blind[positions], snapshot.checks[positions]
        calibration = Calibration.fitted(
            trial.held_out, blind, checks, snapshot.settings.multi, trial.usual_sharpness
        )
        return Evidence(positions, blind, fair, (trial, calibration))

    def _in_use(self, corpus: Corpus, snapshot: Snapshot) -> tuple[VectorCache | None, str]:
        learner, encoder = snapshot.settings.learner, snapshot.settings.encoder
        reads = catalogue.reads(learner)
        if learner != "auto":
            return None, reads
        if corpus.is_transcript:
            reads += ", context"
        if encoder == "off":
            return None, reads
        vectors = self._ready.get((encoder, _identity(corpus)), "they are still being made")
        if isinstance(vectors, str):
            return None, f"{reads} (no sentence vectors: {vectors})"
        return vectors, f"{reads} and {Path(encoder).name} sentence vectors"

    def _keep(self, name: str, key: object, make: Callable[[], T]) -> T:
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        kept: T = self._kept[name][1]
        return kept


def _identity(corpus: Corpus) -> object:
    return tuple(batch.folder for batch in corpus.batches)


def _stocked(shelf: Shelf, corpus: Corpus, rows: Rows) -> Shelf:
    shelf.follow(corpus)
    shelf.stock(rows)
    return shelf


def _covered(snapshot: Snapshot) -> Rows:
    """The labels to hold out: all or, of very many, the checks first."""
    checks, others = np.flatnonzero(snapshot.checks), np.flatnonzero(~snapshot.checks)
    checks = checks[evenly(len(checks), LARGEST_BASIS)]
    return np.union1d(checks, others[evenly(len(others), LARGEST_BASIS - len(checks))])


def _twins(corpus: Corpus, snapshot: Snapshot, positions: Rows, left: Rows) -> Rows:
    """One number for the labels that must be held out together, as copies of one text.

    A copy that chance brought is fair help, since the segments left have such copies too. But where
    copies were sought out until none is left, they would vouch only for one another.
    """
    twins = np.arange(len(positions))
    sought = ~snapshot.checks[positions]
    if corpus.is_transcript or not sought.any():
        return twins
    texts = [folded(segment.text) for segment in corpus.read(snapshot.rows[positions])]
    firsts: dict[str, int] = {}
    first = np.array([firsts.setdefault(text, index) for index, text in enumerate(texts)])
    suspect = set(first[sought & (np.bincount(first)[first] > 1)].tolist())
    if suspect:
        suspect -= {firsts.get(folded(segment.text)) for segment in corpus.read(left)}
    return np.where(np.isin(first, list(suspect)), first, twins)
