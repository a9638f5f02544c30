import random

import numpy as np
import pytest

from codelearner.core.learn.scoring import agreement
from codelearner.core.learn.workshop import Workshop
from codelearner.core.store.codebook import Code


def predicted(machine, corpus, rows=None):
    (block,) = machine.predict(corpus, np.arange(len(corpus)) if rows is None else np.array(rows))
    return block


def names(machine, block):
    return [
        [c.name for c, has in zip(machine.snapshot.codes, row, strict=True) if has]
        for row in block.chosen
    ]


def test_a_workshop_s_past_does_not_change_what_it_trains(
    answers, snapshot_of, train, encoder, tmp_path
):
    corpus, gold = answers
    workshop, labels = Workshop(tmp_path / "other"), dict(enumerate(gold[:135]))
    for earlier in (
        {7: "venue"},
        dict(enumerate(gold[:110])) | {3: "x"},
        dict(enumerate(gold[:130])),
        labels,
    ):
        snapshot = snapshot_of(corpus, earlier, encoder="words")
        workshop.prepare(corpus, snapshot)
        seasoned = workshop.train(corpus, snapshot)
    fresh = train(corpus, labels, encoder="words")
    assert np.array_equal(seasoned.evidence.pool.probabilities, fresh.evidence.pool.probabilities)
    assert seasoned.ranking() == fresh.ranking()


def test_vectors_are_taken_up_once_prepared(answers, snapshot_of, encoder, tmp_path):
    corpus, gold = answers
    workshop, tasks = Workshop(tmp_path), []
    snapshot = snapshot_of(corpus, dict(enumerate(gold[:10])), encoder="some/model")
    assert "still being made" in workshop.train(corpus, snapshot).features
    assert encoder.encoded == []
    workshop.prepare(corpus, snapshot, lambda task, *_: tasks.append(task))
    assert workshop.train(corpus, snapshot).features.endswith("and model sentence vectors")
    assert set(tasks) == {"Making sentence vectors"}


@pytest.mark.parametrize("learner", ["auto", "bmc-c2", "svm"])
@pytest.mark.parametrize("multi", [False, True])
@pytest.mark.parametrize(
    ("labels", "codes"),
    [
        ({}, []),
        ({}, "ab"),
        ({0: []}, "a"),
        ({0: "a"}, "a"),
        ({0: "a", 1: "a"}, "abc"),
        ({0: "a", 1: "b", 2: []}, "ab"),
    ],
)
def test_the_smallest_projects(make_corpus, train, encoder, learner, multi, labels, codes):
    corpus = make_corpus(["?", "🙂 朝", "x"])
    machine = train(
        corpus, labels, codes=list(codes), learner=learner, multi=multi, encoder="words"
    )
    evidence, blocks = machine.evidence, list(machine.predict(corpus, np.arange(3)))
    assert len(blocks) == any(labels.values())
    for guess in (*blocks, evidence.held_out, evidence.pool, evidence.prequential):
        assert ((guess.confidence >= 0) & (guess.confidence <= 1)).all()
        assert np.isfinite(guess.probabilities).all()
    assert all(len(block.unfamiliar) == 3 for block in blocks)
    assert set(machine.ranking()) <= {0, 1, 2} - labels.keys()
    assert set(machine.slips()) | set(machine.alike("x", coded_only=True)) <= labels.keys()


def test_rows_come_back_in_order_and_alike_from_any_corpus(answers, make_corpus, train, encoder):
    corpus, gold = answers
    machine, rows = train(corpus, dict(enumerate(gold[:60])), encoder="words"), [400, 90, 250]
    pooled, mixed = predicted(machine, corpus, rows), predicted(machine, corpus, [*rows, 0])
    other = predicted(machine, make_corpus([segment.text for segment in corpus.read(rows)]))
    assert pooled.rows.tolist() == rows
    assert pooled.probabilities == pytest.approx(other.probabilities, abs=1e-4)
    assert pooled.probabilities == pytest.approx(mixed.probabilities[:3], abs=1e-4)


def test_blocks_worked_on_side_by_side_give_what_one_block_gives(answers, train, monkeypatch):
    corpus, gold = answers
    machine = train(corpus, dict(enumerate(gold[:60])))
    whole = predicted(machine, corpus)
    monkeypatch.setattr("codelearner.core.learn.machine._BLOCK", 70)
    blocks = list(machine.predict(corpus, whole.rows))
    assert len(blocks) > 2
    assert np.concatenate([block.rows for block in blocks]).tolist() == whole.rows.tolist()
    chances = np.vstack([block.probabilities for block in blocks])
    assert chances == pytest.approx(whole.probabilities, abs=1e-4)


