import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import numpy as np
import pytest

from codelearner.core.errors import CodeLearnerError
from codelearner.core.learn.encoder import Encoder
from codelearner.core.learn.views import unit
from codelearner.core.store.settings import DEFAULT_ENCODER


@pytest.fixture(scope="module")
def real():
    try:
        return Encoder(DEFAULT_ENCODER)
    except CodeLearnerError as error:
        pytest.skip(str(error))


@pytest.fixture
def no_network(monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", refuse)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)


def test_paraphrases_are_close_and_the_inner_layers_differ_from_the_last(real):
    texts = ["The room was freezing.", "It felt very cold indoors.", "My card has not arrived."]
    vectors = unit(real.encode(texts).astype(float))
    assert vectors[0, 0] @ vectors[1, 0] > vectors[0, 0] @ vectors[2, 0] + 0.3
    assert vectors[0, 0] @ vectors[0, 1] < 0.9


def test_a_vector_does_not_depend_on_the_other_texts(real):
    odd = ["", "\ud800", "朝食 🙂", "word " * 100_000]
    assert np.array_equal(real.encode([*odd, "fine"])[-1:], real.encode(["fine"]))


def test_two_callers_share_the_limit_on_threads(real, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    encoder, used = Encoder(DEFAULT_ENCODER), set()
    means = encoder._means

    def noted(text):
        used.add(threading.current_thread())
        return means(text)

    monkeypatch.setattr(encoder, "_means", noted)
    with ThreadPoolExecutor(2) as callers:
        one, other = callers.map(encoder.encode, [["fine"] * 20] * 2)
    assert len(used) == 1
    assert np.array_equal(one, other)


def test_once_fetched_or_copied_it_needs_no_network(real, no_network, tmp_path):
    assert Encoder(DEFAULT_ENCODER).fingerprint == real.fingerprint
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(huggingface_hub.try_to_load_from_cache(DEFAULT_ENCODER, name), tmp_path)
    assert Encoder(str(tmp_path)).fingerprint == real.fingerprint


def test_training_goes_on_without_it_and_says_why(no_network, answers, train, tmp_path):
    corpus, gold = answers
    (tmp_path / "model.onnx").write_text("not a model")
    reasons = {
        "example/never-fetched": "could not be fetched",
        str(tmp_path / "missing"): "there is no folder",
        str(tmp_path): "does not hold a text encoder",
    }
    for name, reason in reasons.items():
        machine = train(corpus, dict(enumerate(gold[:10])), encoder=name)
        assert "no sentence vectors" in machine.features and reason in machine.features
        assert machine.evidence.pool.chosen.any()
