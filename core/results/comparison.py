"""Sets of codes from two or more raters, side by side. A rater is a coder or the machine."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.learn.scoring import agreement
from codelearner.core.results.reliability import mean_share
from codelearner.core.store.codebook import Code

Answers = Mapping[str, tuple[Code, ...]]
"""One segment's codes, by rater."""


def mean_agreement(segments: Sequence[Answers]) -> Estimate:
    """The project's own measure: the F1 of two sets of codes, over pairs and then segments."""
    pairs = [pair for answers in segments for pair in combinations(answers.values(), 2)]
    column = {code: i for i, code in enumerate({c for pair in pairs for s in pair for c in s})}
    matrices = np.zeros((2, len(pairs), len(column)), bool)
    for index, pair in enumerate(pairs):
        for side, codes in enumerate(pair):
            matrices[side, index, [column[code] for code in codes]] = True
    sizes = np.array([len(answers) * (len(answers) - 1) // 2 for answers in segments])
    return mean_share(np.add.reduceat(agreement(*matrices), np.cumsum(sizes) - sizes) / sizes)


def uses(segments: Sequence[Answers]) -> dict[Code, list[tuple[int, str]]]:
    """Where each code was given: the segment's position, and by whom."""
    found = defaultdict(list)
    for index, answers in enumerate(segments):
        for rater, codes in answers.items():
            for code in codes:
                found[code].append((index, rater))
    return dict(found)
