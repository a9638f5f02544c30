"""A learner's scores on labels that it did not see: by refitting or, for `auto`, in closed form."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.learn.auto import KernelModel
from codelearner.core.learn.protocol import Learner
from codelearner.core.learn.ridge import cholesky, forward, solved
from codelearner.core.learn.views import Views

_FOLDS = 10


class Trial(Protocol):
    """A model of all the labels. `positions` picked those to hold out; here they count from 0."""

    usual_sharpness: tuple[float, float]
    held_out: Floats
    pool: Floats

    def scores(self, features: Any) -> Floats: ...

    def trained_on(self, subset: Rows) -> tuple[Floats, Floats]:
        """The scores of the labelled segments and of the pool, from only some of the labels."""
        ...

    def nested(self, order: Rows, sizes: Sequence[int]) -> list[Floats]:
        """For each size, the scores of `order[size:]` from the labels of `order[:size]`."""
        ...

    def prequential(self) -> Floats:
        """Each segment's scores from only labels that came before it."""
        ...


class RefitTrial:
    usual_sharpness = (2.0, 2.0)

    def __init__(
        self,
        learner: Learner[Any],
        features: Any,
        labels: Flags,
        positions: Rows,
        twins: Rows,
        pool: Any,
    ) -> None:
        self._learner, self._pool = learner, pool
        self._features, self._labels = features[positions], labels[positions]
        self._model = learner.fit(features, labels)
        self.pool = self._model.scores(pool)
        self.held_out = np.zeros(self._labels.shape, np.float32)
        folds = np.full(len(labels), -1)
        folds[positions] = twins % _FOLDS
        for fold in np.unique(folds[positions]):
            kept, held = np.flatnonzero(folds != fold), np.flatnonzero(folds[positions] == fold)
            if len(kept):
                model = learner.fit(features[kept], labels[kept])
                self.held_out[held] = model.scores(self._features[held])

    def scores(self, features: Any) -> Floats:
        return self._model.scores(features)

    def trained_on(self, subset: Rows) -> tuple[Floats, Floats]:
        labelled, pool = self._from(subset, self._features, self._pool)
        return labelled, pool

    def nested(self, order: Rows, sizes: Sequence[int]) -> list[Floats]:
        return [self._from(order[:size], self._features[order[size:]])[0] for size in sizes]

    def prequential(self) -> Floats:
        size = len(self._labels)
        bounds = np.unique([0, *np.geomspace(min(10, size), size, 8).round().astype(int)])
        return np.vstack(
            [
                self._from(np.arange(start), self._features[np.arange(start, end)])[0]
                for start, end in pairwise(bounds)
            ]
        )

    def _from(self, subset: Rows, *wanted: Any) -> list[Floats]:
        if not len(subset):
            return [np.zeros((each.shape[0], self._labels.shape[1]), np.float32) for each in wanted]
        model = self._learner.fit(self._features[subset], self._labels[subset])
        return [model.scores(each) for each in wanted]


class KernelTrial:
    """Models of fewer labels keep the weights that were found with all of them."""

    # The scores were fitted to the same held-out labels, and so come a little too sure.
    usual_sharpness = (0.9, 0.15)

    def __init__(
        self,
        model: KernelModel,
        labels: Flags,
        look_up: Callable[[Rows], tuple[Floats, Floats]],
        pool: Rows,
    ) -> None:
        """`look_up` gives some uncoded rows' kernel with the basis, and their hints."""
        self.model, self.look_up, self._labels = model, look_up, labels.astype(np.float32)
        self._pool_kernel, hints = look_up(pool)
        self._pool_start = model.blend.start(hints)
        self.held_out, self.pool = model.held_out, model.given(self._pool_kernel, hints)

    def scores(self, features: Views) -> Floats:
        return self.model.scores(features)

    def trained_on(self, subset: Rows) -> tuple[Floats, Floats]:
        model = self.model
        factor = cholesky(model.gram[subset][:, subset], model.kernel.noise)
        duals = np.zeros_like(self._targets)  # zeros cost less than picking out the columns
        duals[subset] = solved(factor, self._targets[subset])
        commonness = model.blend.commonness(self._labels[subset].sum(axis=0))
        return (
            self._start + model.gram @ duals + commonness,
            self._pool_start + self._pool_kernel @ duals + commonness,
        )

    def nested(self, order: Rows, sizes: Sequence[int]) -> list[Floats]:
        """The first columns of a Cholesky factor are those of a model of only the first labels."""
        model = self.model
        factor = cholesky(model.gram[order][:, order], model.kernel.noise)
        news = forward(factor, self._targets[order])
        return [
            self._start[order[size:]]
            + factor[size:, :size] @ news[:size]
            + model.blend.commonness(self._labels[order[:size]].sum(axis=0))
            for size in sizes
        ]

    def prequential(self) -> Floats:
        factor, counts = self.model.factor, np.cumsum(self._labels, axis=0) - self._labels
        surprises = np.diag(factor)[:, None] * forward(factor, self._targets)
        return self._start + self._targets - surprises + self.model.blend.commonness(counts)

    @cached_property
    def _start(self) -> Floats:
        return self.model.blend.start(self.model.hints(self.model.basis))

    @cached_property
    def _targets(self) -> Floats:
        return self.model.blend.of_labels * self._labels - self._start
