import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import random_array
from scipy.spatial.distance import cdist

from codelearner.core.learn.tuning import USUAL_WEIGHTS, held_out_loss, tuned
from codelearner.core.learn.views import Reference, Views, unit


def test_closeness_is_minus_half_the_weighted_squared_distance():
    rng = np.random.default_rng(0)
    dense = rng.normal(size=(90, 4)).astype(np.float32)
    sparse = random_array((90, 200), density=0.05, format="csr", dtype=np.float32, rng=rng)
    views = Views({"meaning": dense, "words": sparse, "unweighted": dense})
    found = Reference(views[30:], {"meaning": 0.5, "words": 2}).closeness(views[:30])
    squares = [cdist(view[:30], view[30:], "sqeuclidean") for view in (dense, sparse.toarray())]
    assert found == pytest.approx(-(0.5 * squares[0] + 2 * squares[1]) / 2, abs=1e-4)


def test_the_gradient_matches_finite_differences():
    rng = np.random.default_rng(1)
    closenesses = np.stack([-cdist(x, x, "sqeuclidean") for x in rng.normal(size=(2, 25, 3))])
    targets, logs = (rng.random((25, 3)) < 0.4).astype(float), np.log([0.2, 0.1, 0.3, 4])
    numeric = approx_fprime(logs, lambda at: held_out_loss(at, closenesses, targets)[0], 1e-7)
    assert held_out_loss(logs, closenesses, targets)[1] == pytest.approx(numeric, abs=1e-4)


def test_the_view_that_tells_the_codes_apart_gains_weight():
    rng = np.random.default_rng(2)
    telling, idle = unit(rng.normal(size=(2, 150, 6))).astype(np.float32)
    labels = np.eye(2, dtype=bool)[(telling[:, 0] > telling[:, 1]).astype(int)]
    weights = tuned(Views({"length": telling, "meaning": idle}), labels).weights
    assert USUAL_WEIGHTS["length"] < USUAL_WEIGHTS["meaning"]
    assert weights["length"] > 3 * weights["meaning"]
