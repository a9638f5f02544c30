"""From any learner's scores to probabilities, machine codes and the confidence they deserve."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit, log_softmax, softmax

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.learn.logistic import choice_weights, odds_clues, odds_weights
from codelearner.core.learn.scoring import agreement

_PICKED_COUNTS = 0.1
"""What a label that is no check counts for: its held-out score is less like the pool's."""
_MOST_CASES = 100_000


@dataclass(frozen=True)
class Guess:
    """What the machine makes of some segments."""

    probabilities: Floats
    """Segments by codes. A row sums to 1, unless a segment may have several codes."""
    chosen: Flags
    confidence: Floats
    """The expected agreement of the chosen codes with the coder's."""

    def __getitem__(self, positions: Rows | Flags | slice) -> "Guess":
        parts = self.probabilities, self.chosen, self.confidence
        return Guess(*(part[positions] for part in parts))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Calibration:
    multi: bool
    sharpness: float
    """What the scores are multiplied by before a softmax."""
    code_odds: Floats | None = None
    """With several codes a segment, the weights that give each code's own log odds."""
    trust: Floats | None = None
    """The weights that correct the confidence, where it runs high or low."""

    @classmethod
    def fitted(
        cls, held_out: Floats, labels: Flags, checks: Flags, multi: bool, usual: tuple[float, float]
    ) -> Self:
        """`usual` is the sharpness that this learner's scores tend to need, and its spread."""
        counts = np.where(checks, 1, _PICKED_COUNTS)
        # Held-out scores can run against the labels by chance. That is no reason to pick the worst.
        (sharpness,) = choice_weights(held_out[None], labels, [usual], counts, [usual[0] / 20])
        fit = cls(multi, float(sharpness))
        if multi:
            step = labels.size // _MOST_CASES + 1
            clues = fit._code_clues(held_out[::step]).reshape(3, -1)
            each = np.repeat(counts[::step], labels.shape[1])
            prior = [(1, 0.5), (0, 0.5), (0, 2)]
            fit = replace(fit, code_odds=odds_weights(clues, labels[::step].ravel(), prior, each))
        guess = fit.guess(held_out)
        outcomes, prior = agreement(guess.chosen, labels), [(1, 0.2), (0, 0.2)]
        trust = odds_weights(odds_clues(guess.confidence), outcomes, prior, counts)
        return replace(fit, trust=trust)

    def guess(self, scores: Floats) -> Guess:
        if self.code_odds is not None:
            chances = expit(np.tensordot(self.code_odds, self._code_clues(scores), 1))
            chosen, confidence = best_sets(chances)
        else:
            chances = softmax(self.sharpness * scores, axis=1)
            chosen = self.chosen(scores)
            confidence = chances[chosen]
        if self.trust is not None:
            confidence = expit(self.trust @ odds_clues(confidence))
        return Guess(chances, chosen, confidence)

    def chosen(self, scores: Floats) -> Flags:
        if self.code_odds is not None:
            return self.guess(scores).chosen
        best: Flags = scores.argmax(axis=1)[:, None] == np.arange(scores.shape[1])
        return best

    def _code_clues(self, scores: Floats) -> Floats:
        """A code's odds against the other codes, its score regardless of them, and a constant."""
        logits = self.sharpness * scores
        against = odds_clues(np.exp(log_softmax(logits, axis=1)))
        return np.stack([against[0], logits, against[1]])


def best_sets(chances: Floats) -> tuple[Flags, Floats]:
    """The set of codes with the highest expected F1, and that F1.

    It is always the likeliest few, or none. The F1 is expected code by code: given that a code
    applies, the coder's set is that code and the expected number of others.
    """
    order = np.argsort(-chances, axis=1, kind="stable")
    ranked = np.take_along_axis(chances, order[:, :12], axis=1)
    others = chances.sum(axis=1, keepdims=True) - ranked
    expected = [np.prod(1 - chances, axis=1)] + [
        np.sum(2 * ranked[:, :size] / (size + 1 + others[:, :size]), axis=1)
        for size in range(1, ranked.shape[1] + 1)
    ]
    chosen = np.zeros(chances.shape, bool)
    sizes = np.argmax(expected, axis=0)
    np.put_along_axis(chosen, order, np.arange(chances.shape[1]) < sizes[:, None], axis=1)
    return chosen, np.max(expected, axis=0).clip(max=1)
