"""The words of a text that speak for a code."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from codelearner.core.arrays import Floats
from codelearner.core.learn.ngrams import words

_SHOWN = 3
_DOUBT = 3
"""A word is judged as if it had also been met in this many ordinary texts."""
_LEAST_LIFT = 0.1


class TellingWords:
    """Words by how much likelier a code is in the texts that have them.

    It reads the machine's probabilities as well as the labels, so it finds words that the machine
    goes by though no coded text has them, and it serves for every learner.
    """

    def __init__(self, texts: Sequence[str], chances: Floats) -> None:
        self._chances, self._usual = chances, chances.mean(axis=0)
        self._texts_with: dict[str, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            for word in set(words(text)):
                self._texts_with[word].append(index)

    def of(self, text: str, column: int) -> list[str]:
        lifts = {word: self._lift(word, column) for word in words(text)}
        best = sorted(lifts, key=lifts.__getitem__, reverse=True)[:_SHOWN]
        return [word for word in best if lifts[word] >= max(_LEAST_LIFT, lifts[best[0]] / 2)]

    def _lift(self, word: str, column: int) -> float:
        """How far the word takes the code from its usual share towards certainty."""
        texts, usual = self._texts_with.get(word, []), self._usual[column]
        if len(texts) < 2:
            return 0
        excess = np.sum(self._chances[texts, column] - usual) / (len(texts) + _DOUBT)
        return float(excess / max(1 - usual, 1e-6))
