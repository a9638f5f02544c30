"""Trains machines, and keeps what one retrain can hand on to the next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import CodeLearnerError
from codelearner.core.learn import catalogue, holding
from codelearner.core.learn.auto import Auto
from codelearner.core.learn.calibration import Calibration
from codelearner.core.learn.encoder import Encoder
from codelearner.core.learn.evidence import Evidence
from codelearner.core.learn.holding import Lesson
from codelearner.core.learn.likeness import Likeness
from codelearner.core.learn.machine import Machine
from codelearner.core.learn.panel import Panel, compared
from codelearner.core.learn.sampling import Left, Samples
from codelearner.core.learn.shelf import Shelf
from codelearner.core.learn.space import Space
from codelearner.core.learn.trials import KernelTrial, RefitTrial, Trial
from codelearner.core.learn.turns import Turns, is_worthwhile, with_neighbours
from codelearner.core.learn.vectors import VectorCache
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
        rows = np.union1d(
            samples.fixed, _needed(corpus, Lesson.of(snapshot), samples.left(snapshot))
        )
        rows = with_neighbours(corpus, rows)
        vectors.fill([corpus.segment(row).text for row in rows.tolist()], progress)
        self._ready[key] = vectors

    def train(self, corpus: Corpus, snapshot: Snapshot) -> Machine:
        settings = snapshot.settings
        identity = (_identity(corpus), settings.seed)
        samples = self._keep("samples", identity, partial(Samples, corpus, settings.seed))
        vectors, features = self._in_use(corpus, snapshot)
        lesson, left = Lesson.of(snapshot), samples.left(snapshot)
        needed = _needed(corpus, lesson, left)

        def views() -> Shelf:
            def make() -> Shelf:
                return Shelf(Space(corpus, samples.fixed, vectors), corpus)

            return _stocked(self._keep("views", (identity, vectors), make), corpus, needed)

        def likeness() -> Likeness:
            shelf = views()
            assert isinstance(shelf.source, Space)
            return Likeness(shelf.source, shelf, corpus, lesson.rows)

        if settings.learner == "auto":
            shelf = views()
        else:
            sample = np.union1d(samples.fixed, lesson.rows)
            build = partial(catalogue.build, settings.learner, corpus, sample, (), settings.seed)
            key = (identity, settings.learner, sample.tobytes())
            shelf = _stocked(
                self._keep("other", key, lambda: Shelf(build(), corpus)), corpus, needed
            )

        positions = lesson.places[lesson.held]
        blind, checks = snapshot.blind[positions], snapshot.checks[positions]
        fit, turns = None, None
        if lesson.labels.any():
            trial = self._trial(shelf, corpus, snapshot, lesson, left)
            if isinstance(trial, KernelTrial) and is_worthwhile(corpus, lesson):
                turns = Turns(trial.model, shelf, corpus, lesson)
                trial.held_out = turns.scores(corpus, snapshot.rows[positions])
                trial.pool = turns.scores(corpus, left.fair)
            usual = trial.usual_sharpness
            fit = trial, Calibration.fitted(trial.held_out, blind, checks, settings.multi, usual)
        evidence = Evidence(positions, blind, left.fair, fit)
        return Machine(
            corpus, snapshot, features, evidence, lesson, shelf, left.working, likeness, turns
        )

    def _trial(
        self, shelf: Shelf, corpus: Corpus, snapshot: Snapshot, lesson: Lesson, left: Left
    ) -> Trial:
        source, labels, rows, positions = shelf.source, lesson.labels, lesson.rows, lesson.held
        twins = np.arange(len(positions))
        if not corpus.is_transcript:  # there the same words in another place are another segment
            texts = self._keep("texts", _identity(corpus), partial(holding.text_numbers, corpus))
            checks = snapshot.checks[lesson.places[positions]]
            twins = holding.twins(texts, rows[positions], checks, left.fair)
        read = partial(shelf.features, corpus)
        if not isinstance(source, Space):
            return RefitTrial(source, read(rows), labels, positions, twins, read(left.fair))
        auto = self._keep("auto", (source, snapshot.codes), partial(Auto, source, snapshot.codes))
        model = auto.fit_from(lambda places: read(rows[places]), labels, positions, twins)
        if len(positions) < len(rows):  # a panel would be large, and the basis shifts under it
            self._kept.pop("panel", None)
            look_up = partial(compared, model, read)
        else:
            key = (auto, model.kernel, left.panel.tobytes())
            panel = self._keep("panel", key, lambda: Panel(model, left.panel, read(left.panel)))
            look_up = partial(panel.look_up, panel.strips(model.basis, rows))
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
            self._kept.pop(name, None)  # frees its memory first
            self._kept[name] = key, make()
        kept: T = self._kept[name][1]
        return kept


def _identity(corpus: Corpus) -> object:
    return tuple(batch.folder for batch in corpus.batches)


def _needed(corpus: Corpus, lesson: Lesson, left: Left) -> Rows:
    """The rows whose features a retrain reads."""
    rows = np.concatenate([lesson.rows, left.panel])
    return with_neighbours(corpus, rows) if is_worthwhile(corpus, lesson) else rows


def _stocked(shelf: Shelf, corpus: Corpus, rows: Rows) -> Shelf:
    shelf.follow(corpus)
    shelf.stock(rows)
    return shelf
