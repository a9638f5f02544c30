import numpy as np
import pytest
from scipy.stats import beta

from codelearner.core.forecast.late_codes import LateCodes
from codelearner.core.forecast.vouching import vouching

ADDED = np.array([0, 0, 0, 100])


def labelled(since):
    """A hundred labels of three codes, and then labels of a fourth (1) or of the first (0)."""
    return np.eye(4, dtype=bool)[[*(np.arange(100) % 3), *(3 * np.array(since, int))]]


def late_codes(since, added=ADDED):
    labels = labelled(since)
    return LateCodes.of(labels, np.arange(len(labels)), added)


@pytest.mark.parametrize(("uses", "others"), [(0, 0), (0, 20), (1, 9), (3, 7)])
def test_the_chance_matches_bayes_rule_worked_out_on_a_grid(uses, others):
    shares = beta(0.5, 2).ppf((np.arange(200_000) + 0.5) / 200_000)
    since, unmet = shares**uses * (1 - shares) ** others, (1 - shares) ** 100
    if_missed, if_right = since.mean(), np.average(since, weights=unmet)
    found = late_codes([0] * others + [1] * uses)
    assert found.chance[3] == pytest.approx(if_missed / (if_missed + if_right), abs=0.002)
    assert found.share[3] == pytest.approx(np.average(shares, weights=since), abs=0.002)
    assert not found.chance[:3].any()


def test_the_segment_that_prompted_a_code_is_no_sign_that_it_was_missed():
    assert late_codes([1]).chance[3] == late_codes([]).chance[3] == pytest.approx(0.5)


def test_the_doubt_fades_for_a_rare_code_and_becomes_a_share_for_a_common_one():
    earlier = np.arange(100)
    assert late_codes([1]).among(earlier)[1] > 0.1
    assert max(late_codes([1] + [0] * 60).among(earlier)) < 0.01
    assert late_codes([0, 0, 1] * 40).among(earlier)[0] == pytest.approx(1 / 3, abs=0.01)
    assert late_codes([0, 0, 1] * 40).among(np.arange(100, 220)) == (0, 0)


def test_a_code_on_offer_from_the_start_takes_more_evidence():
    never_added = np.zeros(4, int)
    assert late_codes([1, 0, 1, 0, 0], never_added).chance[3] == 0
    assert late_codes([1, 0, 0] * 10, never_added).chance[3] > 0.99


def test_a_split_leaves_no_doubt_once_its_segments_are_recoded(make_project):
    project = make_project(size=600, codes=["timing", "other"])
    for _ in range(150):
        row = project.next_segment().row
        project.label(row, "timing" if project.gold[row] == "timing" else "other")
    project.split_code("other", "venue", "tutor")
    while project.ledger.to_recode:
        row = project.next_segment().row
        project.label(row, project.gold[row])
    assert vouching(project.snapshot(), np.arange(150)).outdated == (0, 0)
