"""Incremental Semantic Analysis: word vectors learned in one pass over uncoded text.

A reconstruction from a damaged copy of Cambridge technical report UCAM-CL-TR-790. Every word c has
a fixed sparse signature s and a history h. A word t moves towards each word c near it:

    h_t += i (m_c h_c + (1 - m_c) s_c),    m_c = exp(-count(c) / K_m)
"""

from math import exp

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.learn.ngrams import Units, blocks, lookup
from codelearner.core.learn.views import unit

IMPACT = 0.003
DECAY = 100.0
WINDOW = 5
DIMENSIONS = 256
MOST_WORDS = 200_000
"""Reading is word by word, so it stops here."""

_SIGNATURE_ENTRIES = 8


def signatures(words: int, rng: np.random.Generator) -> Floats:
    """A row for each word: a few entries of +1 and as many of -1, at random places."""
    pattern = np.zeros(DIMENSIONS, np.float32)
    pattern[:_SIGNATURE_ENTRIES] = np.resize([1, -1], _SIGNATURE_ENTRIES)
    return rng.permuted(np.tile(pattern, (words, 1)), axis=1)


def histories(
    texts: list[Rows],
    signature: Floats,
    impact: float = IMPACT,
    decay: float = DECAY,
    window: int = WINDOW,
) -> Floats:
    """Each word's history after these texts. A word is counted once it has been the target."""
    history = np.zeros_like(signature)
    # m_c h_c + (1 - m_c) s_c changes only when c is the target, so it is kept ready.
    influence = np.zeros_like(signature)
    counts = [0] * len(signature)
    for text in texts:
        for place, word in enumerate(text.tolist()):
            near = influence[text[max(place - window, 0) : place + window + 1]]
            history[word] += impact * (near.sum(axis=0) - influence[word])
            counts[word] += 1
            m = exp(-counts[word] / decay)
            influence[word] = m * history[word] + (1 - m) * signature[word]
    return history


class WordVectors:
    def __init__(self, corpus: Corpus, sample: Rows, seed: int = 0) -> None:
        rng, parts, read = np.random.default_rng(seed), [], 0
        for block in blocks(corpus, rng.permutation(sample)):
            parts.append(Units.of_words(segment.text for segment in block))
            read += len(parts[-1].values)
            if read >= MOST_WORDS:
                break
        stream = np.concatenate([part.values for part in parts])[:MOST_WORDS]
        ends = np.cumsum(np.concatenate([part.lengths for part in parts]))
        self._words, stream, counts = np.unique(stream, return_inverse=True, return_counts=True)
        self._vectors = signatures(len(counts), rng)
        if len(counts):
            vectors = unit(histories(np.split(stream, ends[:-1]), self._vectors))
            # All histories lean towards the commonest words' signatures, which tells nothing.
            vectors -= np.average(vectors, axis=0, weights=counts).astype(np.float32)
            self._vectors = vectors * np.log1p(len(stream) / counts, dtype=np.float32)[:, None]

    def of(self, segments: list[Segment]) -> Floats:
        """For each segment, the sum of its words' vectors, with rare words counting for more."""
        units = Units.of_words(segment.text for segment in segments)
        counts = units.counted(lookup(self._words, units.values), len(self._words))
        return np.asarray(counts @ self._vectors)
