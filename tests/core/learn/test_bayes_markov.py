from collections import Counter
from math import log

import numpy as np
import pytest

from codelearner.core.learn.bayes_markov import BayesMarkov, M


def spelled_out(train, text, split, order, distinct):
    """log P(text | code), straight from the formula."""

    def grams(text):
        units = ["^"] * order + split(text.lower()) + ["$"]
        return [tuple(units[at : at + order + 1]) for at in range(len(units) - order)]

    counts = Counter(gram for example in train for gram in grams(example))
    contexts = Counter(gram[:-1] for gram in counts.elements())
    return sum(log((counts[g] + M / distinct) / (contexts[g[:-1]] + M)) for g in grams(text))


@pytest.mark.parametrize(("unit", "split"), [("c", list), ("w", str.split)])
@pytest.mark.parametrize("order", [0, 1, 2, 4])
def test_it_follows_the_formula_even_on_another_corpus(make_corpus, survey, unit, split, order):
    texts, codes = zip(*survey(40), strict=True)
    names, rows = sorted(set(codes)), np.arange(40)
    corpus = make_corpus(texts)
    learner = BayesMarkov(corpus, rows, unit, order)
    model = learner.fit(learner.features(corpus, rows), np.array(codes)[:, None] == names)

    new = ["The ROOM was zany", "qq", texts[0]]
    found = model.log_joint(learner.features(make_corpus(new), np.arange(3)))
    distinct = len({unit for text in texts for unit in split(text)}) + 1
    train = [[t for t, code in zip(texts, codes, strict=True) if code == name] for name in names]
    expected = np.array(
        [
            [log(len(own)) + spelled_out(own, text, split, order, distinct) for own in train]
            for text in new
        ]
    )
    assert found - found[:, :1] == pytest.approx(expected - expected[:, :1], abs=1e-3)


def test_the_speaker_tells_equal_texts_apart(make_corpus):
    corpus = make_corpus(["okay"] * 4, speakers=["giver", "follower"] * 2)
    learner = BayesMarkov(corpus, np.arange(4))
    features = learner.features(corpus, np.arange(4))
    model = learner.fit(features[np.arange(2)], np.eye(2, dtype=bool))
    assert model.scores(features[np.array([3, 2])]).argmax(axis=1).tolist() == [1, 0]


@pytest.mark.parametrize("largest_dense", [0, 10**6])
def test_counting_many_samples_at_once_changes_nothing(
    make_corpus, survey, monkeypatch, largest_dense
):
    rng, corpus = np.random.default_rng(0), make_corpus([text for text, _ in survey(60)])
    learner, labels = BayesMarkov(corpus, np.arange(60)), rng.random((60, 4)) < [0.5, 0.3, 0, 0.05]
    features = learner.features(corpus, np.arange(60))
    samples = [rng.permutation(60)[:size] for size in range(0, 60, 3)]
    expected = [learner.fit(features[rows], labels[rows]).scores(features) for rows in samples]
    monkeypatch.setattr("codelearner.core.learn.bayes_markov._LARGEST_DENSE", largest_dense)
    found = [model.scores(features) for model in learner.fit_each(features, labels, samples)]
    assert np.allclose(found, expected, atol=1e-3)
