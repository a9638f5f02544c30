"""Trains machines, and keeps what one retrain can hand on to the next."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import CodeLearnerError
from codelearner.core.learn import catalogue
from codelearner.core.learn.auto import LARGEST_BASIS, Auto, evenly
from codelearner.core.learn.calibration import Calibration
from codelearner.core.learn.encoder import Encoder
from codelearner.core.learn.evidence import Evidence
from codelearner.core.learn.likeness import Likeness
from codelearner.core.learn.machine import Machine
from codelearner.core.learn.panel import Panel
from codelearner.core.learn.sampling import Left, Samples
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
        rows = np.unique(
            np.concatenate([samples.fixed, snapshot.rows, samples.left(snapshot).panel])
        )
        around = {row for each in corpus.read(rows) for row in (each.row, each.before, each.after)}
        segments = corpus.read(sorted(row for row in around if row is not None))
        vectors.fill([segment.text for segment in segments], progress)
        self._ready[key] = vectors

    def train(self, corpus: Corpus, snapshot: Snapshot) -> Machine:
        settings = snapshot.settings
        identity = (_identity(corpus), settings.seed)
        samples = self._keep("samples", identity, partial(Samples, corpus, settings.seed))
        vectors, features = self._in_use(corpus, snapshot)
        left = samples.left(snapshot)
        needed = np.concatenate([snapshot.rows, left.panel])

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
        evidence = self._evidence(shelf, corpus, snapshot, left)
        return Machine(corpus, snapshot, features, evidence, shelf, left.working, likeness)

    def _evidence(self, shelf: Shelf, corpus: Corpus, snapshot: Snapshot, left: Left) -> Evidence:
        positions, fair = _covered(snapshot), left.fair
        blind, checks = snapshot.blind[positions], snapshot.checks[positions]
        if not snapshot.labels.any():
            return Evidence(positions, blind, fair, None)
        trial = self._trial(shelf, corpus, snapshot, positions, left)
        calibration = Calibration.fitted(
            trial.held_out, blind, checks, snapshot.settings.multi, trial.usual_sharpness
        )
        return Evidence(positions, blind, fair, (trial, calibration))

    def _trial(
        self, shelf: Shelf, corpus: Corpus, snapshot: Snapshot, positions: Rows, left: Left
    ) -> Trial:
        source, labels, rows = shelf.source, snapshot.labels, snapshot.rows
        twins = np.arange(len(positions))
        if not corpus.is_transcript:  # there the same words in another place are another segment
            wording = self._keep("wording", _identity(corpus), partial(_wording, corpus))
            twins = _twins(wording, rows[positions], snapshot.checks[positions], left.fair)
        coded = shelf.features(corpus, rows)
        if not isinstance(source, Space):
            pool = shelf.features(corpus, left.fair)
            return RefitTrial(source, coded, labels, positions, twins, pool)
        auto = self._keep("auto", (source, snapshot.codes), partial(Auto, source, snapshot.codes))
        model = auto.fit(coded, labels, positions, twins)
        panel = self._keep(
            "panel",
            (auto, model.kernel, left.panel.tobytes()),
            lambda: Panel(model, left.panel, shelf.features(corpus, left.panel)),
        )
        look_up = partial(panel.look_up, panel.strips(model.basis, rows[positions]))
        return KernelTrial(model, labels[positions], look_up, left.fair)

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


def _wording(corpus: Corpus) -> Callable[[int], int]:
    """For a row, a number that it shares with the rows that have the same text."""
    return cache(lambda row: hash(folded(corpus.segment(row).text)))


def _twins(wording: Callable[[int], int], coded: Rows, checks: Flags, left: Rows) -> Rows:
    """One number for the labels that must be held out together, as copies of one text.

    A copy that chance brought is fair help, since the segments left have such copies too. But where
    copies were sought out until none is left, they would vouch only for one another.
    """
    texts = np.array([wording(row) for row in coded.tolist()])
    _, first, which, copies = np.unique(texts, True, True, True)
    suspect = np.isin(texts, texts[~checks]) & (copies[which] > 1)
    if suspect.any():
        suspect &= ~np.isin(texts, [wording(row) for row in left.tolist()])
    return np.where(suspect, first[which], np.arange(len(coded)))
