"""The default learner: kernel ridge regression over several views, which the labels weigh.

A code's score starts from how like its name and definition a segment is. The ridge learns what
the labels add to that, and held-out labels decide how far each of the two is trusted.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows, in_blocks
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.logistic import choice_weights
from codelearner.core.learn.ridge import Ridge, forward
from codelearner.core.learn.space import Space
from codelearner.core.learn.tuning import Kernel, tuned
from codelearner.core.learn.views import Reference, Views
from codelearner.core.store.codebook import Code

LARGEST_BASIS = 3000
"""Up to this many labels the fit is exact, at a cubic cost. Beyond, it is of this rank."""

_TUNED_AT = (20, 40, 60, 100, 140, 200, 280, 380, 500, 700, 1000, 1500, 2200)
"""The weights follow the labels in these steps, so that most retrains need not search for them."""
_MOST_TUNED_ON = 700
_BLOCK = 1000
_LABEL_PRIOR, _COMMONNESS_PRIOR = (8.0, 4.5), (0.0, 0.5)
_LEAST = (0.5, 0.0)
"""Holding a label out lowers its own code's count, so weights below zero would read it off that."""
_HINT_PRIORS = {"meaning": (2.0, 3.0), "neighbourhood": (1.0, 3.0), "characters": (1.0, 3.0)}


@dataclass(frozen=True)
class Blend:
    """The weights of the labels, of each code's commonness, and of its wording in each view."""

    of_labels: float
    of_commonness: float
    of_hints: Floats

    def start(self, hints: Floats) -> Floats:
        """The scores before any label."""
        return np.tensordot(self.of_hints, hints, 1)

    def commonness(self, counts: Floats) -> Floats:
        return self.of_commonness * _commonness(counts)


@dataclass(frozen=True)
class KernelModel:
    kernel: Kernel
    blend: Blend
    hints: Callable[[Views], Floats]
    with_basis: Callable[[Views], Floats]
    basis: Views
    gram: Floats
    factor: Floats
    normal_factor: Floats | None
    duals: Floats
    counts: Floats
    held_out: Floats
    """The scores of the basis, each segment's from a fit without it."""

    def scores(self, features: Views) -> Floats:
        blocks = (features[at : at + _BLOCK] for at in range(0, max(len(features), 1), _BLOCK))
        return np.vstack([self.given(self.with_basis(b), self.hints(b)) for b in blocks])

    def given(self, kernel: Floats, hints: Floats) -> Floats:
        return self.blend.start(hints) + kernel @ self.duals + self.blend.commonness(self.counts)

    def left_out(self, features: Views, labels: Flags) -> Floats:
        """What some labelled segments outside the basis would each score, were it not labelled."""
        assert self.normal_factor is not None
        kernel = self.with_basis(features)
        scores = self.given(kernel, self.hints(features))
        leverage = np.sum(forward(self.normal_factor, kernel.T) ** 2, axis=0)[:, None]
        targets = self.blend.of_labels * labels + self.blend.commonness(self.counts)
        left_out: Floats = scores - leverage / (1 - leverage) * (targets - scores)
        return left_out


class Auto:
    def __init__(self, space: Space, codes: Sequence[Code]) -> None:
        self.space = space
        wording = space.of_texts(list(map(_wording, codes)))
        self._wording = [
            Reference(wording, {name: 1}) for name in _HINT_PRIORS if name in wording.by_name
        ]
        self._last_tuning: tuple[bytes, Kernel] | None = None

    def features(self, corpus: Corpus, rows: Rows) -> Views:
        return self.space.features(corpus, rows)

    def hints(self, views: Views) -> Floats:
        """Views by segments by codes: how like each code's wording each segment is."""
        return np.stack([wording.similarity(views) for wording in self._wording])

    def fit(self, features: Views, labels: Flags) -> KernelModel:
        positions = evenly(len(labels), LARGEST_BASIS)
        return self.fit_from(features.__getitem__, labels, positions, np.arange(len(positions)))

    def fit_from(
        self, read: Callable[[Rows], Views], labels: Flags, positions: Rows, twins: Rows
    ) -> KernelModel:
        """Reads the labels' features a part at a time. `positions` picks the basis, and those of
        them with one number in `twins` are held out as one."""
        kernel, basis = self._kernel(read, labels), read(positions)
        with_basis = kernel.against(basis)
        gram, targets = with_basis(basis), self._targets(basis, labels[positions])
        if len(positions) == len(labels):
            ridge = Ridge.exact(gram, kernel.noise, targets, twins)
        else:
            others = self._others(with_basis, read, labels, positions)
            ridge = Ridge.low_rank(gram, kernel.noise, targets, twins, others)

        del targets
        own, counts = labels[positions], labels.sum(axis=0).astype(np.float32)
        errors, duals = (_by_kind(part, labels.shape[1]) for part in (ridge.errors, ridge.duals))
        # What the ridge cannot predict of a hint is what the hint knows and the labels do not.
        clues = np.stack([own - errors[0], _commonness(counts - own), *errors[1:]])
        hinted = [prior for name, prior in _HINT_PRIORS.items() if name in basis.by_name]
        weights = choice_weights(
            clues, own, [_LABEL_PRIOR, _COMMONNESS_PRIOR, *hinted], least=_LEAST
        )
        blend = Blend(weights[0], weights[1], weights[2:])
        blended = weights[0] * duals[0] - np.tensordot(weights[2:], duals[1:], 1)
        held_out = np.tensordot(weights, clues, 1)
        return KernelModel(
            kernel,
            blend,
            self.hints,
            with_basis,
            basis,
            gram,
            ridge.factor,
            ridge.normal_factor,
            blended,
            counts,
            held_out,
        )

    def _kernel(self, read: Callable[[Rows], Views], labels: Flags) -> Kernel:
        size = max((size for size in _TUNED_AT if size <= len(labels)), default=0)
        if size == _TUNED_AT[-1]:
            size <<= (len(labels) // size).bit_length() - 1
        positions = evenly(size, _MOST_TUNED_ON)
        views, labels = read(positions), labels[positions]
        key = b"".join(
            [labels.tobytes(), *(view.data.tobytes() for view in views.by_name.values())]
        )
        if not self._last_tuning or self._last_tuning[0] != key:
            self._last_tuning = key, tuned(views, labels)
        return self._last_tuning[1]

    def _targets(self, views: Views, labels: Flags) -> Floats:
        return np.hstack([labels.astype(np.float32), *self.hints(views)])

    def _others(
        self,
        with_basis: Callable[[Views], Floats],
        read: Callable[[Rows], Views],
        labels: Flags,
        positions: Rows,
    ) -> Iterator[tuple[Floats, Floats]]:
        others = np.delete(np.arange(len(labels)), positions)
        for block in in_blocks(others, _BLOCK):
            views = read(block)
            yield with_basis(views), self._targets(views, labels[block])


def evenly(size: int, most: int) -> Rows:
    """At most so many positions, spread over the whole."""
    count = min(size, most)
    return np.arange(count) * size // max(count, 1)


def _wording(code: Code) -> str:
    name = code.name.replace("_", " ")
    return f"{name}: {code.definition}" if code.definition else name


def _commonness(counts: Floats) -> Floats:
    logs: Floats = np.log((counts + 1) / (counts.mean(axis=-1, keepdims=True) + 1))
    return logs


def _by_kind(columns: Floats, codes: int) -> Floats:
    return columns.reshape(len(columns), -1, codes).swapaxes(0, 1)
