"""What the learner's benchmarks share: a labelled corpus, and a played coder."""

import argparse
import functools
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from codelearner.core.corpus.corpus import Corpus, scratch_corpus
from codelearner.core.corpus.table import Roles, Table
from codelearner.core.learn.encoder import Encoder
from codelearner.core.learn.scoring import agreement
from codelearner.core.learn.vectors import VectorCache
from codelearner.core.learn.views import unit
from codelearner.core.learn.workshop import Workshop
from codelearner.core.serving import CHECK_EVERY, shuffled
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.codebook import Code, Codebook
from codelearner.core.store.events import Draw
from codelearner.core.store.labels import Decision
from codelearner.core.store.settings import DEFAULT_ENCODER, Settings

CORPORA = [
    "banking77",
    "congress_bills",
    "covid_worry",
    "csabstruct",
    "hotel_ja",
    "maptask",
    "nhs_feedback",
    "talkmoves",
    "tweet_emotion",
    "tweet_irony",
]


@dataclass
class Pool:
    corpus: Corpus
    gold: list
    """Each row's code names."""
    workshop: Workshop

    def snapshot(self, decisions, **settings):
        names = sorted({name for label in self.gold for name in label})
        return Snapshot(
            Settings(multi=max(map(len, self.gold)) > 1, **settings),
            Codebook({name: Code(name, name) for name in names}),
            tuple(decisions),
            (),
            self.corpus.starts,
            (self.corpus.segments,),
            (0,) * len(names),
        )

    def decision(self, row, draw=Draw.RANDOM, names=None):
        names = names or self.gold[row]
        return Decision(int(row), names, "played", names, draw, draw == Draw.RANDOM)

    def train(self, decisions, **settings):
        snapshot = self.snapshot(decisions, **settings)
        self.workshop.prepare(self.corpus, snapshot)
        return self.workshop.train(self.corpus, snapshot)

    def play(self, order, seed, sizes, **settings):
        """The machine at each size, of a coder who is served as in a project."""
        lines, coded = {Draw.RANDOM: shuffled(len(self.gold), seed), Draw.UNCERTAINTY: ()}, {}
        for size in sizes:
            while len(coded) < size:
                draws = [order, Draw.RANDOM] if (len(coded) + 1) % CHECK_EVERY else [Draw.RANDOM]
                row, draw = next((r, draw) for draw in draws for r in lines[draw] if r not in coded)
                coded[row] = self.decision(row, draw)
            machine = self.train(coded.values(), **settings)
            if order == Draw.UNCERTAINTY:
                lines[order] = iter(machine.ranking())
            yield machine

    def scored(self, machine):
        """For each segment left, the machine's agreement with the corpus, and its confidence."""
        blocks = list(machine.predict(self.corpus, machine.snapshot.uncoded(self.corpus)))
        wanted = (machine.snapshot.matrix(self.gold[row] for row in b.rows) for b in blocks)
        scores = [agreement(b.chosen, labels) for b, labels in zip(blocks, wanted, strict=True)]
        return np.concatenate(scores), np.concatenate([block.confidence for block in blocks])


@contextmanager
def pool_of(rows, cache):
    cells = ([row["text"], row.get("group", ""), row.get("speaker", "")] for row in rows)
    split = functools.cache(lambda label: label.split(";"))  # a million rows share a few lists
    roles = Roles(0, 1 if "group" in rows[0] else None, 2 if "speaker" in rows[0] else None)
    with scratch_corpus(Table("pool", ("text", "group", "speaker"), cells), roles) as corpus:
        yield Pool(corpus, [split(row["label"]) for row in rows], Workshop(cache))


def spoken(rows):
    """The texts as a rival sees them: with the speaker, if any, in front."""
    return [f"{row.get('speaker', '')} {row['text']}".strip() for row in rows]


def plain_vectors(texts, cache):
    """The default encoder's usual sentence vectors, centred."""
    vectors = unit(VectorCache(Encoder(DEFAULT_ENCODER), cache).of(texts)[:, 0].astype(np.float32))
    return unit(vectors - vectors.mean(axis=0))


def arguments(description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="CSV files with text, label, group, speaker")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for sentence vectors")
    return parser
