import numpy as np
import pytest

from codelearner.core.learn import auto, sampling, shelf
from codelearner.core.learn.scoring import agreement


def pool_accuracy(machine, gold):
    labels = machine.snapshot.matrix([gold[row]] for row in machine.evidence.pool_rows)
    return agreement(machine.evidence.pool.chosen, labels).mean()


@pytest.mark.parametrize("learner", ["auto", "bmc-c3", "svm", "tap-r2"])
def test_held_out_labels_foretell_the_pool(answers, train, learner):
    corpus, gold = answers
    machine = train(corpus, dict(enumerate(gold[:200])), learner=learner)
    evidence, truth = machine.evidence, pool_accuracy(machine, gold)
    assert truth > 0.6
    assert agreement(evidence.held_out.chosen, evidence.blind).mean() == pytest.approx(
        truth, abs=0.1
    )
    assert evidence.pool.confidence.mean() == pytest.approx(truth, abs=0.1)
    few, many = np.nanmean(evidence.resampled([6, 150]), axis=1)
    assert few < many - 0.05


@pytest.mark.parametrize("learner", ["auto", "svm"])
def test_no_label_leaks_into_its_own_guess(answers, train, learner):
    noise = np.random.default_rng(0).choice(list("abcd"), 200).tolist()
    evidence = train(answers[0], dict(enumerate(noise)), learner=learner).evidence
    for guess in (evidence.held_out, evidence.prequential):
        assert agreement(guess.chosen, evidence.blind).mean() < 0.36
    assert np.nanmean(evidence.resampled([100])) < 0.36


def test_the_closed_forms_agree_with_fitting_each_subset(answers, train):
    corpus, gold = answers
    trial = train(corpus, dict(enumerate(gold[:70]))).evidence.fit[0]
    order = np.random.default_rng(0).permutation(70)
    assert trial.trained_on(order)[1] == pytest.approx(trial.pool, abs=1e-3)
    expected = trial.trained_on(order[:25])[0][order[25:]]
    assert trial.nested(order, [25])[0] == pytest.approx(expected, abs=1e-3)
    assert trial.prequential()[40] == pytest.approx(
        trial.trained_on(np.arange(40))[0][40], abs=1e-3
    )
    without = trial.trained_on(np.delete(np.arange(70), 9))[0]
    assert trial.held_out[9] == pytest.approx(without[9], abs=1e-3)


@pytest.mark.parametrize("learner", ["auto", "svm"])
def test_copies_that_were_sought_out_do_not_vouch_for_one_another(
    survey, make_corpus, train, learner
):
    texts = [text for text, _ in survey(160)]
    corpus = make_corpus(texts[:60] * 3 + texts[60:])
    noise = np.random.default_rng(0).choice(list("abcd"), 60).tolist() * 3
    evidence = train(
        corpus, dict(enumerate(noise)), sought=range(60, 180), learner=learner
    ).evidence
    assert agreement(evidence.held_out.chosen, evidence.blind).mean() < 0.45


def test_copies_count_where_the_pool_has_them_too(survey, make_corpus, train):
    corpus = make_corpus([text for text, _ in survey(60)] * 4)
    noise = np.random.default_rng(0).choice(list("abcd"), 60).tolist() * 3
    evidence = train(corpus, dict(enumerate(noise)), sought=range(60, 180)).evidence
    assert agreement(evidence.held_out.chosen, evidence.blind).mean() > 0.95


def test_picking_from_the_working_sample_leaves_the_estimate_s_sample_fair(
    make_corpus, snapshot_of, monkeypatch
):
    monkeypatch.setattr(sampling, "WORKING_SAMPLE", 1000)
    monkeypatch.setattr(sampling, "FAIR_SAMPLE", 1000)
    corpus = make_corpus(["text"] * 20_000)
    samples = sampling.Samples(corpus, 0)
    hard = [row for row in samples.fixed.tolist() if row % 3 == 0]
    left = samples.left(snapshot_of(corpus, dict.fromkeys(hard, "a"), skipped=range(1, 700, 3)))
    assert np.mean(left.working % 3 == 0) < 0.01
    assert np.mean(left.fair % 3 == 0) == pytest.approx(0.33, abs=0.04)
    assert not {*hard, *range(1, 700, 3)} & {*left.fair, *left.working}


@pytest.mark.parametrize("learner", ["auto", "bmc-c2"])
def test_of_too_many_labels_the_checks_teach_first(answers, train, monkeypatch, learner):
    monkeypatch.setattr("codelearner.core.learn.holding.MOST_LABELS", 110)
    monkeypatch.setattr(auto, "LARGEST_BASIS", 100)
    corpus, gold = answers
    labels = dict.fromkeys(range(300), "timing") | {row: gold[row] for row in range(300, 400)}
    machine = train(corpus, labels, sought=range(300), learner=learner)
    assert machine.evidence.positions.tolist() == list(range(300, 400))
    assert machine.evidence.pool_rows.min() == 400
    assert pool_accuracy(machine, gold) > 0.65
    assert len([row for row in machine.slips() if row < 300]) <= 10


def test_past_the_limits_all_labels_still_teach_and_checks_come_first(answers, train, monkeypatch):
    corpus, gold = answers
    labels = dict(enumerate(gold[:300]))
    exact = pool_accuracy(train(corpus, labels), gold)
    monkeypatch.setattr(shelf, "_BOX", 70)
    monkeypatch.setattr(auto, "LARGEST_BASIS", 60)
    monkeypatch.setattr(sampling, "WORKING_SAMPLE", 150)
    monkeypatch.setattr(sampling, "FAIR_SAMPLE", 450)
    machine = train(corpus, labels, sought=range(260))
    assert len(machine.evidence.positions) == 60
    assert set(range(260, 300)) <= set(machine.evidence.positions)
    assert pool_accuracy(machine, gold) > exact - 0.05
    assert min(machine.ranking()) >= 300
