"""Words and characters in any script, and their n-grams as integer keys, counted in bulk."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from codelearner.core.arrays import Rows
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.names import folded

T = TypeVar("T")
Keys = NDArray[np.uint64]

UNIT_BITS = np.uint64(32)
"""A key holds its last unit in this many low bits, and a hash of the units before it above them."""

_START, _END = 0x110001, 0x110002  # past the last Unicode character
_MIXER = np.uint64(0x9E3779B97F4A7C15)
PORTION_TEXTS = 1000
_PORTION_CHARACTERS = 200_000

# Thai, Lao, Myanmar, Khmer, kana and Han put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
# `\w` leaves out combining marks, which would cut Hindi or pointed Arabic into letters.
_MARKS = "".join(c for c in map(chr, range(0x300, 0xE00)) if unicodedata.category(c)[0] == "M")
_LETTER = f"[^\\W{_UNSPACED}]"
_WORD = re.compile(f"{_LETTER}+(?:(?:[{_MARKS}]+|['’](?={_LETTER})){_LETTER}*)*|\\S")


def words(text: str) -> list[str]:
    """Folded words. A punctuation mark, an emoji or a character of an unspaced script is one."""
    return _WORD.findall(folded(text).replace("’", "'"))


@dataclass(frozen=True)
class Units:
    """The words or characters of several texts as numbers, end to end."""

    values: Keys
    lengths: Rows

    @classmethod
    def of_characters(cls, texts: Iterable[str]) -> Self:
        texts = list(map(folded, texts))
        points = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), "<u4")
        return cls(points.astype(np.uint64), np.fromiter(map(len, texts), np.int64))

    @classmethod
    def of_words(cls, texts: Iterable[str]) -> Self:
        lists = list(map(words, texts))
        return cls(numbered(chain.from_iterable(lists)), np.fromiter(map(len, lists), np.int64))

    @property
    def places(self) -> Rows:
        """How many units of its own text come before each unit."""
        starts = np.cumsum(self.lengths) - self.lengths
        return np.arange(len(self.values)) - np.repeat(starts, self.lengths)

    def framed(self, speakers: Sequence[str]) -> "Units":
        """With an end mark after each text and, as one unit before it, its speaker if any."""
        ends = np.cumsum(self.lengths)
        spoken = np.array([bool(speaker) for speaker in speakers], bool)
        names = numbered(f"{folded(speaker)}:" for speaker in speakers if speaker)
        closed = np.insert(self.values, ends, _END)
        starts = ends - self.lengths + np.arange(len(ends))
        return Units(np.insert(closed, starts[spoken], names), self.lengths + 1 + spoken)

    def grams(self, order: int) -> "Units":
        """Each unit's key together with the `order` units before it, padded at the start."""
        context, places = np.zeros_like(self.values), self.places
        for lag in range(1, order + 1):
            earlier = np.where(places >= lag, np.roll(self.values, lag), np.uint64(_START))
            context = (context ^ (context >> UNIT_BITS) ^ earlier) * _MIXER
        return Units(context >> UNIT_BITS << UNIT_BITS | self.values, self.lengths)

    def counted(self, columns: Rows, width: int) -> csr_array:
        """Texts by columns, given each unit's column, or -1 to leave it out."""
        kept = columns >= 0
        bounds = np.r_[0, np.cumsum(kept)][np.r_[0, np.cumsum(self.lengths)]].astype(np.int32)
        ones = np.ones(bounds[-1], np.float32)
        shape = (len(self.lengths), width)
        counts = csr_array((ones, columns[kept].astype(np.int32), bounds), shape=shape)
        counts.sum_duplicates()
        return counts


def numbered(names: Iterable[str]) -> Keys:
    """The same number for the same word in every process, unlike `hash`."""
    return np.fromiter(map(crc32, map(str.encode, names)), np.uint64)


def lookup(vocabulary: Keys, keys: Keys) -> Rows:
    """Each key's place in a sorted vocabulary, or -1."""
    if not len(vocabulary):
        return np.full(len(keys), -1)
    places = np.searchsorted(vocabulary, keys).clip(max=len(vocabulary) - 1)
    return np.where(vocabulary[places] == keys, places, -1)


def portions(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Few enough texts at a time that their units take little memory. Never no portion."""
    portion: list[T] = []
    size = 0
    for item in items:
        if size > _PORTION_CHARACTERS or len(portion) == PORTION_TEXTS:
            yield portion
            portion, size = [], 0
        portion.append(item)
        size += size_of(item)
    yield portion


def blocks(corpus: Corpus, rows: Rows) -> Iterator[list[Segment]]:
    return portions(map(corpus.segment, rows.tolist()), lambda segment: len(segment.text))


def stacked(corpus: Corpus, rows: Rows, count: Callable[[list[Segment]], csr_array]) -> csr_array:
    """One matrix for all the rows, counted a block at a time."""
    return csr_array(vstack([count(block) for block in blocks(corpus, rows)], format="csr"))
