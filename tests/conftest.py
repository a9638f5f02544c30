import csv
import random
from contextlib import ExitStack

import pytest

from codelearner.core import Project
from codelearner.core.corpus.corpus import scratch_corpus
from codelearner.core.corpus.table import Roles, Table

TOPICS = {
    "timing": "long late slow break rushed hours schedule afternoon",
    "venue": "room cold parking lunch chairs coffee noisy building",
    "tutor": "trainer friendly explained patient expert helpful speaker funny",
}
FILLER = "the was very and really quite a bit too it we all so not good bad"


@pytest.fixture
def survey():
    """Makes (answer, code) pairs that can be learned, though not perfectly."""

    def make(size=300, seed=0):
        rng, pairs = random.Random(seed), []
        for _ in range(size):
            code = rng.choices(list(TOPICS), [5, 3, 2])[0]
            topics = [code if rng.random() < 0.8 else rng.choice(list(TOPICS)) for _ in range(2)]
            words = [rng.choice(TOPICS[topic].split()) for topic in topics]
            words += rng.sample(FILLER.split(), 4)
            pairs.append((" ".join(rng.sample(words, len(words))), code))
        return pairs

    return make


@pytest.fixture
def write_csv(tmp_path):
    def write(rows, name="answers.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture
def make_corpus():
    with ExitStack() as stack:

        def make(texts, groups=None, speakers=None):
            blank = [""] * len(texts)
            rows = map(list, zip(texts, groups or blank, speakers or blank, strict=True))
            table = Table("test", ("text", "group", "speaker"), rows)
            roles = Roles(0, 1 if groups else None, 2 if speakers else None)
            return stack.enter_context(scratch_corpus(table, roles))

        yield make


@pytest.fixture
def make_project(tmp_path, survey, write_csv):
    """Makes a project on the survey, without the encoder. Its `gold` is each row's true code."""
    made = []

    def make(size=300, coded=0, **options):
        pairs = survey(size)
        source = write_csv([("id", "answer"), *((i, text) for i, (text, _) in enumerate(pairs))])
        options = {"text": "answer", "codes": list(TOPICS), "encoder": "off", **options}
        project = Project.create(tmp_path / f"project-{len(made)}", source, **options)
        project.gold = [code for _, code in pairs]
        for _ in range(coded):
            row = project.next_segment().row
            project.label(row, project.gold[row])
        made.append(project)
        return project

    yield make
    for project in made:
        project.close()
