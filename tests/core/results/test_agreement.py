import random

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score

from codelearner.core import Project
from codelearner.core.results.agreement import agreement_of, below_target, disagreements
from codelearner.core.store.events import Draw

NAMES = ["timing", "venue", "tutor"]


def give(project, coder, labels, draw=Draw.OVERLAP):
    """Records {row: names} for a coder."""
    book = project.codebook
    codings = [(row, [book.named(name).id for name in names]) for row, names in labels.items()]
    project.store.record(coder, "label", labels=codings, draw=draw)


def careless(project, rows, seed, slips=0.3):
    rng = random.Random(seed)
    return {r: [rng.choice(NAMES) if rng.random() < slips else project.gold[r]] for r in rows}


def test_one_coder_has_nobody_to_agree_with(make_project):
    project = make_project(coded=12)
    project.label(next(iter(project.labels())), "venue")
    assert agreement_of(project.ledger) is None
    assert below_target(project.ledger) is None


def test_a_second_coder_is_served_an_overlap_that_matches_scikit_learn(make_project):
    project = make_project(coded=40)
    second, answers = Project.open(project.store.folder, "bo"), careless(project, range(300), 0)
    rows = []
    for _ in range(25):
        rows.append(second.next_segment().row)
        second.label(rows[-1], *answers[rows[-1]])
    found = agreement_of(second.ledger)
    own, theirs = np.array([(project.gold[row], *answers[row]) for row in rows]).T
    assert found.overall.segments == 25
    assert found.overall.kappa.value == pytest.approx(cohen_kappa_score(own, theirs))
    assert found.disagreed == found.unsettled == np.sum(own != theirs)
    for code in found.by_code:
        oracle = cohen_kappa_score(own == code.name, theirs == code.name)
        assert code.figures.kappa.value == pytest.approx(oracle)


def test_three_coders_with_partial_overlap(make_project):
    project, table = make_project(), np.full((3, 100), np.nan)
    for index, rows in enumerate([range(70), range(20, 90), range(60, 100)]):
        labels = careless(project, rows, index)
        give(project, "abc"[index], labels)
        table[index, list(rows)] = [NAMES.index(name) for (name,) in labels.values()]
    found = agreement_of(project.ledger)
    oracle = krippendorff.alpha(table, level_of_measurement="nominal")
    assert found.overall.alpha.value == pytest.approx(oracle)
    assert [("".join(pair.coders), pair.overall.segments) for pair in found.pairs] == [
        ("ab", 50),
        ("bc", 30),
        ("ac", 10),
    ]
    venue = np.where(np.isnan(table), np.nan, table == 1)
    oracle = krippendorff.alpha(venue, level_of_measurement="nominal")
    assert found.by_code[1].figures.alpha.value == pytest.approx(oracle)


def test_sets_of_codes_get_partial_credit(make_project):
    project = make_project(multi=True)
    sheets = np.random.default_rng(0).random((2, 50, 3)) < 0.5
    for coder, sheet in zip("ab", sheets, strict=True):
        give(project, coder, {row: np.array(NAMES)[flags] for row, flags in enumerate(sheet)})
    found = agreement_of(project.ledger)
    assert found.set_f1.value == pytest.approx(
        f1_score(*sheets, average="samples", zero_division=1)
    )
    assert found.overall.percent.value == pytest.approx((sheets[0] == sheets[1]).all(1).mean())


def test_settling_changes_what_is_left_to_settle_and_not_the_figures(make_project):
    project = make_project()
    give(project, "a", {0: ["venue"], 1: ["venue"], 2: ["tutor"]})
    give(project, "b", {0: ["tutor"], 1: ["timing"], 2: ["tutor"]})
    before = agreement_of(project.ledger)
    give(project, "a", {0: ["tutor"]}, Draw.SETTLE)
    assert disagreements(project.ledger) == [1]
    assert agreement_of(project.ledger).overall == before.overall
    project.merge_code("timing", "venue")
    assert disagreements(project.ledger) == []


def test_recoding_after_a_split_makes_no_disagreement(make_project):
    project = make_project()
    for coder in (project.coder, "b"):
        give(project, coder, {0: ["venue"]})
    project.split_code("venue", "room", "food")
    give(project, project.coder, {0: ["room"]}, Draw.RECODE)
    assert disagreements(project.ledger) == []


def test_the_warning_follows_the_target_and_its_measure(make_project):
    project = make_project(target=0.8)
    give(project, "a", {row: [NAMES[row % 2]] for row in range(20)})
    give(project, "b", {row: [NAMES[(row + (row < 3)) % 2]] for row in range(20)})
    assert below_target(project.ledger) is None
    project.configure(target=0.9)
    assert "agreement is 85%" in below_target(project.ledger)
    project.configure(target=0.8, measure="kappa")
    assert "kappa is 0.70" in below_target(project.ledger)


def test_a_rating_scale_is_compared_pair_by_pair(make_project):
    project = make_project(codes=["3", "1", "2"], scale=True)
    give(project, "a", dict(enumerate("1231")))
    give(project, "b", dict(enumerate("1323")))
    (pair,) = agreement_of(project.ledger).pairs
    assert (pair.scale.exact.value, pair.scale.adjacent.value) == (0.25, 0.75)
