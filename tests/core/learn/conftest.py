from zlib import crc32

import numpy as np
import pytest

from codelearner.core.learn.ngrams import words
from codelearner.core.learn.workshop import Workshop
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.codebook import Code, Codebook
from codelearner.core.store.labels import Decision
from codelearner.core.store.settings import Settings


class WordEncoder:
    """Stands in for the transformer: a text's vector is the sum of a random one for each word."""

    fingerprint, width = "words", 24

    def __init__(self, name="", progress=None):
        self.encoded = []

    def encode(self, texts):
        self.encoded += texts
        return np.array([self._vector(text) for text in texts], np.int8)

    def _vector(self, text):
        rngs = (np.random.default_rng(crc32(word.encode())) for word in words(text) or [""])
        total = sum(rng.normal(size=(2, self.width)) for rng in rngs)
        return np.rint(127 * total / np.abs(total).max())


@pytest.fixture
def encoder(monkeypatch):
    """The stand-in, which any workshop in the test gets as well."""
    encoder = WordEncoder()
    monkeypatch.setattr("codelearner.core.learn.workshop.Encoder", lambda *_: encoder)
    return encoder


@pytest.fixture
def snapshot_of():
    def make(corpus, labels, codes=None, sought=(), skipped=(), **settings):
        """`labels` maps a row to a code or a list of codes. All are checks but those `sought`."""
        labels = {row: [x] if isinstance(x, str) else x for row, x in labels.items()}
        codes = sorted({x for each in labels.values() for x in each}) if codes is None else codes
        codes = [Code(code, code) if isinstance(code, str) else code for code in codes]
        return Snapshot(
            Settings(**{"encoder": "off", **settings}),
            Codebook({code.id: code for code in codes}),
            tuple(
                Decision(
                    row, ids, "ann", ids, "search" if row in sought else "random", row not in sought
                )
                for row, ids in labels.items()
            ),
            tuple(skipped),
            corpus.starts,
            (corpus.segments,),
            (0,) * sum(not code.retired for code in codes),
        )

    return make


@pytest.fixture
def train(tmp_path, snapshot_of):
    def trained(corpus, labels, **options):
        workshop, snapshot = Workshop(tmp_path / "cache"), snapshot_of(corpus, labels, **options)
        workshop.prepare(corpus, snapshot)
        return workshop.train(corpus, snapshot)

    return trained


@pytest.fixture
def answers(survey, make_corpus):
    """A corpus of 500 survey answers, and each row's code."""
    texts, gold = zip(*survey(500), strict=True)
    return make_corpus(texts), gold