@pytest.mark.parametrize("from_transcript", [False, True])
def test_a_model_codes_a_file_with_or_without_context(survey, make_corpus, train, from_transcript):
    texts, gold = zip(*survey(200), strict=True)
    corpora = [make_corpus(texts), make_corpus(texts, ["g"] * 200, ["A", "B"] * 100)]
    machine = train(corpora[from_transcript], dict(enumerate(gold[:100])))
    found = names(machine, predicted(machine, corpora[not from_transcript], range(100, 200)))
    assert np.mean([[code] == each for code, each in zip(gold[100:], found, strict=True)]) > 0.7


def test_context_tells_identical_turns_apart(make_corpus, train):
    rng, texts, gold = random.Random(0), [], []
    for _ in range(150):
        asked = rng.random() < 0.5
        texts += ["do you see the mill ?" if asked else "now go past the farm", "right"]
        gold += ["question", "yes"] if asked else ["order", "noted"]
    corpus = make_corpus(texts, [f"talk {row // 30}" for row in range(300)], ["A", "B"] * 150)
    machine = train(corpus, dict(enumerate(gold[:90])))
    assert names(machine, predicted(machine, corpus)) == [[code] for code in gold]


def test_a_definition_counts_before_a_code_has_examples_like_it(make_corpus, train):
    texts = ["fine", "dull", "the parking was dear", "parking again", "cold soup", "more soup"]
    corpus = make_corpus(texts * 3)
    chances = []
    for definition in ("parking", "soup"):
        machine = train(corpus, {0: "a", 1: "b"}, codes=[Code("a", "a", "", definition), "b"])
        chances.append(predicted(machine, corpus, [2, 4]).probabilities[:, 0])
    assert chances[0][0] > chances[1][0] + 0.05 and chances[1][1] > chances[0][1] + 0.05


@pytest.mark.parametrize("learner", ["auto", "svm"])
def test_sets_of_codes_and_the_empty_set_are_learned(make_corpus, train, learner):
    rng = random.Random(0)
    gold = [[code for code in ("food", "staff", "wait") if rng.random() < 0.35] for _ in range(400)]
    cues = {"food": "soup", "staff": "nurse", "wait": "queue"}
    texts = [
        " ".join([*map(cues.get, each), *rng.sample(["so", "it", "was", "all", "a", "bit"], 3)])
        for each in gold
    ]
    machine = train(
        corpus := make_corpus(texts), dict(enumerate(gold[:150])), multi=True, learner=learner
    )
    scores = agreement(predicted(machine, corpus).chosen, machine.snapshot.matrix(gold))
    assert scores[150:].mean() > 0.95


@pytest.mark.parametrize("basis", [80, 27])
def test_slips_lead_the_review_queue(make_corpus, train, monkeypatch, basis):
    monkeypatch.setattr("codelearner.core.learn.auto.LARGEST_BASIS", basis)
    texts = [f"{word} number {n}" for n in range(40) for word in ("soup", "nurse")]
    labels = dict(enumerate(["food", "staff"] * 40)) | {10: "staff", 33: "food"}
    assert sorted(list(train(make_corpus(texts), labels).slips())[:2]) == [10, 33]


@pytest.mark.parametrize("learner", ["auto", "bmc-c2"])
def test_telling_words_likeness_and_strangers(survey, make_corpus, train, learner):
    texts, gold = zip(*survey(300), strict=True)
    corpus = make_corpus([*texts, "The parking was really so cold", "Quarterly VAT: £14,207"])
    machine = train(corpus, dict(enumerate(gold[:150])), learner=learner)
    assert set(machine.telling_words(300, 2)) == {"parking", "cold"}
    assert machine.alike(texts[200])[0] == 200
    near = machine.alike("parking", coded_only=True)
    assert max(near) < 150 and all("parking" in texts[row] for row in near[:3])
    unfamiliar = predicted(machine, corpus).unfamiliar
    assert unfamiliar[301] and unfamiliar[150:300].mean() < 0.1


def test_likeness_reaches_beyond_the_working_sample(survey, make_corpus, train, monkeypatch):
    monkeypatch.setattr("codelearner.core.learn.sampling.WORKING_SAMPLE", 50)
    texts = [text for text, _ in survey(1000)]
    texts[700] = "the zebra was cold"
    assert 700 in train(make_corpus(texts), {0: "a"}).alike("a cold zebra")[:5]
