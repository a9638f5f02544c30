import numpy as np
import pytest

from codelearner.core.learn import isa
from codelearner.core.learn.isa import WordVectors, histories, signatures


def test_three_words_worked_out_on_paper():
    # "a b a" with i = 1/2, a window of 1, and K_m such that m = 1/2 after one sighting.
    # a: b is unseen, so m_b = 1 and its history is empty: h_a = 0.
    # b: two a's, each giving (h_a + s_a) / 2 = (1/2, 0): h_b = (1/2, 0).
    # a: b gives (h_b + s_b) / 2 = (1/4, 1/2): h_a = (1/8, 1/4).
    found = histories([np.array([0, 1, 0])], np.eye(2), 0.5, 1 / np.log(2), 1)
    assert found == pytest.approx(np.array([[1 / 8, 1 / 4], [1 / 2, 0]]))


def test_the_window_stops_at_its_width_and_at_the_end_of_a_text():
    found = histories([np.array([0, 1, 2]), np.array([3])], np.eye(4), 1, 1e-9, 1)
    assert found.tolist() == [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]


def test_signatures_are_sparse_balanced_and_distinct():
    found = signatures(50, np.random.default_rng(0))
    assert set(np.abs(found).sum(axis=1)) == {8}
    assert not found.sum(axis=1).any()
    assert len(np.unique(found, axis=0)) == 50


@pytest.mark.parametrize("most_words", [isa.MOST_WORDS, 500])
def test_words_used_alike_end_up_alike(make_corpus, monkeypatch, most_words):
    monkeypatch.setattr(isa, "MOST_WORDS", most_words)
    texts = ["we drank hot tea", "we drank hot coffee", "they drove a car", "they drove a van"] * 50
    vectors = WordVectors(make_corpus(texts), np.arange(200))
    tea, coffee, car = vectors.of(make_corpus(["tea", "coffee", "car"]).read(range(3)))
    assert np.corrcoef(tea, coffee)[0, 1] > 0.9 > 0.3 > np.corrcoef(tea, car)[0, 1]
