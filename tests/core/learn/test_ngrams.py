from collections import Counter

import numpy as np
import pytest

from codelearner.core.learn import ngrams
from codelearner.core.learn.ngrams import Units, lookup, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t  STOP, 'please'", ["don't", "stop", ",", "'", "please", "'"]),
        ("great👍👍", ["great", "👍", "👍"]),
        ("wifiが遅い", ["wifi", "が", "遅", "い"]),
        ("बहुत अच्छा", ["बहुत", "अच्छा"]),
        ("  ", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize("order", [0, 1, 2, 5])
def test_keys_are_equal_exactly_when_the_grams_are(order):
    texts, speakers = ["abab", "", "ba", "abab", "a"], ["", "Jo", "jo", "Al", ""]
    spelled = []
    for text, speaker in zip(texts, speakers, strict=True):
        units = ["^"] * order + [speaker.lower()] * bool(speaker) + [*text, "$"]
        spelled += [tuple(units[at : at + order + 1]) for at in range(len(units) - order)]
    keys = Units.of_characters(texts).framed(speakers).grams(order).values.tolist()
    assert len(set(zip(spelled, keys, strict=True))) == len(set(spelled)) == len(set(keys))


def test_counts_leave_out_unknown_units():
    units = Units.of_characters(["abca", "", "cc"])
    columns = lookup(np.array([ord("a"), ord("b")], np.uint64), units.values)
    assert units.counted(columns, 2).toarray().tolist() == [[2, 1], [0, 0], [0, 0]]


def test_blocks_hold_every_row_once(make_corpus, monkeypatch):
    monkeypatch.setattr(ngrams, "_PORTION_CHARACTERS", 5)
    found = list(ngrams.blocks(make_corpus(["abc"] * 5), np.array([4, 0, 1, 2, 3])))
    assert [segment.row for block in found for segment in block] == [4, 0, 1, 2, 3]
    assert Counter(map(len, found)) == {2: 2, 1: 1}
