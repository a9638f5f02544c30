from math import sqrt

import numpy as np
import pytest
from scipy.sparse import csr_array

from codelearner.core.learn.tap import MOST_ITERATIONS, train


def test_two_steps_separate_two_samples():
    # u = (1, -1) both times. The margins are 0.71 after one unit step and 1.41 after two.
    weights = train(csr_array(np.eye(2)), np.array([[True], [False]]))
    assert weights[:, 0] == pytest.approx([sqrt(2), -sqrt(2)])


@pytest.mark.parametrize(("rapidity", "expected"), [(1, 2), (1.5, 2), (1.75, 1.75), (2, 1)])
def test_rapidity_shortens_the_steps(rapidity, expected):
    # One step settles the positive, so L falls to 1/2 and tau to 2 - r. The negative needs w > 1.6.
    x = csr_array([[2.0], [-0.625]])
    assert train(x, np.array([[True], [False]]), rapidity)[0, 0] == pytest.approx(expected)


def test_a_rise_in_the_loss_runs_the_clock_down():
    # beta = 1/2. t = 1: w = 1, L falls to 1/2. t = 2: w = 0 and L = 1, so tau = 1 - 2 (1/2) (1/2).
    # t = 3: w = 1/2 and L falls to 1/2. t = 4: w = 0 and L = 1, so tau = 1/2 - 4 (1/2) (1/2) < 0.
    x = csr_array([[2.0], [1.0]])
    assert train(x, np.array([[True], [False]]))[0, 0] == pytest.approx(0)


def test_equal_texts_with_opposite_labels_leave_no_weights():
    assert not train(csr_array(np.ones((2, 3))), np.array([[True], [False]])).any()


def one_code(x, y, rapidity):
    """The algorithm a sample at a time."""
    w, tau, last, t = np.zeros(x.shape[1]), 1.0, 1.0, 0
    sizes = {sign: list(y).count(sign) for sign in (1, -1)}
    while tau > 0 and last > 0 and t < MOST_ITERATIONS:
        t += 1
        u = sum(sign * row for row, sign in zip(x, y, strict=True) if sign * (w @ row) < 1)
        w = w + tau * u / sqrt(u @ u)
        loss = sum(0.5 / sizes[s] for row, s in zip(x, y, strict=True) if s * (w @ row) < 1)
        rise = round(loss - last, 12)
        tau -= rapidity - 1 if rise < 0 else rapidity * t * rise * min(sizes.values()) / len(y)
        last = loss
    return w


@pytest.mark.parametrize("rapidity", [1, 1.1])
def test_codes_trained_together_keep_their_own_clocks(rapidity):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(31, 6))
    positive = x[:, :4] + rng.normal(size=(31, 4)) * [0, 0.3, 1, 3] > 0.3
    expected = [one_code(x, np.where(column, 1, -1), rapidity) for column in positive.T]
    assert pytest.approx(np.array(expected)) == train(csr_array(x), positive, rapidity).T
