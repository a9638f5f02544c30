"""What a learner is. Labels and scores are segments-by-codes matrices."""

from typing import Protocol, TypeVar

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus

F = TypeVar("F")
"""Segments as a learner sees them, indexed by position: an array, a sparse matrix or the like."""
F_contra = TypeVar("F_contra", contravariant=True)


class Model(Protocol[F_contra]):
    def scores(self, features: F_contra) -> Floats:
        """Finite, and higher for likelier codes. A code with no examples scores low."""
        ...


class Learner(Protocol[F]):
    """Built from a sample of a corpus, without labels; see `catalogue.build`."""

    def features(self, corpus: Corpus, rows: Rows) -> F:
        """Any rows of any corpus, in the space that the sample set up."""
        ...

    def fit(self, features: F, labels: Flags) -> Model[F]:
        """A segment may have several codes or none, and a code may have no segment."""
        ...
