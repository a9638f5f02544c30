import math

import pytest
from statsmodels.stats.proportion import proportion_confint

from codelearner.core.forecast.estimate import Belief, Estimate, angle_of, wilson


@pytest.mark.parametrize("level", [0.9, 0.95])
@pytest.mark.parametrize(("hits", "count"), [(0, 30), (30, 30), (21, 30), (7.5, 12.25)])
def test_wilson_matches_statsmodels(hits, count, level):
    found = wilson(hits, count, level)
    assert found.value == hits / count
    assert (found.low, found.high) == pytest.approx(
        proportion_confint(hits, count, 1 - level, "wilson")
    )


def test_no_count_says_nothing():
    assert wilson(0, 0) == Estimate(0, 0, 1)


def test_a_belief_with_the_spread_of_a_count_is_close_to_the_exact_interval():
    found = Belief(angle_of(0.8), math.sqrt(1 / (4 * 400))).estimate()
    exact = proportion_confint(320, 400, 0.1, "jeffreys")
    assert (found.low, found.high) == pytest.approx(exact, abs=0.001)


def test_a_belief_stays_between_nothing_and_all():
    assert Belief(angle_of(0.5), 5).estimate() == Estimate(pytest.approx(0.5), 0, 1)
