"""What a project asks of each learner from the two source texts."""

from functools import partial

import numpy as np
import pytest

from codelearner.core.learn.bayes_markov import BayesMarkov
from codelearner.core.learn.svm import Svm
from codelearner.core.learn.tap import Tap

LEARNERS = {
    "bmc-c2": BayesMarkov,
    "bmc-w0": partial(BayesMarkov, unit="w", order=0),
    "svm": Svm,
    "svm-isa": partial(Svm, isa=True),
    "tap": Tap,
    "tap-isa": partial(Tap, isa=True),
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=LEARNERS)
def scores(request, make_corpus):
    def run(texts, labels, new):
        corpus, rows = make_corpus(texts), np.arange(len(texts))
        learner = LEARNERS[request.param](corpus, rows)
        labels = np.array(labels, bool)
        model = learner.fit(learner.features(corpus, rows)[rows[: len(labels)]], labels)
        found = model.scores(learner.features(make_corpus(new or ["x"]), np.arange(len(new))))
        assert found.shape == (len(new), labels.shape[1])
        assert np.isfinite(found).all()
        return found

    return run


def test_it_learns_and_repeats_itself(scores, survey):
    texts, codes = zip(*survey(300), strict=True)
    labels = np.array(codes)[:, None] == sorted(set(codes))
    found = scores(texts, labels[:200], texts[200:])
    assert (found.argmax(axis=1) == labels[200:].argmax(axis=1)).mean() > 0.7
    assert np.array_equal(found, scores(texts, labels[:200], texts[200:]))


def test_any_script_and_emoji(scores):
    texts = ["部屋が寒い", "👍👍", "очень долго", "..."]
    found = scores(texts, np.eye(4), ["部屋が", "👍", "долго", "..", "\u200b", ""])
    assert found.argmax(axis=1)[:4].tolist() == [0, 1, 2, 3]


def test_several_codes_or_none_and_a_code_without_examples(scores):
    texts = ["cold room", "late start", "cold room late start", "funny tutor", "nothing"]
    labels = [[1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]]
    both, strange = scores(texts, labels, ["late start cold room", "zzz qqq jjj"])
    assert min(both[:2]) > both[2] > both[3]
    assert strange.argmin() == 3


@pytest.mark.parametrize("labels", [np.zeros((0, 2)), np.zeros((2, 0)), np.zeros((2, 2))])
def test_nothing_to_learn_from(scores, labels):
    assert len(np.unique(scores(["a", "b"], labels, ["a"]))) <= 1


def test_one_code_seen_and_nothing_to_score(scores):
    assert scores(["a", "b"], [[0, 1], [0, 1]], ["a", "z"]).argmax(axis=1).tolist() == [1, 1]
    assert not scores(["a", "b"], np.eye(2), []).size
