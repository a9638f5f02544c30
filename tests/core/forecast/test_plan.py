import math
from dataclasses import replace

import numpy as np
import pytest

from codelearner.core.forecast.estimate import Belief, Estimate, angle_of
from codelearner.core.forecast.projection import Projection, Step
from codelearner.core.forecast.status import Confusion, Status


def rising(points, spread=0.02, chance=0.3, order="random"):
    return Projection(order, tuple(Step(n, angle_of(a), spread, chance) for n, a in points.items()))


STATUS = Status(
    segments=5000,
    coded=200,
    skipped=0,
    checks=200,
    target=0.8,
    budget=1600,
    projection=rising({200: 0.7, 800: 0.8, 3200: 0.85}),
    alternative=rising({200: 0.7, 400: 0.8, 3200: 0.97}, order="uncertainty"),
    baseline=0.3,
    floor=0.36,
    confusions=(Confusion("tutor", "content", 0.4),),
    surest=tuple(Belief(angle_of(share), 0.02) for share in (0.99, 0.97, 0.85, 0.7)),
)


def test_labels_remaining_are_read_off_the_curve_and_its_band():
    plan = STATUS.plan()
    assert plan.verdict == "continue"
    assert plan.remaining.value == pytest.approx(600, rel=0.01)
    for labels, end in ((plan.remaining.low, "high"), (plan.remaining.high, "low")):
        assert getattr(STATUS.accuracy_at(200 + labels), end) == pytest.approx(0.8, abs=0.002)
    assert plan.wait > plan.remaining.value
    assert "about 600 more labels" in plan.reason


@pytest.mark.parametrize("target", [0.68, 0.71, 0.8, 0.84])
def test_the_count_is_the_median_of_curves_that_have_still_to_get_there_and_do(target):
    sizes = np.geomspace(200, 3200, 2000)
    angles = np.interp(
        np.log(sizes), np.log([200, 800, 3200]), np.arcsin(np.sqrt([0.7, 0.8, 0.85]))
    )
    shifts = np.random.default_rng(0).normal(0, 0.02, 20_000)
    places = np.searchsorted(angles, angle_of(target) - shifts)
    median = np.median(sizes[places[(places > 0) & (places < len(sizes))]]) - 200
    assert STATUS.plan(target).remaining.value == pytest.approx(median, rel=0.08)


def test_the_count_is_not_promised_if_the_forecast_itself_passes_the_budget():
    plan = STATUS.plan(0.845, 2500)
    assert 200 + plan.remaining.value < 2500
    assert "will probably take more than the budget" in plan.reason


def test_the_count_is_never_when_that_is_likelier_than_not_and_zero_when_the_range_is():
    beyond = STATUS.plan(0.855).remaining
    assert beyond.low < beyond.value == math.inf
    assert STATUS.plan(STATUS.accuracy.low - 0.001).remaining == Estimate(0, 0, 0)


def test_stop_asks_for_more_than_one_look_at_the_interval_would():
    assert STATUS.plan(STATUS.accuracy.low).verdict == "continue"
    plan = STATUS.plan(0.6)
    assert (plan.verdict, plan.remaining) == ("stop", Estimate(0, 0, 0))


def test_stop_is_not_earned_by_guessing_the_commonest_code():
    plan = replace(STATUS, baseline=0.69, floor=0.73).plan(0.6)
    assert plan.verdict == "continue"
    assert "not clearly better than always guessing" in plan.reason
    assert plan.wait > 0


def test_abandon_says_what_the_budget_buys_and_what_else_to_try():
    plan = STATUS.plan(0.93, 800)
    assert plan.verdict == "abandon"
    assert plan.remaining == Estimate(math.inf, math.inf, math.inf)
    assert "800 labels would buy 80%" in plan.reason
    order, confused, share = plan.advice
    assert order.startswith("Uncertainty order would get there sooner, though past the budget")
    assert "tutor and content (40%)" in confused
    assert "surest 50%" in share


def test_reading_one_corner_of_a_sorted_file_never_earns_abandon_within_the_budget():
    lopsided = replace(STATUS, is_lopsided=True)
    reading = replace(lopsided, order="file")
    assert reading.plan(0.93, 800).verdict == "continue"
    assert "switch the order" in reading.plan(0.93, 800).reason
    assert reading.plan(0.93, 200).verdict == lopsided.plan(0.93, 800).verdict == "abandon"


def test_a_slower_order_is_not_advised():
    status = replace(STATUS, projection=STATUS.alternative, alternative=STATUS.projection)
    assert status.plan().advice == ("Random order would not get there much sooner.",)


def test_a_kappa_target_is_the_accuracy_that_gives_it():
    assert STATUS.kappa.value == pytest.approx((0.7 - 0.3) / 0.7)
    by_kappa = STATUS.plan(5 / 7, measure="kappa")
    assert vars(by_kappa.remaining) == pytest.approx(vars(STATUS.plan(0.8).remaining))


def test_a_spent_budget_is_judged_on_the_accuracy_now():
    assert STATUS.plan(0.8, 100).verdict == "abandon"
    assert "budget of 100 labels is spent" in STATUS.plan(0.7, 100).reason


@pytest.mark.parametrize(("labels_a_check", "segments", "wait"), [(1, 99, 18), (4, 99, 72)])
def test_too_early_says_how_many_more_it_takes(labels_a_check, segments, wait):
    plan = Status(segments, 12, 0, 12, 0.8, 50, labels_a_check=labels_a_check).plan()
    assert (plan.verdict, plan.remaining, plan.wait) == ("too early", None, wait)
    assert str(wait) in plan.reason


def test_a_file_too_small_for_an_estimate_says_so():
    plan = Status(60, 12, 0, 3, 0.8, 30, labels_a_check=4).plan()
    assert plan.wait == math.inf
    assert "code them by hand" in plan.reason


def test_a_verdict_lately_earned_stands_while_the_plain_interval_allows_it():
    swayed, budget = replace(STATUS, sway=(0.05, 0.05)), STATUS.accuracy_at(1600)
    for edge, inward, verdict in ((STATUS.accuracy.low, -1, "stop"), (budget.high, 1, "abandon")):
        assert STATUS.plan(edge + inward * 0.002).verdict == "continue"
        assert swayed.plan(edge + inward * 0.002).verdict == verdict
        assert swayed.plan(edge - inward * 0.002).verdict == "continue"


def test_a_higher_target_never_has_a_better_verdict_or_fewer_labels():
    plans = [STATUS.plan(target) for target in np.linspace(0.4, 1, 61)]
    ranks = [["stop", "continue", "abandon"].index(plan.verdict) for plan in plans]
    assert ranks == sorted(ranks)
    assert set(ranks) == {0, 1, 2}
    remaining = [plan.remaining for plan in plans]
    assert [r.value for r in remaining] == sorted(r.value for r in remaining)
    assert all(r.low <= r.value <= r.high for r in remaining)
