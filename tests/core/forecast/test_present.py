"""The estimate and the forecast, on made-up machines whose true accuracy is known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit

from codelearner.core.forecast import outlook
from codelearner.core.forecast.constants import fitted_for
from codelearner.core.forecast.observations import Observations, Scored
from codelearner.core.forecast.present import present

FITTED = fitted_for("auto")


def boastful(confidence):
    """The true chance of being right, of a machine that thinks too well of itself."""
    return expit(0.8 * logit(confidence) - 0.3)


def observed(seed, checks, picked, left=4000):
    rng = np.random.default_rng(seed)
    pool = rng.beta(5, 2, 2000)
    kinds = rng.beta(5, 2, checks), rng.uniform(0.3, 0.6, picked)
    scored = [Scored(c, 1.0 * (rng.random(len(c)) < boastful(c))) for c in kinds]
    none, coded = Scored(np.zeros(0), np.zeros(0)), checks + picked
    curve = ((0, 0.2), (coded // 4, 0.5), (coded // 2, 0.56), (coded, 0.62))
    signs = {"rare": 0.05, "last_gain": 0.03, "skew": 0}
    return Observations(coded, left, *scored, none, pool, pool.argsort(), curve, **signs)


def forecast(seen, order, sizes=None):
    sizes = outlook.sizes_ahead(seen.coded, seen.left) if sizes is None else np.array(sizes)
    return outlook.course(outlook.Inputs.of(seen, present(seen), order, sizes), FITTED)


@pytest.mark.parametrize(("checks", "picked"), [(200, 0), (60, 180)])
def test_the_interval_holds_though_the_confidences_are_off_and_the_labels_hard(checks, picked):
    held, widths = [], []
    for seed in range(200):
        seen = observed(seed, checks, picked)
        found = present(seen).belief(FITTED).estimate()
        held.append(found.low <= boastful(seen.pool).mean() <= found.high)
        widths.append(found.high - found.low)
    assert np.mean(held) >= 0.87
    assert np.mean(widths) < 1.3 * 2 * 1.645 * np.sqrt(0.25 / checks)


def test_many_checks_overrule_misleading_picked_labels():
    seen = observed(0, 3000, 9000)
    flattering = replace(seen, picked=Scored(seen.picked.confidence, np.ones(9000)))
    found = present(flattering).belief(FITTED).value
    assert found == pytest.approx(seen.checks.agreement.mean(), abs=0.03)


def test_checks_overrule_a_learner_that_is_sure_of_everything():
    seen = observed(0, 100, 0)
    checks = Scored(np.full(100, 0.99), seen.checks.agreement)
    found = (
        present(replace(seen, checks=checks, pool=np.full(2000, 0.99))).belief(FITTED).estimate()
    )
    assert found.low <= seen.checks.agreement.mean() <= found.high


def test_depletion_matches_serving_the_queue_label_by_label():
    seen = observed(0, 100, 0, left=2000)
    now, rng = present(seen), np.random.default_rng(1)
    queue = seen.by_doubt.tolist()
    for served in range(1200):
        queue.pop(rng.integers(len(queue)) if served % 4 == 3 else 0)
    before, after = np.arcsin(np.sqrt([now.pool.mean(), now.pool[queue].mean()]))
    found = outlook.depletion(seen, now, "uncertainty", np.array([100, 1300]))
    assert found == pytest.approx([0, after - before], abs=0.003)


def test_the_order_matters_in_a_small_pool_and_hardly_in_a_huge_one():
    def lead(left):
        seen = observed(0, 200, 0, left)
        return forecast(seen, "uncertainty", [800])[0] - forecast(seen, "random", [800])[0]

    assert lead(1000) > 0.05 > 0.02 > lead(1_000_000) >= 0


@pytest.mark.parametrize("left", [0, 1, 7, 224, 1_000_000])
@pytest.mark.parametrize("order", ["random", "uncertainty"])
def test_the_forecast_rises_and_widens_within_all_and_the_corpus(left, order):
    seen = observed(0, 40, 0, left)
    sizes = outlook.sizes_ahead(40, left)
    angles, spreads = forecast(seen, order)
    assert sizes[0] == 40
    assert sizes[-1] < 40 + max(left, 1)
    assert (np.diff(angles) >= 0).all()
    assert (np.diff(spreads) >= 0).all()
    assert angles[-1] <= np.pi / 2
