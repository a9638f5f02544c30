import math

import pytest

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.wording import count_range, duration, kappa_range, rounded


@pytest.mark.parametrize(
    ("count", "shown"), [(0, 0), (2, 10), (64, 60), (347, 350), (870, 900), (12_400, 10_000)]
)
def test_counts_are_rounded_to_what_is_known(count, shown):
    assert rounded(count) == shown


def test_ranges():
    assert count_range(Estimate(347, 160, 911)) == "150-900"
    assert count_range(Estimate(347, 160, math.inf)) == "150 to never"
    assert kappa_range(Estimate(-0.001, -0.1, 0.12)) == "0.00 (-0.10 to 0.12)"


@pytest.mark.parametrize(
    ("seconds", "shown"), [(5, "1 min"), (1560, "25 min"), (9200, "2.5 h"), (4e6, "1,000 h")]
)
def test_durations(seconds, shown):
    assert duration(seconds) == shown
