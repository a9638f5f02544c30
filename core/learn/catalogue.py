"""The learners by name."""

from collections.abc import Sequence
from typing import Any

from codelearner.core.arrays import Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import CodeLearnerError
from codelearner.core.learn.auto import Auto, evenly
from codelearner.core.learn.bayes_markov import BayesMarkov
from codelearner.core.learn.protocol import Learner
from codelearner.core.learn.sampling import WORKING_SAMPLE
from codelearner.core.learn.space import Space
from codelearner.core.learn.tap import Tap
from codelearner.core.learn.vectors import VectorCache
from codelearner.core.store.codebook import Code


def build(
    name: str,
    corpus: Corpus,
    sample: Rows,
    codes: Sequence[Code],
    seed: int = 0,
    vectors: VectorCache | None = None,
) -> Learner[Any]:
    """A learner set up on a sample of the texts. Only `auto` reads the codes and the vectors."""
    match name.split("-"):
        case ["auto"]:
            return Auto(Space(corpus, sample[evenly(len(sample), WORKING_SAMPLE)], vectors), codes)
        case ["bmc", model]:
            return BayesMarkov(corpus, sample, model[0], int(model[1:]))
        case ["svm", *options]:
            from codelearner.core.learn.svm import Svm  # scikit-learn is slow to import

            return Svm(corpus, sample, "isa" in options, seed)
        case ["tap", *options]:
            rapidity = next((float(option[1:]) for option in options if option[0] == "r"), 1.0)
            return Tap(corpus, sample, "isa" in options, rapidity, seed)
    raise CodeLearnerError(f"There is no learner {name!r}: use auto, svm, tap, bmc-c2 or bmc-w1.")


def reads(name: str) -> str:
    """What a learner goes by, apart from sentence vectors and context."""
    if name.startswith("bmc"):
        return "character n-grams" if name.startswith("bmc-c") else "word n-grams"
    return "word and character n-grams" + (" and ISA word vectors" if "isa" in name else "")
