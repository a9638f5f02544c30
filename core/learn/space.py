"""The views of a segment: its words, its characters, its meaning and its place in a transcript.

All is learned from a sample of the texts, without labels. Dense views are worked out in double
precision and kept in half, which saves memory and rounds away what depends on the rows read along.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from codelearner.core.arrays import Floats, Rows
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.learn.context import context_views, soft_bins
from codelearner.core.learn.linear import Terms
from codelearner.core.learn.ngrams import PORTION_TEXTS, Units, lookup, numbered, portions, words
from codelearner.core.learn.vectors import VectorCache
from codelearner.core.learn.views import Matrix, Views, joined, unit

NEIGHBOURS = 10
_AXES = {"meaning": 256, "neighbourhood": 128, "manner": 192, "topics": 64, "gist": 128}


@dataclass(frozen=True)
class Axes:
    """The directions in which a sample of vectors varies most."""

    centre: Floats
    directions: Floats

    @classmethod
    def principal(cls, vectors: Floats, count: int) -> Self:
        centre = vectors.mean(axis=0)
        spread = vectors - centre
        return cls(centre, np.linalg.eigh(spread.T @ spread)[1][:, ::-1][:, :count].copy())

    def of(self, vectors: Floats) -> Floats:
        return unit(vectors - self.centre) @ self.directions


class Space:
    def __init__(self, corpus: Corpus, sample: Rows, vectors: VectorCache | None = None) -> None:
        texts = [segment.text for segment in corpus.read(sample)] or [""]
        self._vectors = vectors
        self._terms = {name: _repeated(texts, grams) for name, grams in _GRAMS.items()}
        characters = joined([self._counted("characters", block) for block in portions(texts, len)])
        self._topics = _topics(characters)
        self._topic_centre = unit(characters @ self._topics).mean(axis=0)
        if vectors:
            last, inner = self._sentences(texts)
            self._meaning = Axes.principal(last, _AXES["meaning"])
            self._manner = Axes.principal(inner, _AXES["manner"])
            meanings = self._meaning.of(self._sentences(list(dict.fromkeys(texts)))[0])
            self._anchors = meanings[:, : _AXES["neighbourhood"]].copy()
        self._gist = None
        if corpus.is_transcript:
            self._gist = Axes.principal(self._whole(texts), _AXES["gist"])

    def features(self, corpus: Corpus, rows: Rows) -> Views:
        parts = []
        for start in range(0, max(len(rows), 1), PORTION_TEXTS):
            segments = corpus.read(rows[start : start + PORTION_TEXTS])
            views = self.of_texts([segment.text for segment in segments]).by_name
            parts.append(Views({**views, **self._context(corpus, segments)}))
        features: Views = joined(parts)
        return features

    def of_texts(self, texts: Sequence[str]) -> Views:
        """The views that need no context."""
        features: Views = joined([Views(self._text_views(block)) for block in portions(texts, len)])
        return features

    def coverage(self, texts: Sequence[str]) -> Floats:
        """The share of each text's character n-grams that the sample has too."""
        shares = []
        for grams in map(_characters, portions(texts, len)):
            known = np.where(lookup(self._terms["characters"].keys, grams.values) < 0, -1, 0)
            shares.append(grams.counted(known, 1).toarray()[:, 0] / grams.lengths)
        return np.concatenate(shares)

    def _text_views(self, texts: Sequence[str]) -> dict[str, Matrix]:
        sparse = {name: self._counted(name, texts) for name in _GRAMS}
        dense = self._condensed(texts, sparse["characters"])
        dense["length"] = soft_bins(np.log([len(text) + 2 for text in texts]), 1, 7, 10)
        if self._vectors:
            near = dense["meaning"][:, : self._anchors.shape[1]] @ self._anchors.T
            count = min(NEIGHBOURS, len(self._anchors))
            nearest = np.sort(np.argpartition(near, -count)[:, -count:])
            dense["neighbourhood"] = unit(self._anchors[nearest].mean(axis=1))
        return sparse | {name: view.astype(np.float16) for name, view in dense.items()}

    def _counted(self, name: str, texts: Sequence[str]) -> csr_array:
        return self._terms[name].of(_GRAMS[name](texts))

    def _condensed(self, texts: Sequence[str], characters: csr_array) -> dict[str, Floats]:
        views = {"topics": unit(unit(characters @ self._topics) - self._topic_centre)}
        if self._vectors:
            last, inner = self._sentences(texts)
            views |= {"meaning": self._meaning.of(last), "manner": self._manner.of(inner)}
        return views

    def _sentences(self, texts: Sequence[str]) -> Floats:
        assert self._vectors
        return unit(self._vectors.of(texts).astype(np.float64)).swapaxes(0, 1)

    def _whole(self, texts: Sequence[str]) -> Floats:
        parts = (self._condensed(b, self._counted("characters", b)) for b in portions(texts, len))
        return np.vstack([np.hstack(list(part.values())) for part in parts])

    def _context(self, corpus: Corpus, segments: list[Segment]) -> dict[str, Matrix]:
        if not (gist := self._gist):
            return {}
        return context_views(corpus, segments, lambda texts: gist.of(self._whole(texts)))


def _words(texts: Sequence[str]) -> Units:
    return _up_to(Units.of_words(texts), 2)


def _characters(texts: Sequence[str]) -> Units:
    return _up_to(Units.of_characters(texts).framed([""] * len(texts)), 3)


def _edges(texts: Sequence[str]) -> Units:
    """How each text opens and closes, which is where questions, answers and orders differ."""
    edges = (
        [*(f"^{size}{each[:size]}" for size in (1, 2, 3)), f"$1{each[-1:]}", f"$2{each[-2:]}"]
        for each in map(words, texts)
    )
    return Units(numbered(chain.from_iterable(edges)), np.full(len(texts), 5))


_GRAMS = {"words": _words, "characters": _characters, "edges": _edges}


def _up_to(units: Units, longest: int) -> Units:
    keys = np.stack([units.grams(order).values for order in range(longest)], axis=1)
    return Units(keys.ravel(), longest * units.lengths)


def _repeated(texts: Sequence[str], grams: Callable[[Sequence[str]], Units]) -> Terms:
    """A term met only once links no two texts, and would only water the others down."""
    found = [np.unique(grams(block).values, return_counts=True) for block in portions(texts, len)]
    terms = Terms.commonest(found, len(texts))
    kept = terms.weights < np.float32(np.log1p(len(texts) / 1.5))
    return Terms(terms.keys[kept], terms.weights[kept])


def _topics(counts: csr_array) -> Floats:
    """Latent semantic analysis, by subspace iteration: terms by the blends that go together."""
    size = min(_AXES["topics"], *counts.shape)
    basis = np.random.default_rng(0).normal(size=(counts.shape[0], size)).astype(np.float32)
    for _ in range(3):
        basis = np.linalg.qr(counts @ (counts.T @ basis))[0]
    terms = (counts.T @ basis).astype(np.float64)
    variances, turn = np.linalg.eigh(terms.T @ terms)
    topics: Floats = terms @ turn / variances.clip(min=1e-3) ** 0.75
    return topics
