import numpy as np
from sklearn.metrics.pairwise import rbf_kernel

from codelearner.core.learn.queue import most_telling


def test_the_order_is_that_of_conditioning_on_each_pick_in_full():
    rng = np.random.default_rng(0)
    covariance, doubt = rbf_kernel(rng.normal(size=(80, 3))), rng.random(80)
    order, stakes, picks = most_telling(covariance, 0.2, doubt), doubt**2, []
    for _ in range(15):
        gain = stakes * (covariance**2 @ stakes) / (np.diag(covariance) + 0.2)
        gain[picks] = -1
        picks.append(pick := gain.argmax())
        covariance -= np.outer(covariance[pick], covariance[pick]) / (covariance[pick, pick] + 0.2)
    assert order[:15].tolist() == picks
    assert sorted(order) == list(range(80))


def test_before_any_label_the_queue_visits_every_kind_of_text(make_corpus, train):
    kinds = ["parking was dear", "lovely kind nurse", "waited for hours", "cold soup again"]
    texts = [
        f"{kind} {n}"
        for kind, size in zip(kinds, [60, 30, 12, 8], strict=True)
        for n in range(size)
    ]
    firsts = train(make_corpus(texts), {}).ranking()[:8]
    assert {texts[row].rsplit(" ", 1)[0] for row in firsts} == set(kinds)


def test_a_text_is_queued_once_and_never_if_coded_or_skipped(survey, make_corpus, train):
    texts, gold = zip(*survey(60) * 4, strict=True)
    ranking = train(make_corpus(texts), dict(enumerate(gold[:30])), skipped=range(30, 50)).ranking()
    assert len({texts[row] for row in ranking}) == len(ranking) == len(set(texts))
    assert min(ranking) >= 50
