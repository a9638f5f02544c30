"""scikit-learn's linear support vector machine, one code against the rest."""

import warnings

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.linear import Hyperplanes, LinearFeatures

# Codes are settled long before the weights are: a tighter tolerance only takes longer.
_TOLERANCE = 0.1


class Svm(LinearFeatures):
    def __init__(self, corpus: Corpus, sample: Rows, isa: bool = False, seed: int = 0) -> None:
        super().__init__(corpus, sample, isa, seed)
        self._seed = seed % 2**32

    def fit(self, features: csr_array, labels: Flags) -> Hyperplanes:
        seen, features = np.asarray(labels.any(axis=0)), features.astype(np.float64)
        weights = np.zeros((features.shape[1], np.count_nonzero(seen)), np.float32)
        # A code that every segment has needs no hyperplane, and keeps this bias.
        bias = np.ones(weights.shape[1])
        svm = LinearSVC(dual=True, tol=_TOLERANCE, random_state=self._seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for column, has_code in enumerate(labels.T[seen]):
                if not has_code.all() and features.shape[1]:
                    svm.fit(features, has_code)
                    weights[:, column], bias[column] = svm.coef_[0], svm.intercept_[0]
        return Hyperplanes(weights, bias, seen)
