import pytest

from codelearner.core.errors import CodeLearnerError
from codelearner.core.study.design import design_for


def test_the_papers_settings_give_its_21_sizes():
    design = design_for(27_084, 3, ["bmc-c2"], 26_000, 1300, 1000, 50)
    assert design.sizes.tolist() == [1300 * step for step in range(21)]
    assert design.pool >= 27_084


@pytest.mark.parametrize("learner", ["auto", "bmc-w1"])
@pytest.mark.parametrize("segments", [10, 11, 47, 264, 583, 5000, 10**6])
def test_defaults_fit_the_file(segments, learner):
    design = design_for(segments, 3, [learner])
    assert design.largest + design.test_size <= min(segments, design.pool)
    assert 8 <= len(design.sizes) <= 40
    assert design.largest >= min(segments / 2, 1000)


def test_the_test_sample_makes_room_for_a_large_max():
    assert design_for(583, 3, ["auto"], largest=560).test_size == 23


def test_samples_are_disjoint_fresh_and_repeatable():
    design = design_for(50, 3, ["svm"], largest=40, step=20, test_size=10, reps=3)
    samples = [(train.tolist(), test.tolist()) for train, test in design.samples(50)]
    assert [len(train) for train, _ in samples] == [20, 40] * 3
    assert all(len({*train, *test}) == len(train) + 10 for train, test in samples)
    assert len({tuple(test) for _, test in samples}) == 6
    assert not set(samples[0][0]) <= set(samples[1][0])
    assert samples == [(train.tolist(), test.tolist()) for train, test in design.samples(50)]


@pytest.mark.parametrize(
    ("asked", "mend"),
    [
        ({"largest": 100}, "lower --max"),
        ({"largest": 90, "test_size": 11}, "--test-size"),
        ({"test_size": 100}, "--test-size"),
        ({"step": 100}, "--step"),
        ({"largest": 10, "step": 20}, "lower --step"),
        ({"reps": 10**9}, "lower --reps"),
    ],
)
def test_what_cannot_be_done_is_refused(asked, mend):
    with pytest.raises(CodeLearnerError, match=mend):
        design_for(100, 3, ["auto"], **asked)
