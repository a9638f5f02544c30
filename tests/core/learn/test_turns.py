import random

import numpy as np
import pytest

from codelearner.core.learn import auto, turns
from codelearner.core.learn.scoring import agreement


@pytest.fixture
def talk(make_corpus, monkeypatch):
    """What the second "right" means shows only in the turn before the first."""
    monkeypatch.setattr(auto, "LARGEST_BASIS", 120)
    rng, texts, gold = random.Random(0), [], []
    for _ in range(300):
        asked = rng.random() < 0.5
        texts += ["do you see the mill ?" if asked else "now go past the farm", "right", "right"]
        gold += ["question", "yes", "thanks"] if asked else ["order", "noted", "ready"]
    return make_corpus(texts, [f"talk {row // 30}" for row in range(900)]), gold


def test_the_second_pass_carries_a_code_along_the_turns(talk, train, monkeypatch):
    def accuracy():
        machine = train(corpus, dict(enumerate(gold[:600])))
        (block,) = machine.predict(corpus, np.arange(599, 900))
        evidence = machine.evidence
        pooled = evidence.pool.chosen[np.argsort(evidence.pool_rows)]
        assert np.array_equal(block.chosen[1:], pooled)
        return agreement(pooled, machine.snapshot.matrix([code] for code in gold[600:])).mean()

    corpus, gold = talk
    assert accuracy() > 0.97
    monkeypatch.setattr(turns, "_MOST_CODES", 0)
    assert accuracy() < 0.92


def test_a_coded_turn_is_scored_as_by_a_fit_without_it(talk, train):
    corpus, _ = talk
    noise = np.random.default_rng(0).choice(list("abc"), 400).tolist()
    machine = train(corpus, dict(enumerate(noise)))
    (block,) = machine.predict(corpus, np.arange(400))
    assert agreement(block.chosen, machine.snapshot.labels).mean() < 0.5
    assert agreement(machine.evidence.held_out.chosen, machine.evidence.blind).mean() < 0.45
